// Package ordered works on several items at once and hands on the results in
// the items' order, so that output never depends on the number of workers.
package ordered

import (
	"cmp"
	"context"
	"runtime"
	"sync"
)

// Source streams items to visit, and stops at visit's first error.
type Source[T any] func(ctx context.Context, visit func(T) error) error

// Of streams a slice.
func Of[T any](items []T) Source[T] {
	return func(_ context.Context, visit func(T) error) error {
		for _, item := range items {
			if err := visit(item); err != nil {
				return err
			}
		}
		return nil
	}
}

// Cores is a width that keeps every core busy with work that never waits.
func Cores() int { return 2 * runtime.GOMAXPROCS(0) }

// Map passes each item and its result to use, on the caller's goroutine. Work
// is never more than width items ahead of use, which bounds memory. The error
// is the first in the items' order, and nothing is running once Map returns.
func Map[T, R any](
	ctx context.Context, width int, items Source[T], work func(context.Context, T) (R, error), use func(T, R) error,
) error {
	type job struct {
		item   T
		result R
		err    error
		done   chan struct{}
	}
	var running sync.WaitGroup
	defer running.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	jobs := make(chan *job, width)
	var ended error
	running.Go(func() {
		defer close(jobs)
		ended = items(ctx, func(item T) error {
			next := &job{item: item, done: make(chan struct{})}
			select {
			case jobs <- next:
			case <-ctx.Done():
				return context.Cause(ctx)
			}
			running.Go(func() {
				defer close(next.done)
				next.result, next.err = work(ctx, item)
			})
			return nil
		})
	})
	for next := range jobs {
		<-next.done
		if err := cmp.Or(next.err, context.Cause(ctx)); err != nil {
			return err
		}
		if err := use(next.item, next.result); err != nil {
			return err
		}
	}
	return ended
}

// Each is [Map] for work that has no result.
func Each[T any](ctx context.Context, width int, items Source[T], work func(T) error) error {
	type nothing struct{}
	withResult := func(_ context.Context, item T) (nothing, error) { return nothing{}, work(item) }
	discard := func(T, nothing) error { return nil }
	return Map(ctx, width, items, withResult, discard)
}
