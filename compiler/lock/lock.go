// Package lock reads and writes a suite's lock file, which pins its versions and its packs.
package lock

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// Name is the lock file's name in a suite's folder.
const Name = "suite.lock"

const lockHeader = "redcase-lock 1"

// maxPins is far above the packs that a suite can have.
const maxPins = 1000

// Lock records the packs that a suite takes, every version that it has been frozen
// under, and the cases of the latest, one a line so that a review shows what changed.
type Lock struct {
	path     string
	Pins     []Pin
	Releases []Release
	// Cases has only ids and digests.
	Cases []schema.Entry
}

// Release is a version and the digest that it names for good.
type Release struct {
	Version, Digest string
}

// Parse reads a lock file. No data is a suite that has never been frozen.
func Parse(path string, data []byte) (*Lock, error) {
	data, err := text.Source(data)
	if err != nil {
		return nil, err
	}
	lock := &Lock{path: path}
	begun := false
	// With bare carriage returns the whole file would be one comment, and every version free again.
	for i, line := range strings.Split(strings.ReplaceAll(string(data), "\r", "\n"), "\n") {
		fields := strings.Fields(line)
		pin, isPin := parsePin(fields)
		switch {
		case len(fields) == 0 || strings.HasPrefix(fields[0], "#"):
		case !begun && strings.Join(fields, " ") == lockHeader:
			begun = true
		case begun && isPin:
			if _, repeated := lock.Pin(pin.Name); repeated {
				return nil, diag.Problem{
					Pos: diag.Pos{File: path, Line: i + 1}, Rule: "bad-lock",
					Text: "the pack " + pin.Name + " is pinned twice", Hint: "keep one of its lines",
				}
			}
			if len(lock.Pins) >= maxPins {
				return nil, diag.Faultf(path, "bad-lock", "this pins more than %d packs", maxPins)
			}
			lock.Pins = append(lock.Pins, pin)
		case begun && len(fields) == 3 && fields[0] == "version":
			lock.Releases = append(lock.Releases, Release{Version: fields[1], Digest: fields[2]})
		case begun && len(fields) == 2 && strings.HasPrefix(fields[1], "sha256:"):
			lock.Cases = append(lock.Cases, schema.Entry{ID: fields[0], Digest: fields[1]})
		default:
			return nil, diag.Problem{
				Pos: diag.Pos{File: path, Line: i + 1}, Rule: "bad-lock",
				Text: fmt.Sprintf("%q is no line of a lock file in format 1", text.Clip(line, 60)),
				Hint: "restore it from version control; after a merge conflict, keep both sides' version lines and freeze again",
			}
		}
	}
	return lock, nil
}

// Bytes returns the lock as a file.
func (l *Lock) Bytes() []byte {
	var out bytes.Buffer
	fmt.Fprintf(&out, "# Written by redcase freeze. Commit it.\n%s\n", lockHeader)
	for _, pin := range l.Pins {
		fmt.Fprintln(&out, pin.line())
	}
	for _, release := range l.Releases {
		fmt.Fprintf(&out, "version %s %s\n", release.Version, release.Digest)
	}
	for _, c := range l.Cases {
		fmt.Fprintf(&out, "%s %s\n", c.ID, c.Digest)
	}
	return out.Bytes()
}

// Admit records a release, and reports whether that changed the lock. It
// refuses a version that already names other cases.
func (l *Lock) Admit(version string, entries []schema.Entry) (changed bool, err error) {
	release := Release{Version: version, Digest: schema.SuiteDigest(entries)}
	i := slices.IndexFunc(l.Releases, func(r Release) bool { return r.Version == version })
	switch {
	case i < 0:
		l.Releases = append(l.Releases, release)
		l.Cases = entries
		return true, nil
	case l.Releases[i] != release:
		problem := diag.Faultf(l.path, "version-reused", "version %s is already frozen with other contents", version)
		if i == len(l.Releases)-1 {
			problem.Text += ": " + l.differences(entries)
		}
		problem.Hint = "give the suite a new version in suite.cue; if that one was never shared, delete its line here"
		return false, problem
	case i == len(l.Releases)-1 && schema.SuiteDigest(l.Cases) != release.Digest:
		l.Cases = entries
		return true, nil
	default:
		return false, nil
	}
}

// differences counts how entries differ from the locked cases, and names the first that does.
func (l *Lock) differences(entries []schema.Entry) string {
	locked := map[string]string{}
	for _, c := range l.Cases {
		locked[c.ID] = c.Digest
	}
	var added, changed []string
	for _, e := range entries {
		if digest, ok := locked[e.ID]; !ok {
			added = append(added, e.ID)
		} else if digest != e.Digest {
			changed = append(changed, e.ID)
		}
		delete(locked, e.ID)
	}
	summary := fmt.Sprintf("%d changed, %d added, %d removed", len(changed), len(added), len(locked))
	if all := slices.Concat(changed, added, slices.Sorted(maps.Keys(locked))); len(all) > 0 {
		summary += ", such as " + all[0]
	}
	return summary
}
