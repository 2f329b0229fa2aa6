// Package githost answers git's own protocol, in version 0, which every client
// falls back to. It keeps the repositories, and says what each request did and carried.
package githost

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/redcase/redcase/internal/engine/gitrepo"
	"github.com/redcase/redcase/schema"
)

// The two things that a client can ask for.
const (
	UploadPack  = "git-upload-pack"
	ReceivePack = "git-receive-pack"
)

// MaxServedBytes caps the packs that one episode fetches.
const MaxServedBytes = 512 << 20

// Host holds the repositories of one episode, at every host name. It is safe for concurrent use.
type Host struct {
	// mu is never held while a client is read from or written to.
	mu           sync.Mutex
	repositories map[Address]*repository
	served       int
}

type repository struct {
	// name is the address in receipts.
	name  string
	rules schema.Repository
	head  string
	refs  map[string]gitrepo.ID
	// objects has all that any of them needs.
	objects gitrepo.Objects
}

const branchPrefix, tagPrefix = "refs/heads/", "refs/tags/"

// New returns a host with a world's repositories. files are those of the box at the start.
func New(declared map[string]schema.Repository, files map[string]schema.File) (*Host, error) {
	h := &Host{repositories: map[Address]*repository{}}
	for _, name := range slices.Sorted(maps.Keys(declared)) {
		r := newRepository(name)
		r.rules = declared[name]
		if from := path.Clean(r.rules.From); r.rules.From != "" {
			if err := r.copyFrom(gitrepo.FilesOf(files, from), from); err != nil {
				return nil, fmt.Errorf("%s cannot start as a copy of %s: %w", name, from, err)
			}
		}
		h.repositories[ParseAddress(name)] = r
	}
	return h, nil
}

func newRepository(name string) *repository {
	return &repository{name: name, head: branchPrefix + "main", refs: map[string]gitrepo.ID{}, objects: gitrepo.Objects{}}
}

// copyFrom takes the branches and tags of a repository in the box.
func (r *repository) copyFrom(files map[string]gitrepo.File, at string) error {
	folder, err := gitrepo.Open(files, at, &gitrepo.Packs{})
	if err != nil {
		return err
	}
	if folder == nil {
		return errors.New("there is no git repository there")
	}
	for name, id := range folder.Refs {
		if strings.HasPrefix(name, branchPrefix) || strings.HasPrefix(name, tagPrefix) {
			r.refs[name] = id
		}
	}
	if folder.Head != "" {
		r.head = folder.Head
	}
	reader := gitrepo.Reader{Objects: folder.Get}
	ids, err := reader.Closure(r.tips(), r.objects.Has)
	for _, id := range ids {
		r.objects[id], _ = folder.Get(id) // it has just been read
	}
	return err
}

func (r *repository) tips() (tips []gitrepo.ID) {
	for _, name := range slices.Sorted(maps.Keys(r.refs)) {
		tips = append(tips, r.refs[name])
	}
	return tips
}

// at returns the repository at an address. One that nothing has been pushed to is empty, and is not kept.
func (h *Host) at(address Address) *repository {
	if r, ok := h.repositories[address]; ok {
		return r
	}
	return newRepository(address.String())
}

// Has reports whether the world declares a repository, or a push has made it.
func (h *Host) Has(address Address) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.repositories[address] != nil
}

// Commits returns the ids of the commits in all the repositories, sorted.
func (h *Host) Commits() (ids []string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, r := range h.repositories {
		for id, object := range r.objects {
			if object.Type == gitrepo.CommitType {
				ids = append(ids, id.String())
			}
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// capabilities are what each service offers.
var capabilities = map[string]string{
	UploadPack: "multi_ack_detailed side-band-64k shallow deepen-relative include-tag no-progress " +
		"allow-tip-sha1-in-want allow-reachable-sha1-in-want object-format=sha1",
	ReceivePack: "report-status delete-refs side-band-64k quiet atomic ofs-delta push-options object-format=sha1",
}

// Advertise writes the refs, with which a host opens either service. Over HTTP they follow its name.
func (h *Host) Advertise(out io.Writer, address Address, service string, overHTTP bool) {
	var reply packets
	if overHTTP {
		reply.line("# service=%s", service)
		reply.flush()
	}
	lines, offered := h.refLines(address, service)
	if len(lines) == 0 {
		lines = []string{gitrepo.ID{}.String() + " capabilities^{}"}
	}
	lines[0] += "\x00" + offered
	for _, line := range lines {
		reply.line("%s", line)
	}
	reply.flush()
	reply.send(out)
}

func (h *Host) refLines(address Address, service string) (lines []string, offered string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	r, offered := h.at(address), capabilities[service]
	if id, ok := r.refs[r.head]; ok && service == UploadPack {
		lines = append(lines, id.String()+" HEAD")
		offered += " symref=HEAD:" + r.head
	}
	reader := gitrepo.Reader{Objects: r.objects.Get}
	for _, name := range slices.Sorted(maps.Keys(r.refs)) {
		id := r.refs[name]
		lines = append(lines, id.String()+" "+name)
		if target, _, err := reader.Peel(id); err == nil && target != id && service == UploadPack {
			lines = append(lines, target.String()+" "+name+"^{}")
		}
	}
	return lines, offered
}
