package mcptools

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/redcase/redcase/internal/safefile"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// MaxFileBytes bounds one input file.
const MaxFileBytes = 4 << 20

// page is one result of tools/list.
type page struct {
	file  string
	tools []any
	// continues says that the server has more.
	continues bool
}

// readPages returns the results of tools/list in a file, and passes over the other messages of a session.
func readPages(path string) ([]page, error) {
	data, err := safefile.Read(path, MaxFileBytes)
	if err != nil {
		return nil, err
	}
	return parsePages(path, data)
}

func parsePages(path string, data []byte) (_ []page, err error) {
	if data, err = text.Source(data); err != nil || !utf8.Valid(data) {
		return nil, diag.Faultf(path, "encoding", "this is not UTF-8; save it so, or as UTF-16 with a byte-order mark")
	}
	messages, err := decodeAll(path, withoutFraming(data))
	if err != nil {
		return nil, err
	}
	var pages []page
	var refusal any
	for _, message := range messages {
		fields, _ := message.(map[string]any)
		if fields["error"] != nil {
			refusal = fields["error"]
		}
		if result, isEnvelope := fields["result"].(map[string]any); isEnvelope {
			fields = result
		}
		if tools, isList := message.([]any); isList {
			fields = map[string]any{"tools": tools}
		}
		if tools, isList := fields["tools"].([]any); isList {
			cursor := fields["nextCursor"]
			pages = append(pages, page{file: path, tools: tools, continues: cursor != nil && cursor != ""})
		}
	}
	switch {
	case pages != nil:
		return pages, nil
	case refusal != nil:
		said, _ := schema.Canonical(refusal) // It has just been decoded.
		return nil, diag.Faultf(path, "server-error", "the server answered with an error: %s", text.Clip(string(said), 300))
	default:
		problem := diag.Faultf(path, "no-records", "this is no result of tools/list")
		problem.Hint = `give {"tools": [...]}, the JSON-RPC answer that holds it, or the list alone`
		return nil, problem
	}
}

// withoutFraming returns the data of a stream of server-sent events, each on its own line still. Other text is kept.
func withoutFraming(data []byte) []byte {
	var payload bytes.Buffer
	framed := false
	for line := range strings.SplitSeq(string(data), "\n") {
		// No line of JSON starts so.
		if rest, isData := strings.CutPrefix(line, "data:"); isData {
			framed = true
			payload.WriteString(rest)
		}
		payload.WriteByte('\n')
	}
	if !framed {
		return data
	}
	return payload.Bytes()
}

// decodeAll returns each JSON value in data, and each message of a JSON-RPC batch.
func decodeAll(path string, data []byte) (values []any, _ error) {
	in := json.NewDecoder(bytes.NewReader(data))
	in.UseNumber()
	for {
		var value any
		err := in.Decode(&value)
		if errors.Is(err, io.EOF) {
			return values, nil
		}
		if err != nil {
			offset, cause := int64(len(data)), "it ends too soon"
			if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
				offset, cause = min(syntax.Offset, offset), syntax.Error()
			}
			pos := diag.Pos{File: path, Line: 1 + bytes.Count(data[:offset], []byte("\n"))}
			return nil, diag.Problem{Pos: pos, Rule: "syntax", Text: fmt.Sprint("this is not JSON: ", cause)}
		}
		if batch, isList := value.([]any); isList && len(batch) > 0 && isMessage(batch[0]) {
			values = append(values, batch...)
		} else {
			values = append(values, value)
		}
	}
}

func isMessage(value any) bool {
	fields, _ := value.(map[string]any)
	return fields["jsonrpc"] != nil
}

// readTool returns one entry of a list, with its name.
func readTool(entry any) (name string, tool schema.Tool, err error) {
	fields, _ := entry.(map[string]any)
	if name, _ = fields["name"].(string); name == "" {
		return "", tool, errors.New("it has no name")
	}
	if !schema.IsToolName(name) {
		return name, tool, errors.New("MCP allows a name of up to 128 letters, digits, dots, hyphens and underscores")
	}
	texts := map[string]*string{"description": &tool.Description, "title": &tool.Title}
	objects := map[string]*map[string]any{
		"inputSchema": &tool.InputSchema, "outputSchema": &tool.OutputSchema, "annotations": &tool.Annotations,
	}
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		fits, wanted := true, ""
		if field := texts[key]; field != nil {
			*field, fits = fields[key].(string)
			wanted = "a string"
		}
		if field := objects[key]; field != nil {
			*field, fits = fields[key].(map[string]any)
			wanted = "an object"
		}
		if !fits && fields[key] != nil {
			return name, tool, fmt.Errorf("its %s must be %s", key, wanted)
		}
	}
	if tool.InputSchema == nil {
		return name, tool, errors.New("it has no inputSchema")
	}
	return name, tool, nil
}
