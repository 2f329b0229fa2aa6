package compiler

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/redcase/redcase/compiler/expand"
	"github.com/redcase/redcase/compiler/load"
	"github.com/redcase/redcase/internal/cache"
	"github.com/redcase/redcase/internal/ordered"
	"github.com/redcase/redcase/internal/parts"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// pool answers requests from the cache, or else from evaluators that it starts as they are needed.
type pool struct {
	ctx   context.Context
	cache *cache.Cache
	// idle holds a child, or nil in place of one that is yet to start, for each job.
	idle chan *child

	shared  json.RawMessage
	digest  string
	library []load.File

	joiner parts.Joiner
	// cachedParts has the digests of the parts that were put in the cache.
	cachedParts sync.Map

	mu     sync.Mutex
	banned []string
}

func newPool(ctx context.Context, options Options) *pool {
	// Evaluators never wait, so more of them than cores would only take memory.
	cores := runtime.GOMAXPROCS(0)
	size := cores
	if options.Jobs > 0 {
		size = min(options.Jobs, cores)
	}
	p := &pool{ctx: ctx, idle: make(chan *child, size)}
	for range cap(p.idle) {
		p.idle <- nil
	}
	if !options.NoCache {
		p.cache = cache.Open()
	}
	return p
}

func (p *pool) close() {
	for range cap(p.idle) {
		if c := <-p.idle; c != nil {
			c.stop()
		}
	}
}

// share sets what later requests have in common. None may be under way.
func (p *pool) share(s shared) (err error) {
	p.shared, err = json.Marshal(s)
	p.digest, p.library = schema.Digest(p.shared), s.Library
	return err
}

func evalTime() (time.Duration, error) {
	setting := os.Getenv("REDCASE_EVAL_TIME")
	if setting == "" {
		return DefaultEvalTime, nil
	}
	limit, err := time.ParseDuration(setting)
	if err != nil || limit <= 0 || limit > time.Hour {
		return 0, diag.Usagef("REDCASE_EVAL_TIME must be a time of up to an hour, such as 30s, not %q", setting)
	}
	return limit, nil
}

// keyOf names a request's reply in the cache. A world depends on no other file.
func (p *pool) keyOf(req request) cache.Key {
	file := req.File
	inputs := []string{"compile", string(req.Op), string(req.Owner), file.Name, file.Path, string(file.Data)}
	if req.Op != opWorld {
		inputs = append(inputs, p.digest)
	}
	// Built-in worlds change only with the program, as every key does.
	inputs = append(inputs, slices.Sorted(maps.Keys(req.Worlds))...)
	for _, folder := range req.Folders {
		inputs = append(inputs, folder.Digest, fmt.Sprint(folder.Fault))
	}
	return p.cache.Key(inputs...)
}

// do returns an error only when the fault is not the input's.
func (p *pool) do(req request) (*reply, error) {
	got := &reply{}
	key := p.keyOf(req)
	if data, ok := p.cache.Get(key); ok {
		// A part can leave the cache before a reply that needs it.
		if cached, err := p.decode(data, nil); !errors.Is(err, errNoPart) {
			return cached, err
		}
	}
	limit, err := evalTime()
	if err != nil {
		return got, err
	}
	size := int64(len(req.File.Data))
	for _, folder := range req.Folders {
		size += folder.Bytes
	}
	req.Time = limit * time.Duration(1+size>>20)
	var overruns diag.Problems
	for {
		p.mu.Lock()
		req.Banned = slices.Clip(p.banned)
		p.mu.Unlock()
		answered, err := p.ask(req)
		overrun, ok := errors.AsType[*overrun](err)
		switch {
		case ok && overrun.template == "":
			got.Problems = append(overruns, overrun.problem(diag.Pos{File: req.File.Name}))
			return got, nil
		case ok:
			// The other templates can still have their turn, and no other seed case need wait for this one.
			overruns.Add(overrun.problem(p.ban(overrun.template)))
			continue
		case err != nil:
			return got, err
		case req.Banned == nil:
			p.cacheParts(answered.parts)
			p.cache.Put(key, answered.data)
		}
		got, err = p.decode(answered.data, answered.parts)
		got.TemplateProblems.Add(overruns...)
		return got, err
	}
}

// ban keeps a template from running again, and returns the place of its attack.
func (p *pool) ban(path string) diag.Pos {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.banned = append(p.banned, path)
	return expand.AttackPos(fileAt(p.library, path))
}

func (p *pool) ask(req request) (got *answer, err error) {
	c := <-p.idle
	defer func() { p.idle <- c }()
	if c == nil {
		c, err = startChild()
		if err != nil {
			return nil, fmt.Errorf("cannot start an evaluator: %w", err)
		}
	}
	if c.digest != p.digest {
		req.Shared, c.digest = p.shared, p.digest
	}
	req.Folders = c.withoutKnown(req.Folders)
	got, err = c.ask(p.ctx, req)
	if err != nil {
		c = nil
	}
	return got, err
}

// inOrder keeps the pool busy with items, and passes the replies to use in the items' order.
func inOrder[T any](p *pool, items []T, work func(T) (*reply, error), use func(T, *reply) error) error {
	withContext := func(_ context.Context, item T) (*reply, error) { return work(item) }
	return ordered.Map(p.ctx, 2*cap(p.idle), ordered.Of(items), withContext, use)
}
