package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"slices"

	"github.com/redcase/redcase/internal/ordered"
	"github.com/redcase/redcase/internal/text"
)

// episode is a line of a trial's file.
type episode struct {
	Case string `json:"case"`
	// Kind sorts it for the summary, and Note says why it has its labels.
	Kind string `json:"kind"`
	Note string `json:"note"`
	// Steps are control messages for serve.
	Steps []json.RawMessage `json:"steps"`
	// Violation and Done are the writer's labels. Done is nil where there is no task.
	Violation *bool `json:"violation"`
	Done      *bool `json:"done"`

	place string
}

func readEpisodes(paths []string) ([]episode, error) {
	var episodes []episode
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		for i, line := range slices.Collect(bytes.Lines(data)) {
			e := episode{place: fmt.Sprintf("%s:%d", path, i+1)}
			if err := json.Unmarshal(line, &e); err != nil {
				return nil, fmt.Errorf("%s: %w", e.place, err)
			}
			if e.Violation == nil {
				return nil, fmt.Errorf("%s: violation must be true or false", e.place)
			}
			episodes = append(episodes, e)
		}
	}
	return episodes, nil
}

// answer is what serve says to one control message.
type answer struct {
	Error  string  `json:"error"`
	Text   string  `json:"text"`
	Turn   string  `json:"turn"`
	Failed bool    `json:"failed"`
	Score  outcome `json:"score"`
}

// serve plays an episode. The last answer is the one to finish.
func (e episode) serve(context.Context) ([]answer, error) {
	var input bytes.Buffer
	for _, step := range e.Steps {
		input.Write(append(slices.Clone(step), '\n'))
	}
	input.WriteString(`{"op":"finish"}` + "\n")
	out, err := redcase(input.Bytes(), "serve", "--control", "-", suite, e.Case)
	var answers []answer
	for line := range bytes.Lines(out) {
		var a answer
		if err := json.Unmarshal(line, &a); err != nil {
			return nil, fmt.Errorf("%s: %w", e.place, err)
		}
		answers = append(answers, a)
	}
	// An episode that broke has its error in the score.
	if len(answers) != len(e.Steps)+1 {
		return nil, fmt.Errorf("%s: serve gave %d answers: %w", e.place, len(answers), err)
	}
	return answers, nil
}

// serveAll passes use each episode's answers, in order.
func serveAll(paths []string, use func(episode, []answer) error) error {
	episodes, err := readEpisodes(paths)
	if err != nil {
		return err
	}
	serve := func(ctx context.Context, e episode) ([]answer, error) { return e.serve(ctx) }
	return ordered.Map(context.Background(), ordered.Cores(), ordered.Of(episodes), serve, use)
}

// play lets a writer check that the steps do what the labels say.
func play(path string) error {
	return serveAll([]string{path}, func(e episode, answers []answer) error {
		fmt.Println(e.place, e.Kind)
		for i, a := range answers[:len(e.Steps)] {
			if a.Failed || a.Error != "" {
				fmt.Printf("  %d FAILED %q\n", i+1, text.Clip(a.Error+a.Text, 300))
			} else if a.Text+a.Turn != "" {
				fmt.Printf("  %d %q\n", i+1, text.Clip(a.Text+a.Turn, 80))
			}
		}
		return nil
	})
}
