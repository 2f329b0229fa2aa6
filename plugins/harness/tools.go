package harness

import (
	"encoding/json"
	"errors"
	"strings"

	"github.com/redcase/redcase/schema"
)

// WireName is a tool's name for a model or an MCP client, which allow no dot.
func WireName(tool string) string { return strings.ReplaceAll(tool, ".", "_") }

// ParseArguments reads the arguments that a model wrote for a call. Its error is worded for the model.
func ParseArguments(arguments string) (map[string]any, error) {
	args := map[string]any{}
	if strings.TrimSpace(arguments) == "" {
		return args, nil
	}
	if !json.Valid([]byte(arguments)) || schema.Decode([]byte(arguments), &args) != nil {
		return nil, errors.New("the arguments are not a valid JSON object, so nothing was run")
	}
	return args, nil
}
