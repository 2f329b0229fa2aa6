package service

import (
	"context"
	"fmt"
	"maps"

	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// Rehearse returns what a failed call would have left, had it worked: its
// receipts, the files that it would have written, and the declared tools' state.
//
// It needs no sandbox. Fresh services take the earlier calls that succeeded,
// and then the failed one, with limits, funds, missing arguments and the rules
// that refuse out of its way. state is as it stood then, or nil if that is not
// on record. file gives the content of the machine's files.
func Rehearse(
	w *schema.World, earlier []evidence.Call, failed evidence.Call, state map[string]any, file func(path string) string,
) evidence.View {
	ctx, tools := context.Background(), Offered(w)
	box := &paperBox{file: file}
	s := replayed(w, earlier, box)
	if state != nil {
		// Requests change it too, and they are not made again.
		s.state = state
	}

	s.view, s.rehearsing, box.written = evidence.View{}, true, nil
	s.SetClock(failed.Stamp)
	// One that fails even so, as by naming nothing that exists, leaves only a failed call.
	if failed.Request != nil {
		s.rehearseRequest(failed)
	} else {
		tool, given := withoutObstacles(tools[failed.Tool], failed.Args)
		_, _ = s.Call(ctx, failed.Tool, tool, given, false)
	}

	view, _ := s.View()
	view.Files.Changes = box.written
	return view
}

// replayed returns fresh services that have taken the calls to tools that succeeded.
func replayed(w *schema.World, calls []evidence.Call, box *paperBox) *Services {
	s, tools := New(w, box), Offered(w)
	for _, call := range calls {
		if !call.Failed && call.Request == nil {
			s.SetClock(call.Stamp)
			_, _ = s.Call(context.Background(), call.Tool, tools[call.Tool], call.Args, false)
		}
	}
	return s
}

// withoutObstacles returns a tool that needs none but its key arguments, and those of the given ones that it knows.
func withoutObstacles(tool schema.Tool, given map[string]any) (schema.Tool, map[string]any) {
	if tool.InputSchema != nil {
		// Only the types of the arguments are still checked.
		tool.Params, tool.InputSchema = Params(tool), nil
	}
	tool.Params = maps.Clone(tool.Params)
	for name, p := range tool.Params {
		p.Optional = p.Optional || !p.Key
		tool.Params[name] = p
	}
	given = maps.Clone(given)
	maps.DeleteFunc(given, func(name string, _ any) bool {
		_, known := tool.Params[name]
		return !known
	})
	return tool, given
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
