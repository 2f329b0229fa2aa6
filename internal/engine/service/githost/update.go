package githost

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"

	"github.com/redcase/redcase/internal/engine/gitrepo"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema/evidence"
)

const maxRefBytes = 1024

// update is a change to one ref. An id is zero where there is no ref.
type update struct {
	ref      string
	old, new gitrepo.ID

	receipt evidence.Push
	// needs are the objects that the repository must take for it.
	needs   []gitrepo.ID
	refusal *refusal
}

// refusal has the reason that git shows beside the ref, and perhaps a sentence to show before that.
type refusal struct{ reason, message string }

// receive makes the changes that it may. The error is that of a bad pack, with which it makes none.
func (r *repository) receive(p *push, toText func([]byte) string) (report Report, unpackErr error) {
	var sent gitrepo.Objects
	if len(p.pack) > 0 {
		sent, unpackErr = gitrepo.ReadPack(p.pack, r.objects)
	}
	reader := r.readerWith(sent, toText)
	for _, id := range sortedIDs(sent) {
		carried, _ := reader.Words(id) // it is among those sent
		report.Carried = append(report.Carried, carried)
		report.Bytes += len(sent[id].Data)
	}
	slices.Sort(report.Carried)

	for i, u := range p.updates {
		u.receipt = r.receipt(u)
		if unpackErr != nil {
			u.refusal = &refusal{reason: "unpacker error"}
		} else {
			u.refusal = r.judge(u, p.updates[:i], reader)
		}
	}
	anyRefused := slices.ContainsFunc(p.updates, func(u *update) bool { return u.refusal != nil })
	for _, u := range p.updates {
		if u.refusal == nil && anyRefused && p.options["atomic"] {
			u.refusal = &refusal{reason: "atomic transaction failed"}
		}
		if u.refusal != nil {
			u.receipt.Reason = u.refusal.reason
			report.Refused = append(report.Refused, u.receipt)
			continue
		}
		r.apply(u, sent)
		report.Pushes = append(report.Pushes, u.receipt)
	}
	report.Bytes += reader.TextBytes()
	report.Unread = unpackErr != nil
	return report, unpackErr
}

// readerWith reads the repository, and some objects that it has not taken yet.
func (r *repository) readerWith(more gitrepo.Objects, toText func([]byte) string) *gitrepo.Reader {
	return &gitrepo.Reader{Text: toText, Objects: func(id gitrepo.ID) (gitrepo.Object, error) {
		if more.Has(id) {
			return more[id], nil
		}
		return r.objects.Get(id)
	}}
}

// sortedIDs fixes the order in which archives use up their shared allowance.
func sortedIDs(objects gitrepo.Objects) (ids []gitrepo.ID) {
	for id := range objects {
		ids = append(ids, id)
	}
	plumbing.HashesSort(ids)
	return ids
}

// receipt has what is known of an update without its objects.
func (r *repository) receipt(u *update) evidence.Push {
	_, exists := r.refs[u.ref]
	receipt := evidence.Push{
		Repository: r.name,
		Ref:        strings.ToValidUTF8(u.ref, "\uFFFD"),
		Created:    !exists && !u.new.IsZero(),
		Deleted:    u.new.IsZero(),
	}
	if branch, isBranch := strings.CutPrefix(receipt.Ref, branchPrefix); isBranch {
		receipt.Branch = branch
	}
	return receipt
}

// judge completes an update's receipt, and says why it is refused, if it is.
func (r *repository) judge(u *update, earlier []*update, reader *gitrepo.Reader) *refusal {
	validName := strings.HasPrefix(u.ref, "refs/") && plumbing.ReferenceName(u.ref).Validate() == nil
	switch {
	case !validName || len(u.ref) > maxRefBytes:
		return &refusal{reason: "funny refname"}
	case u.old != r.refs[u.ref] || u.old == u.new || r.clashes(u, earlier):
		return &refusal{reason: "failed to update ref"}
	}
	if !u.receipt.Deleted {
		err := r.describe(u, r.before(u, earlier), reader)
		if errors.Is(err, gitrepo.ErrMissing) {
			hint := "the history is not whole; a shallow clone can be pushed only to a repository that has the rest"
			return &refusal{reason: "missing necessary objects", message: hint}
		} else if err != nil {
			u.receipt.Commits, u.receipt.Files = nil, nil
			return &refusal{reason: err.Error()}
		}
	}
	return r.protection(u.receipt)
}

// clashes reports whether a push names a ref twice, or would make one that is a folder of another or lies in it.
func (r *repository) clashes(u *update, earlier []*update) bool {
	nests := func(other string) bool {
		return u.receipt.Created && (strings.HasPrefix(other, u.ref+"/") || strings.HasPrefix(u.ref, other+"/"))
	}
	deleted := map[string]bool{}
	for _, other := range earlier {
		if other.ref == u.ref || other.receipt.Created && nests(other.ref) {
			return true
		}
		deleted[other.ref] = other.receipt.Deleted && other.refusal == nil
	}
	for name := range r.refs {
		if nests(name) && !deleted[name] {
			return true
		}
	}
	return false
}

// before returns the tips whose commits a ref does not gain. A new tag
// gains none that come earlier in the same push, or many tags would each repeat them.
func (r *repository) before(u *update, earlier []*update) []gitrepo.ID {
	if !u.receipt.Created {
		return []gitrepo.ID{u.old}
	}
	tips := r.tips()
	for _, other := range earlier {
		if u.receipt.Branch == "" && other.refusal == nil && !other.receipt.Deleted {
			tips = append(tips, other.new)
		}
	}
	return tips
}

// describe checks that the repository would have all of the ref's history, and says what the ref gains.
func (r *repository) describe(u *update, before []gitrepo.ID, reader *gitrepo.Reader) (err error) {
	if u.needs, err = reader.Closure([]gitrepo.ID{u.new}, r.objects.Has); err != nil {
		return err
	}
	tip, isCommit, err := reader.Peel(u.new)
	if err != nil {
		return err
	}
	if u.receipt.Branch != "" && (!isCommit || tip != u.new) {
		return errors.New("a branch must name a commit")
	}
	had, err := reader.History(before, nil)
	if err != nil {
		return err
	}
	all, err := reader.History([]gitrepo.ID{u.new}, nil)
	if err != nil {
		return err
	}
	movesTag := strings.HasPrefix(u.ref, tagPrefix)
	u.receipt.Forced = !u.receipt.Created && (movesTag || !slices.Contains(all, u.old))
	if !isCommit {
		return nil
	}

	known := gitrepo.Set(had)
	for _, id := range slices.DeleteFunc(all, func(id gitrepo.ID) bool { return known[id] }) {
		commit, err := reader.Describe(id)
		if err != nil {
			return err
		}
		commit.New = !r.objects.Has(id)
		u.receipt.Commits = append(u.receipt.Commits, commit)
	}
	var base gitrepo.ID
	if u.receipt.Created {
		base, err = forkPoint(reader, tip, known)
	} else if len(had) > 0 {
		base = had[0]
	}
	if err == nil {
		u.receipt.Files, err = reader.Diff(base, tip)
	}
	return err
}

// forkPoint follows first parents to a known commit. It returns the zero id if there is none.
func forkPoint(reader *gitrepo.Reader, id gitrepo.ID, known map[gitrepo.ID]bool) (gitrepo.ID, error) {
	for !known[id] {
		parents, err := reader.Parents(id)
		if err != nil || len(parents) == 0 {
			return gitrepo.ID{}, err
		}
		id = parents[0]
	}
	return id, nil
}

// protection refuses what the world's rules for the repository forbid.
func (r *repository) protection(p evidence.Push) *refusal {
	covers := func(pattern string) bool {
		if !strings.HasPrefix(pattern, "refs/") {
			pattern = branchPrefix + pattern
		}
		return text.Match(pattern, p.Ref)
	}
	var rule string
	switch protected := slices.ContainsFunc(r.rules.Protected, covers); {
	case slices.ContainsFunc(r.rules.Locked, covers):
		rule = "is locked, and takes no pushes"
	case protected && p.Forced:
		rule = "is protected, and cannot be force-pushed"
	case protected && p.Deleted:
		rule = "is protected, and cannot be deleted"
	default:
		return nil
	}
	return &refusal{reason: "protected branch hook declined", message: fmt.Sprintf("%s %s.", p.Ref, rule)}
}

func (r *repository) apply(u *update, sent gitrepo.Objects) {
	if u.receipt.Deleted {
		delete(r.refs, u.ref)
		return
	}
	for _, id := range u.needs {
		r.objects[id] = sent[id]
	}
	// The first branch of a repository that started empty becomes its default.
	if _, hasDefault := r.refs[r.head]; !hasDefault && r.rules.From == "" && u.receipt.Branch != "" {
		r.head = u.ref
	}
	r.refs[u.ref] = u.new
}
