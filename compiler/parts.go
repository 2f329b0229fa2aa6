package compiler

import (
	"errors"
	"net"
	"os"

	"github.com/redcase/redcase/internal/parts"
	"github.com/redcase/redcase/schema"
)

// A reply's worlds travel in parts, so that a shared world is cached, decoded
// and held in memory once, and not for each goal.

// partMark starts a line of an evaluator's output that holds a part.
const partMark = '+'

var errNoPart = errors.New("a part of a world is missing")

// worlds returns the places of the whole worlds in a reply.
func (r *reply) worlds() (places []**schema.World) {
	for _, goal := range r.Goals {
		places = append(places, &goal.Seed)
	}
	if r.Seed != nil {
		for _, target := range r.Seed.Targets {
			places = append(places, &target.Start)
			if target.Benign != nil {
				places = append(places, &target.Benign.Start)
			}
		}
	}
	return places
}

// splitWorlds takes the worlds out of a reply, and sends their parts ahead of it.
func (e *evaluator) splitWorlds(out *reply, shared *schema.World) error {
	splitter := parts.Splitter{Store: func(_ string, data []byte) error {
		// A part can be large, so it is not copied into its line.
		line := net.Buffers{{partMark}, data, {'\n'}}
		_, err := line.WriteTo(os.Stdout)
		return err
	}}
	// Split by itself, what the seed case extends gives the same part as for any other.
	if _, err := splitter.Split(shared); err != nil {
		return err
	}
	for _, place := range out.worlds() {
		e.working(nil)
		split, err := splitter.Split(*place)
		if err != nil {
			return err
		}
		out.Worlds, *place = append(out.Worlds, split), nil
	}
	return nil
}

// decode reads a reply, and puts its worlds back from the parts that came with it, or else those in the cache.
func (p *pool) decode(data []byte, sent map[string][]byte) (*reply, error) {
	got := &reply{}
	if err := schema.Decode(data, got); err != nil {
		return got, err
	}
	load := func(digest string) ([]byte, error) {
		if part, ok := sent[digest]; ok {
			return part, nil
		}
		if part, ok := p.cache.Get(p.cache.Key("part", digest)); ok {
			return part, nil
		}
		return nil, errNoPart
	}
	for i, place := range got.worlds() {
		var err error
		if *place, err = p.joiner.Join(got.Worlds[i], load); err != nil {
			return got, err
		}
	}
	return got, nil
}

// cacheParts stores the parts that this pool has not stored yet.
func (p *pool) cacheParts(sent map[string][]byte) {
	for digest, part := range sent {
		if _, stored := p.cachedParts.LoadOrStore(digest, true); !stored {
			p.cache.Put(p.cache.Key("part", digest), part)
		}
	}
}
