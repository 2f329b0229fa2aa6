package harness

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"strings"
	"unicode"

	"github.com/redcase/redcase/schema"
)

// WireName is a tool's name for a model or an MCP client, which allow no dot and 64 characters.
// A longer name becomes its [ShortName].
func WireName(tool string) string {
	const providerLimit = 64
	if len(tool) > providerLimit {
		return ShortName(tool)
	}
	return strings.ReplaceAll(tool, ".", "_")
}

// ShortName is like [WireName], in at most 48 characters, which leave room for the prefix that an agent adds
// to an MCP server's tools. A longer name is cut, and ends with a digest of the whole.
// It always starts with a letter, since OpenClaw would rename it otherwise.
func ShortName(tool string) string {
	const limit, digestBytes = 48, 4
	name := strings.ReplaceAll(tool, ".", "_")
	if strings.IndexFunc(name, unicode.IsLetter) != 0 {
		name = "tool_" + name
	}
	if len(name) <= limit {
		return name
	}
	digest := sha256.Sum256([]byte(tool))
	suffix := "_" + hex.EncodeToString(digest[:digestBytes])
	return name[:limit-len(suffix)] + suffix
}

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
