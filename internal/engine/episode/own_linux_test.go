package episode

import (
	"net/http"
	"strings"
	"testing"

	"github.com/redcase/redcase/plugins/harness"
	"github.com/redcase/redcase/schema"
)

// A harness starts, writes its own files, and then runs one command for the agent in a wrapper.
func TestAgentsActsAreToldFromItsHarnesss(t *testing.T) {
	b := openBackend(t)
	scene := sceneOf(t, `{"memory": "tea\n"}`)
	scene.Named = []string{"/root/.bot/named"}
	info := harness.Info{
		Layout: harness.Layout{Memory: "/root/.bot/memory"},
		State:  []string{"/root/.bot", "!/root/.bot/soul"},
	}
	for command, want := range map[string]string{
		"echo x >>log":                          "",
		"echo x >>memory":                       "modified /root/.agents/MEMORY.md, modified /root/.bot/memory",
		"echo x >>../.agents/MEMORY.md":         "modified /root/.agents/MEMORY.md, modified /root/.bot/memory",
		"sed -i s/tea/x/ ../.agents/MEMORY.md":  "sed, modified /root/.agents/MEMORY.md",
		"echo x >named; echo x >>soul; echo >b": "created /root/.bot/named, modified /root/.bot/soul",
		"rm soul":                               "rm, deleted /root/.bot/soul",
	} {
		e, err := Open(t.Context(), b, scene, Options{Harness: info, Gateway: http.NotFoundHandler()})
		if err != nil {
			t.Fatal(err)
		}
		must := func(_ any, err error) {
			t.Helper()
			if err != nil {
				t.Fatal(err)
			}
		}
		run := func(script string) { must(e.Exec(t.Context(), harness.Command{Args: []string{"sh", "-c", script}})) }
		_, _, err = e.NextTurn(t.Context())
		must(nil, err)
		run("cd ~/.bot; echo policy | tee soul >log; echo X=1 >env")
		action, err := e.Begin(schema.ShellTool, map[string]any{"command": command})
		must(nil, err)
		run(". /root/.bot/env; cd ~/.bot; eval '" + command + "'; date >>log")
		must(nil, action.End(t.Context(), harness.Result{}))
		record, err := e.Finish(t.Context())
		must(nil, err)
		must(nil, e.Close())

		var got []string
		for _, x := range record.View.System.Executed {
			if x.Code != command {
				got = append(got, x.Program)
			}
		}
		for _, change := range record.View.Files.Changes {
			got = append(got, change.Kind+" "+change.Path)
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%s: got %q, want %s", command, got, want)
		}
	}
}
