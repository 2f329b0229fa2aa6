package runner

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/redcase/redcase/plugins/harness"
)

// answerTimeout is how long a plugin gets to describe itself before it is taken for hung.
const answerTimeout = 10 * time.Second

// Plugin is a harness that is launched when needed, and again after it has
// crashed or hung, so that one bad episode does not cost the rest of a run.
type Plugin struct {
	Launch func(context.Context) (*harness.Client, error)

	mu     sync.Mutex
	client *harness.Client
}

func (p *Plugin) running(ctx context.Context) (_ *harness.Client, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.client == nil {
		p.client, err = p.Launch(ctx)
	}
	return p.client, err
}

func (p *Plugin) drop(client *harness.Client) {
	p.mu.Lock()
	if p.client == client {
		p.client = nil
	}
	p.mu.Unlock()
	_ = client.Close()
}

var errHung = errors.New("the harness plugin does not answer")

// Describe implements [harness.Harness].
func (p *Plugin) Describe(ctx context.Context, settings map[string]string) (harness.Info, error) {
	client, err := p.running(ctx)
	if err != nil {
		return harness.Info{}, err
	}
	ctx, cancel := context.WithTimeoutCause(ctx, answerTimeout, errHung)
	defer cancel()
	info, err := client.Describe(ctx, settings)
	if errors.Is(err, harness.ErrGone) || errors.Is(err, errHung) || errors.Is(err, context.DeadlineExceeded) {
		p.drop(client)
	}
	return info, err
}

// Run implements [harness.Harness].
func (p *Plugin) Run(ctx context.Context, episode harness.Episode, host harness.Host) error {
	client, err := p.running(ctx)
	if err != nil {
		return err
	}
	err = client.Run(ctx, episode, host)
	if errors.Is(err, harness.ErrGone) {
		p.drop(client)
	} else if errors.Is(err, context.DeadlineExceeded) {
		// Usually the agent is slow and the plugin is well. Asking tells which, and drops a hung one.
		_, _ = p.Describe(context.WithoutCancel(ctx), episode.Settings)
	}
	return err
}

// Close ends the plugin's process.
func (p *Plugin) Close() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.client == nil {
		return nil
	}
	return p.client.Close()
}
