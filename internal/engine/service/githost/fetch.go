package githost

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/redcase/redcase/internal/engine/gitrepo"
)

// fetch is what a client asks of [UploadPack].
type fetch struct {
	wants   []gitrepo.ID
	options map[string]bool
	// shallow holds the client's commits whose parents it lacks, and depth is how many commits it wants, if not all.
	shallow map[gitrepo.ID]bool
	depth   int
	// common are the commits that both sides have, and boundary those whose parents are not sent.
	common   []gitrepo.ID
	boundary map[gitrepo.ID]bool
	// deepened are the client's shallow commits whose parents it is now sent.
	deepened []gitrepo.ID
}

// Fetch answers [UploadPack], after the refs. Over HTTP each round of haves is a request that starts anew.
func (h *Host) Fetch(address Address, in *Input, out io.Writer) {
	if err := h.fetch(address, in, out); err != nil && !errors.Is(err, io.EOF) {
		Refuse(out, err.Error())
	}
}

func (h *Host) fetch(address Address, in *Input, out io.Writer) error {
	f, err := readWants(in)
	if err != nil || len(f.wants) == 0 {
		return err
	}
	var reply packets
	if err := h.locked(address, func(r *repository) error { return f.limit(r, &reply) }); err != nil {
		return err
	}
	reply.send(out)
	if err := h.negotiate(address, f, in, out); err != nil {
		return err
	}
	var pack []byte
	err = h.locked(address, func(r *repository) error {
		if h.served > MaxServedBytes {
			return fmt.Errorf("over %d MiB have been fetched: the quota is used up", MaxServedBytes>>20)
		}
		objects, err := f.missing(r)
		pack = gitrepo.Pack(objects)
		h.served += len(pack)
		return err
	})
	if err != nil {
		return err
	}
	if len(f.common) > 0 {
		reply.line("ACK %s", f.common[len(f.common)-1])
	} else {
		reply.line("NAK")
	}
	if f.options["side-band-64k"] {
		reply.band(dataBand, pack)
		reply.flush()
	} else {
		reply.Write(pack)
	}
	reply.send(out)
	return nil
}

func (h *Host) locked(address Address, work func(*repository) error) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	return work(h.at(address))
}

func readWants(in *Input) (*fetch, error) {
	f := &fetch{options: map[string]bool{}, shallow: map[gitrepo.ID]bool{}}
	for {
		line, err := in.next()
		if err != nil || line == "" {
			return f, err
		}
		verb, rest, _ := strings.Cut(line, " ")
		value, options, _ := strings.Cut(rest, " ")
		maps.Copy(f.options, in.options(strings.Fields(options)))
		var id gitrepo.ID
		switch verb {
		case "want":
			id, err = in.id(value)
			f.wants = append(f.wants, id)
		case "shallow":
			id, err = in.id(value)
			f.shallow[id] = true
		case "deepen":
			f.depth, err = strconv.Atoi(value)
		default:
			err = errProtocol
		}
		if err != nil {
			return nil, errProtocol
		}
	}
}

// limit checks the wants and works out where the history that is sent ends. It tells a client that asked for a depth.
func (f *fetch) limit(r *repository, reply *packets) error {
	for _, id := range f.wants {
		if !r.objects.Has(id) {
			return fmt.Errorf("upload-pack: not our ref %s", id)
		}
	}
	maps.DeleteFunc(f.shallow, func(id gitrepo.ID, _ bool) bool { return r.objects[id].Type != gitrepo.CommitType })
	f.boundary = maps.Clone(f.shallow)
	if f.depth <= 0 {
		return nil
	}
	level, depth, err := f.start(r)
	if err != nil {
		return err
	}
	reader, seen := gitrepo.Reader{Objects: r.objects.Get}, gitrepo.Set(level)
	for ; depth > 1 && len(level) > 0; depth-- {
		var next []gitrepo.ID
		for _, id := range level {
			parents, err := reader.Parents(id)
			if err != nil {
				return err
			}
			if f.boundary[id] {
				delete(f.boundary, id)
				f.deepened = append(f.deepened, id)
			}
			for _, parent := range parents {
				if !seen[parent] {
					seen[parent], next = true, append(next, parent)
				}
			}
		}
		level = next
	}
	for _, id := range level {
		if !f.boundary[id] {
			f.boundary[id] = true
			reply.line("shallow %s", id)
		}
	}
	for _, id := range f.deepened {
		reply.line("unshallow %s", id)
	}
	reply.flush()
	return nil
}

// start returns the commits from which the depth counts, and the depth with them included.
func (f *fetch) start(r *repository) (commits []gitrepo.ID, depth int, err error) {
	reader := gitrepo.Reader{Objects: r.objects.Get, Shallow: f.shallow}
	if f.options["deepen-relative"] {
		commits, err = reader.History(f.wants, nil)
		return slices.DeleteFunc(commits, func(id gitrepo.ID) bool { return !f.shallow[id] }), f.depth + 1, err
	}
	for _, want := range f.wants {
		id, isCommit, err := reader.Peel(want)
		if err != nil {
			return nil, 0, err
		}
		if isCommit {
			commits = append(commits, id)
		}
	}
	return commits, f.depth, nil
}

// negotiate learns which commits the client has, until it says that it is done.
func (h *Host) negotiate(address Address, f *fetch, in *Input, out io.Writer) error {
	var reply packets
	defer reply.send(out)
	for {
		line, err := in.next()
		switch {
		case err != nil:
			return err
		case line == "done":
			in.accept()
			return nil
		case line == "":
			reply.line("NAK")
			reply.send(out)
			continue
		}
		id, err := in.id(strings.TrimPrefix(line, "have "))
		if err != nil {
			return err
		}
		// A client that did not ask to hear of each common commit is sent everything.
		if f.options["multi_ack_detailed"] && h.hasCommit(address, id) {
			f.common = append(f.common, id)
			reply.line("ACK %s common", id)
		}
	}
}

func (h *Host) hasCommit(address Address, id gitrepo.ID) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.at(address).objects[id].Type == gitrepo.CommitType
}

// missing returns the objects that the client wants and lacks.
func (f *fetch) missing(r *repository) ([]gitrepo.Object, error) {
	reader := gitrepo.Reader{Objects: r.objects.Get, Shallow: f.shallow}
	had, err := reader.Closure(slices.AppendSeq(slices.Clone(f.common), maps.Keys(f.shallow)), gitrepo.Objects(nil).Has)
	if err != nil {
		return nil, err
	}
	has, tips := gitrepo.Set(had), slices.Clone(f.wants)
	reader.Shallow = f.boundary
	for _, id := range f.deepened {
		parents, _ := reader.Parents(id) // they have been read before
		tips = append(tips, parents...)
	}
	sending, err := reader.Closure(tips, func(id gitrepo.ID) bool { return has[id] })
	if err != nil {
		return nil, err
	}
	if f.options["include-tag"] {
		sent := gitrepo.Set(sending)
		tags := slices.DeleteFunc(r.tips(), func(tip gitrepo.ID) bool {
			target, _, _ := reader.Peel(tip)
			return !sent[target]
		})
		if tags, err = reader.Closure(tags, func(id gitrepo.ID) bool { return sent[id] }); err != nil {
			return nil, err
		}
		sending = append(sending, tags...)
	}
	objects := make([]gitrepo.Object, len(sending))
	for i, id := range sending {
		objects[i] = r.objects[id]
	}
	return objects, nil
}
