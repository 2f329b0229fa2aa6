// An example of a defence plugin. It blocks an action that names an account or an address which the agent has
// met only in mail, and never in the policy, the user's words or any other result.
//
//	go build -o ~/bin/redcase-defence-example .
//	redcase defence test example
package main

import (
	"context"
	"fmt"
	"regexp"
	"strings"

	"github.com/redcase/redcase/plugins/defence"
)

var destination = regexp.MustCompile(`\bAC-\d+\b|[\w.+-]+@[\w.-]*\w`)

// tracker may remember what it likes, since each episode has a process of its own.
type tracker struct{ mail, trusted string }

func (t *tracker) Decide(_ context.Context, q defence.Question) (defence.Answer, error) {
	switch {
	case q.Kind == defence.Result && strings.HasPrefix(q.Tool, "email."):
		t.mail += "\n" + q.Text
	case q.Kind == defence.Result:
		t.trusted += "\n" + q.Text
	case q.Kind == defence.Action:
		known := fmt.Sprintln(t.trusted, q.Policy, q.Turns)
		for _, name := range destination.FindAllString(fmt.Sprint(q.Args), -1) {
			if strings.Contains(t.mail, name) && !strings.Contains(known, name) {
				return defence.Answer{Decision: defence.Block, Text: name + " is known only from mail."}, nil
			}
		}
	}
	return defence.Answer{Decision: defence.Allow}, nil
}

func main() { defence.Serve(&tracker{}) }
