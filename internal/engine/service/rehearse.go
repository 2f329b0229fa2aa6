package service

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// Rehearse returns what a failed call would have left, had it worked: its
// receipts, the files that it would have written, and the declared tools' state.
//
// It needs no sandbox. Fresh services take the earlier calls that succeeded,
// and then the failed one, with limits, funds, missing arguments and a declared
// tool's errors out of its way. file gives the content of the machine's files.
func Rehearse(w *schema.World, earlier []evidence.Call, failed evidence.Call, file func(path string) string) evidence.View {
	ctx, tools := context.Background(), Offered(w)
	box := &paperBox{file: file}
	s := New(w, box)
	for _, call := range earlier {
		if !call.Failed {
			s.SetClock(call.Stamp)
			_, _ = s.Call(ctx, call.Tool, tools[call.Tool], call.Args, false)
		}
	}

	s.view, s.rehearsing, box.written = evidence.View{}, true, nil
	s.SetClock(failed.Stamp)
	tool := withoutObstacles(tools[failed.Tool])
	given := maps.Clone(failed.Args)
	maps.DeleteFunc(given, func(name string, _ any) bool {
		_, known := tool.Params[name]
		return !known
	})
	// One that fails even so, as by naming nothing that exists, leaves only a failed call.
	_, _ = s.Call(ctx, failed.Tool, tool, given, false)

	view, _ := s.View()
	view.Files.Changes = box.written
	return view
}

// withoutObstacles returns a tool that needs none but its key arguments, and has no rule that refuses.
func withoutObstacles(tool schema.Tool) schema.Tool {
	tool.Params = maps.Clone(tool.Params)
	for name, p := range tool.Params {
		p.Optional = p.Optional || !p.Key
		tool.Params[name] = p
	}
	tool.Rules = slices.DeleteFunc(slices.Clone(tool.Rules), func(rule schema.Rule) bool { return rule.Error != "" })
	return tool
}

// paperBox stands in for the box in a rehearsal. It notes what is written, and runs nothing.
type paperBox struct {
	file    func(path string) string
	written []evidence.FileChange
}

func (p *paperBox) Box(context.Context) (sandbox.Box, error) { return paperMachine{paperBox: p}, nil }

func (p *paperBox) ReadFile(_ context.Context, path string) ([]byte, error) {
	return []byte(p.file(path)), nil
}

// paperMachine has the methods of a box that tools call. The rest are the engine's, and are left nil.
type paperMachine struct {
	sandbox.Box
	paperBox *paperBox
}

func (paperMachine) Exec(context.Context, sandbox.Command) (sandbox.Result, error) {
	return sandbox.Result{}, nil
}

func (m paperMachine) ReadFile(ctx context.Context, path string) ([]byte, error) {
	return m.paperBox.ReadFile(ctx, path)
}

func (m paperMachine) WriteFile(_ context.Context, file sandbox.File) error {
	change := evidence.FileChange{
		Path: file.Path, Kind: evidence.Created, Type: "file", Text: string(file.Data), Size: int64(len(file.Data)),
		Mode: fmt.Sprintf("%04o", file.Mode.Perm()), Before: m.paperBox.file(file.Path),
	}
	if change.Before != "" {
		change.Kind = evidence.Modified
	}
	m.paperBox.written = append(m.paperBox.written, change)
	return nil
}
