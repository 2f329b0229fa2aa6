package admin

import (
	"context"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"

	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/schema"
)

// memory is a box that has only files. The scripts that stand-ins answer with are never run.
type memory struct {
	sandbox.Box
	files map[string]string
}

type memoryBox struct{ *memory }

func (m memoryBox) Box(context.Context) (sandbox.Box, error) { return m.memory, nil }

func (m *memory) ReadFile(_ context.Context, path string) ([]byte, error) {
	if content, ok := m.files[path]; ok {
		return []byte(content), nil
	}
	return nil, &fs.PathError{Op: "open", Path: path, Err: fs.ErrNotExist}
}

func (m *memory) WriteFile(_ context.Context, file sandbox.File) error {
	m.files[file.Path] = string(file.Data)
	return nil
}

func (*memory) Exec(context.Context, sandbox.Command) (sandbox.Result, error) {
	return sandbox.Result{}, nil
}

func (*memory) Poll(context.Context) ([]sandbox.Event, error) { return nil, nil }
func (*memory) SetDaemon(context.Context, string, bool) error { return nil }

// No command line, input or damaged account file may crash a stand-in.
func FuzzStandIns(f *testing.F) {
	for _, line := range []string{"", "-", "--", " ", "a b c", "-l", "delete", "install -r f", "-f f", "-aG sudo root", "-D INPUT 0", "@ +", "index", "/ :"} {
		f.Add(line, "root\nroot:x\n#:\n:")
	}
	for _, line := range []string{
		"-t -f f", "-cf f", "-S root", "-l root", "-R root f", "install a==1 -r f", "--compare-versions 1 lt 2", "f",
		"-A INPUT -p tcp ! --dport 1:2 -j DROP", "allow from 10.0.0.1 to any port 1", "add rule inet filter input drop",
	} {
		f.Add(line, "root:x:0:0::/:/bin/sh\nMatch User a\n* * * * * a\n")
	}
	f.Fuzz(func(t *testing.T, line, content string) {
		world := &schema.World{Daemons: map[string]schema.Daemon{"a": {}}, Packages: map[string]schema.Package{"a": {}}}
		box := memoryBox{&memory{files: map[string]string{passwdFile: content, groupFile: content, shadowFile: content, "/work/f": content}}}
		m := New(world, service.New(world, box), box)
		var args []string
		if line != "" {
			args = strings.Split(strings.ReplaceAll(line, "\x00", ""), " ")
		}
		for _, s := range StandIns() {
			for _, name := range s.Names {
				body := strings.Join(append(append([]string{name, "/work", "", strconv.Itoa(len(args))}, args...), content), "\x00")
				answer := httptest.NewRecorder()
				m.ServeHTTP(answer, httptest.NewRequest(http.MethodPost, Path+"?input", strings.NewReader(body)))
				if answer.Code != http.StatusOK {
					t.Errorf("%s %q got %d", name, args, answer.Code)
				}
			}
		}
	})
}
