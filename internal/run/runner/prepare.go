package runner

import (
	"context"
	"fmt"
	"os"
	"slices"
	"sync"

	"github.com/redcase/redcase/internal/cache"
	"github.com/redcase/redcase/plugins/harness"
)

// plainStart names the variable that makes every agent start as it was installed, with nothing prepared.
const plainStart = "REDCASE_PLAIN_START"

// failedWarmUps holds the keys of those that this process should not try again.
var failedWarmUps sync.Map

// prepare returns the agent with the folder that its warm-up left, and plays that warm-up if none has been.
// The folder only saves time, so an agent that cannot have it is returned as it is.
func (s Stage) prepare(ctx context.Context, agent *Agent) *Agent {
	if agent.Info.Preparation == "" || os.Getenv(plainStart) != "" {
		return agent
	}
	key := s.preparedKey(agent.Info)
	dir, err := cache.Folder(key, func(dir string) error {
		if failure, failed := failedWarmUps.Load(key); failed {
			return failure.(error)
		}
		return s.warmUp(ctx, agent, dir)
	})
	if err != nil {
		if ctx.Err() == nil {
			failedWarmUps.Store(key, err)
		}
		return agent
	}
	prepared := *agent
	prepared.Harness = preparedHarness{agent.Harness}
	prepared.Info.Mounts = append(slices.Clip(agent.Info.Mounts), harness.Mount{Source: dir, Target: harness.PreparedDir})
	return &prepared
}

// preparedKey names a warm-up. It leaves out the settings: a harness whose folder depends on one puts it in Preparation.
func (s Stage) preparedKey(info harness.Info) string {
	key := fmt.Sprintf("%q %q %q %q", info.Name, info.Version, info.Preparation, s.Backend.Info())
	for _, mount := range info.Mounts {
		key += fmt.Sprintf(" %q", mount)
		// Installing or removing a package changes the date of its folder.
		if folder, err := os.Stat(mount.Source); err == nil {
			key += fmt.Sprint(" ", folder.ModTime().UnixNano())
		}
	}
	return key
}

type preparedHarness struct{ harness.Harness }

func (h preparedHarness) Run(ctx context.Context, episode harness.Episode, host harness.Host) error {
	episode.Prepared = true
	return h.Harness.Run(ctx, episode, host)
}
