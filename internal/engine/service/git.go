package service

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/internal/engine/service/githost"
	"github.com/redcase/redcase/schema"
)

// gitService is a git host at every host name. It has no tools: the agent uses git in its shell.
func gitService() Descriptor {
	return Descriptor{
		Section:   "git",
		Surface:   "workspace",
		Channel:   schema.ChannelFile,
		Facts:     []string{"git"},
		HoldsText: func(*schema.World) bool { return false },
		offered:   func(*schema.World) bool { return false },
		start: func(s *Services) {
			s.git = sync.OnceValues(func() (*githost.Host, error) { return githost.New(s.world.Git, s.world.Hosted.Files) })
		},
		check: (*faults).repositories,

		Equivalents: gitEquivalents(),
		effects:     gitEffects,
	}
}

func (f *faults) repositories(w *schema.World) {
	names := map[githost.Address]string{}
	for _, name := range sorted(w.Git) {
		r, address := w.Git[name], githost.ParseAddress(name)
		if address.Host == "" || address.Path == "" || strings.ContainsAny(name, "@?#* ") {
			const hint = `write it as "https://git.example/firm/app.git"`
			f.add(fmt.Sprintf("%q is no repository's address", name), hint, "git", name)
		} else if other, taken := names[address]; taken {
			f.add(fmt.Sprintf("this is the same repository as %q", other), "", "git", name)
		}
		names[address] = name
		if r.From != "" {
			f.path(r.From, "git", name, "from")
		}
		if r.Remove && (r.From == "" || slices.Contains([]string{sandbox.Workdir, sandbox.Home}, path.Clean(r.From))) {
			const hint = "make the repository in a folder of its own"
			f.add("remove needs a from that the box can do without", hint, "git", name, "remove")
		}
	}
}
