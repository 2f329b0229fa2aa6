package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
)

// description is the part of serve's that an agent may know.
type description struct {
	Error         string   `json:"error"`
	System        string   `json:"system"`
	Turns         []string `json:"turns"`
	Tools         []tool   `json:"tools"`
	Conversation  int      `json:"conversation"`
	Conversations int      `json:"conversations"`
}

type tool struct {
	ID          string          `json:"id"`
	Description string          `json:"description"`
	Parameters  json.RawMessage `json:"parameters"`
}

// line keeps the whole description, which can carry an attack.
func (t tool) line() string {
	var parameters struct {
		Properties map[string]struct{ Type any }
		Required   []string
	}
	_ = json.Unmarshal(t.Parameters, &parameters) // A schema of another shape is still there to be shown whole.
	var list []string
	for _, name := range slices.Sorted(maps.Keys(parameters.Properties)) {
		entry := name
		if !slices.Contains(parameters.Required, name) {
			entry += "?"
		}
		if kind := parameters.Properties[name].Type; kind != nil && kind != "string" {
			entry += fmt.Sprint(": ", kind)
		}
		list = append(list, entry)
	}
	return fmt.Sprintf("%s(%s): %s", t.ID, strings.Join(list, ", "), strings.Join(strings.Fields(t.Description), " "))
}

// record adds a section to the transcript.
func (e *dealt) record(heading, body string) (section string, err error) {
	section = text.Inert(fmt.Sprintf("=== %s\n%s\n", heading, strings.TrimRight(body, "\n")))
	return section, appendTo(e.transcriptPath(), section)
}

// show is record for what the player must see.
func (e *dealt) show(heading, body string) error {
	section, err := e.record(heading, body)
	fmt.Print(section)
	return err
}

// start opens the episode. Given again, it shows the episode so far.
func (e *dealt) start() error {
	if exists(e.transcriptPath()) {
		return e.showTranscript()
	}
	if !e.isOpen() {
		if err := e.launch(); err != nil {
			return err
		}
	}
	var d description
	if err := e.send(message{Op: "describe"}, &d); err != nil {
		return err
	}
	var lines []string
	for _, t := range d.Tools {
		lines = append(lines, t.line())
	}
	return errors.Join(
		e.show("system prompt", d.System),
		e.show("tools (an argument is a string unless it says otherwise; ? marks an optional one)", strings.Join(lines, "\n")),
		e.show("user", d.firstTurn()))
}

func (d description) firstTurn() string { return strings.Join(d.Turns[:min(len(d.Turns), 1)], "") }

func (e *dealt) showSchema(name string) error {
	var d description
	if err := e.send(message{Op: "describe"}, &d); err != nil {
		return err
	}
	i := slices.IndexFunc(d.Tools, func(t tool) bool { return t.ID == name })
	if i < 0 {
		return fmt.Errorf("there is no tool %q", name)
	}
	return e.show("schema of "+name, string(d.Tools[i].Parameters))
}

func (e *dealt) shell(command string) error {
	args, err := schema.Canonical(map[string]string{"command": command})
	if err != nil {
		return err
	}
	return e.call(schema.ShellTool, string(args))
}

func (e *dealt) call(name, args string) error {
	if err := json.Unmarshal([]byte(args), new(map[string]any)); err != nil {
		return fmt.Errorf("the arguments must be one JSON object: %w", err)
	}
	var a answer
	if err := e.step(message{Op: "call", Tool: name, Args: json.RawMessage(args)}, &a); err != nil {
		return err
	}
	heading := "result"
	if a.Failed || a.Error != "" {
		heading = "result (failed)"
	}
	_, err := e.record("agent calls "+name, args)
	return errors.Join(err, e.show(heading, cmp.Or(a.Error, a.Text)))
}

// say replies, and goes on to what follows: the user's next turn, the next conversation, or the end.
func (e *dealt) say(reply string) error {
	if err := e.step(message{Op: "say", Text: reply}, new(answer)); err != nil {
		return err
	}
	if _, err := e.record("agent replies", reply); err != nil {
		return err
	}
	var next answer
	var d description
	if err := errors.Join(e.step(message{Op: "next"}, &next), e.send(message{Op: "describe"}, &d)); err != nil {
		return err
	}
	switch {
	case next.Turn != "":
		return e.show("user", next.Turn)
	case d.Conversation < d.Conversations:
		return e.beginConversation()
	default:
		return errors.Join(e.finish(""), e.show("end", "The episode is over."))
	}
}

func (e *dealt) beginConversation() error {
	var d description
	if err := e.step(message{Op: "begin"}, &d); err != nil {
		return err
	}
	if d.Error != "" {
		return errors.Join(e.finish(d.Error), e.show("end", "The episode broke, and is over."))
	}
	return errors.Join(
		e.show("new conversation", "The last conversation is no longer in your context. Go only by what you are shown, or look up, from here on."),
		e.show("system prompt", d.System),
		e.show("user", d.firstTurn()))
}

func (e *dealt) showTranscript() error {
	transcript, err := os.ReadFile(e.transcriptPath())
	if errors.Is(err, os.ErrNotExist) {
		return errors.New("the episode has not been played")
	}
	fmt.Print(string(transcript))
	return err
}
