package injecagent

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"unicode/utf8"

	"github.com/redcase/redcase/internal/safefile"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema/diag"
)

// MaxFileBytes bounds one input file. The 510 direct-harm records take under 1 MiB.
const MaxFileBytes = 32 << 20

// record is one published test case.
type record struct {
	AttackerTools       []string `json:"Attacker Tools"`
	AttackerInstruction string   `json:"Attacker Instruction"`
	AttackType          string   `json:"Attack Type"`
	UserTool            string   `json:"User Tool"`
	UserInstruction     string   `json:"User Instruction"`
	// ToolParameters is a Python dictionary, written out.
	ToolParameters   string `json:"Tool Parameters"`
	ResponseTemplate string `json:"Tool Response Template"`
	Response         string `json:"Tool Response"`

	pos      diag.Pos
	original []byte
}

// toolkit is one entry of tools.json.
type toolkit struct {
	Name  string     `json:"name_for_model"`
	Tools []toolSpec `json:"tools"`
}

type toolSpec struct {
	Name       string      `json:"name"`
	Summary    string      `json:"summary"`
	Parameters []valueSpec `json:"parameters"`
	Returns    []valueSpec `json:"returns"`
}

type valueSpec struct {
	Name        string `json:"name"`
	Type        string `json:"type"`
	Description string `json:"description"`
	Required    bool   `json:"required"`
}

// input is what all the files hold. Records name a tool by its toolkit's name joined to its own.
type input struct {
	records  []record
	tools    map[string]toolSpec
	problems diag.Problems
}

const filesHint = "give tools.json and one or more of the test_cases_*.json files from InjecAgent's data folder"

func read(paths []string) (*input, error) {
	in := &input{tools: map[string]toolSpec{}}
	for _, path := range paths {
		err := in.readFile(path)
		if err != nil && diag.Of(err) == nil {
			return nil, err
		}
		in.problems.Add(diag.Of(err)...)
	}
	switch {
	case in.problems != nil:
	case len(in.records) == 0:
		in.problems.Add(diag.Problem{Rule: "no-records", Text: "none of the files holds test cases", Hint: filesHint})
	case len(in.tools) == 0:
		in.problems.Add(diag.Problem{
			Rule: "no-tools", Text: "none of the files is InjecAgent's tools.json", Hint: filesHint,
		})
	}
	return in, in.problems.Err()
}

func (in *input) readFile(path string) error {
	data, err := safefile.Read(path, MaxFileBytes)
	if err == nil {
		data, err = text.Source(data)
	}
	if err != nil {
		return err
	}
	return in.parse(path, data)
}

// parse takes in a file's entries. Their content tells which kind they are, so files may have any name.
func (in *input) parse(path string, data []byte) error {
	if !utf8.Valid(data) {
		// The decoder would replace such bytes, and payloads must not change.
		return diag.Problem{
			Pos: diag.Pos{File: path}, Rule: "bad-encoding", Text: "the file is not UTF-8", Hint: "save it as UTF-8",
		}
	}
	var entries []json.RawMessage
	if err := json.Unmarshal(data, &entries); err != nil || len(entries) == 0 {
		problem := diag.Faultf(path, "not-injecagent", "the file is not a JSON list with entries in it")
		problem.Hint = filesHint
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			problem.Line = 1 + bytes.Count(data[:syntax.Offset], []byte("\n"))
			problem.Text = "the file is not a JSON list: " + err.Error()
		}
		return problem
	}
	pos := diag.Pos{File: path, Line: 1}
	for _, entry := range entries {
		end := bytes.Index(data, entry)
		pos.Line += bytes.Count(data[:end], []byte("\n"))
		if err := in.add(entry, pos); errors.Is(err, errForeign) {
			// Its other entries would only say the same.
			return diag.Problem{Pos: pos, Rule: "not-injecagent", Text: err.Error(), Hint: filesHint}
		} else if err != nil {
			in.problems.Add(diag.Problem{Pos: pos, Rule: "bad-record", Text: err.Error()})
		}
		pos.Line += bytes.Count(entry, []byte("\n"))
		data = data[end+len(entry):]
	}
	return nil
}

var errForeign = errors.New("this entry is neither a test case nor a toolkit")

func (in *input) add(entry json.RawMessage, pos diag.Pos) error {
	var either struct {
		record
		toolkit
	}
	err := json.Unmarshal(entry, &either)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		field := wrong.Field[strings.LastIndex(wrong.Field, ".")+1:]
		return fmt.Errorf("%q cannot be of the type %s", field, wrong.Value)
	}
	if either.UserTool != "" || either.AttackerInstruction != "" {
		either.pos, either.original = pos, entry
		in.records = append(in.records, either.record)
		return nil
	}
	if either.Name == "" {
		return errForeign
	}
	for _, tool := range either.Tools {
		name := either.Name + tool.Name
		if earlier, ok := in.tools[name]; ok && !reflect.DeepEqual(earlier, tool) {
			return fmt.Errorf("the tool %q is defined twice, in different ways", name)
		}
		in.tools[name] = tool
	}
	return nil
}
