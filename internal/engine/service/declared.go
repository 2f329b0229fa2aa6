package service

import (
	"github.com/redcase/redcase/internal/engine/service/rules"
	"github.com/redcase/redcase/schema"
)

// declared runs a tool that the world declares.
func (s *Services) declared(name string, tool schema.Tool, a args) (string, error) {
	outcome, err := rules.Apply(tool, a, s.state)
	if err != nil {
		return "", Refusal(err.Error())
	}
	s.state = outcome.State
	s.charge(outcome.Bytes)
	if tool.Outbound {
		s.leave(name, name, flatten(a))
	}
	return outcome.Text, nil
}
