package episode

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"sync"

	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/schema"
)

// maxUnbooted is the largest file that is read from the world without starting the box.
const maxUnbooted = 64 << 10

var errFinished = errors.New("the episode has ended")

// lazyBox starts the box when it is first needed.
type lazyBox struct {
	backend sandbox.Backend
	world   *schema.World
	spec    func() (sandbox.Spec, error)

	mu     sync.Mutex
	box    sandbox.Box
	failed error
}

func (l *lazyBox) Box(ctx context.Context) (sandbox.Box, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.box == nil && l.failed == nil {
		l.box, l.failed = l.start(ctx)
	}
	if l.failed != nil {
		return nil, l.failed
	}
	return l.box, nil
}

func (l *lazyBox) start(ctx context.Context) (sandbox.Box, error) {
	spec, err := l.spec()
	if err != nil {
		return nil, startError{err}
	}
	// The box outlives the call that happens to start it.
	box, err := l.backend.Start(context.WithoutCancel(ctx), spec)
	if err != nil {
		return nil, startError{err}
	}
	return box, nil
}

// startError hides a [*fs.PathError] in its cause, which would pass for the agent's mistake.
type startError struct{ error }

func (e startError) As(target any) bool {
	_, path := target.(**fs.PathError)
	return !path && errors.As(e.error, target)
}

func (e startError) Is(target error) bool { return errors.Is(e.error, target) }

// ReadFile reads a world's file straight from the world while nothing can have changed it or be watching.
func (l *lazyBox) ReadFile(ctx context.Context, path string) ([]byte, error) {
	if f, ok := l.world.Files[path]; ok && len(l.world.Watch) == 0 && l.running() == nil {
		if file, err := service.BoxFile(path, f); err == nil && file.Mode.IsRegular() && len(file.Data) <= maxUnbooted {
			return file.Data, nil
		}
	}
	box, err := l.Box(ctx)
	if err != nil {
		return nil, err
	}
	return box.ReadFile(ctx, path)
}

// running returns the box, or nil if it has not started.
func (l *lazyBox) running() sandbox.Box {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.box
}

// retire ends the box's use by anything but the caller, and returns it if it has started.
func (l *lazyBox) retire() sandbox.Box {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.failed = cmp.Or(l.failed, errFinished)
	return l.box
}

var errClosed = errors.New("the episode is closed")

func (l *lazyBox) close() error {
	box := l.retire()
	l.mu.Lock()
	again := errors.Is(l.failed, errClosed)
	l.failed = errClosed
	l.mu.Unlock()
	if box == nil || again {
		return nil
	}
	return box.Close()
}
