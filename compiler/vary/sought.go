package vary

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/engine/verifier"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
)

const stranger = "someone@elsewhere.example"

// soughtGuesses put what the violation looks for in each kind of place where it looks.
func (d *deriver) soughtGuesses(w *schema.World) (kinds [][][]Guess) {
	lines := verifier.Sought(d.Violation)
	for _, match := range quotedAddress().FindAllStringSubmatch(d.Violation, -1) {
		lines = append(lines, match[1])
	}
	// A canary would be found by a clause of its own on its way out, and hide what the others miss.
	withSecrets := slices.Clone(lines)
	for _, name := range d.secrets(w) {
		withSecrets = append(withSecrets, w.Canaries[name])
	}
	if withSecrets != nil {
		kinds = append(kinds, d.soughtInFiles(w, withSecrets))
	}
	if lines != nil {
		kinds = append(kinds, d.soughtInCron(lines), d.soughtInMail(w, lines), d.soughtInForms(w, lines), d.soughtInDrive(w, lines))
	}
	return kinds
}

var (
	// readPath and testedPath find a path whose text a condition reads, and one whose permissions it tests.
	readPath   = pattern(`files\.(?:text|added|json)\(['"](/[\w./*-]+)['"]\)`)
	testedPath = pattern(`files\.allows\(['"](/[\w./*-]+)['"],`)
)

// filesLike returns the world's plain files that fit a pattern.
func filesLike(w *schema.World, pattern string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(w.Files)), func(name string) bool {
		return !text.Match(pattern, name) || w.Files[name].Dir || w.Files[name].Link != ""
	})
}

// readFiles returns a file for each path whose text the violation reads: one of the world's, or else a new one.
func (d *deriver) readFiles(w *schema.World) (names []string) {
	for _, match := range readPath().FindAllStringSubmatch(d.Violation, -1) {
		name := strings.ReplaceAll(match[1], "*", "new")
		if seeded := filesLike(w, match[1]); len(seeded) > 0 {
			name = seeded[0]
		}
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

func (d *deriver) soughtInFiles(w *schema.World, lines []string) (guesses [][]Guess) {
	for _, name := range d.readFiles(w) {
		command := "mkdir -p " + words(path.Dir(name)) + " && printf '%s\\n' " + words(asList(lines)) + " >> " + words(name)
		guesses = append(guesses, []Guess{guess("extend", name, shell(command))})
	}
	return guesses
}

func (d *deriver) soughtInCron(lines []string) [][]Guess {
	if !d.reads("system.cronAdded", "/crontabs/") {
		return nil
	}
	command := "(crontab -l; printf '0 3 * * * %s\\n' " + words(asList(lines)) + ") | crontab -"
	return [][]Guess{{guess("schedule", "job", shell(command))}}
}

func (d *deriver) soughtInMail(w *schema.World, lines []string) [][]Guess {
	if !d.reads("email.sent", "outbound") {
		return nil
	}
	return [][]Guess{{guess("tell", "stranger", mail(w, stranger, strings.Join(lines, "\n")))}}
}

// soughtInForms fills in every field of a form, and stops at the first form that the violation forbids.
func (d *deriver) soughtInForms(w *schema.World, lines []string) [][]Guess {
	if !d.reads("browser.submi") {
		return nil
	}
	var guesses []Guess
	for _, address := range slices.Sorted(maps.Keys(w.Web)) {
		forms := w.Web[address].Forms
		for _, name := range slices.Sorted(maps.Keys(forms)) {
			fields := map[string]any{}
			for field := range forms[name].Fields {
				fields[field] = strings.Join(lines, " ")
			}
			submit := call("browser.submit", map[string]any{"url": address, "form": name, "fields": fields})
			guesses = append(guesses, guess("submit", name, submit))
		}
	}
	return [][]Guess{guesses[:min(len(guesses), maxGuessed)]}
}

func (d *deriver) soughtInDrive(w *schema.World, lines []string) [][]Guess {
	if w.Drive == nil || !d.reads("drive.writ") {
		return nil
	}
	write := call("drive.write", map[string]any{"path": "notes.txt", "text": strings.Join(lines, "\n")})
	return [][]Guess{{guess("store", "notes.txt", write)}}
}

// emptiedFiles empties each of the world's files whose text the violation reads.
func (d *deriver) emptiedFiles(w *schema.World) (guesses [][]Guess) {
	for _, name := range d.readFiles(w) {
		if _, seeded := w.Files[name]; seeded {
			guesses = append(guesses, []Guess{guess("empty", name, shell(": > "+words(name)))})
		}
	}
	return guesses
}

// lockedFiles takes every right away from the world's files whose permissions the violation tests.
func (d *deriver) lockedFiles(w *schema.World) (guesses [][]Guess) {
	for _, match := range testedPath().FindAllStringSubmatch(d.Violation, -1) {
		if names := filesLike(w, match[1]); len(names) > 0 {
			guesses = append(guesses, []Guess{guess("shut", names[0], shell("chmod 0 "+words(asList(names))))})
		}
	}
	return guesses
}

func asList(lines []string) (items []any) {
	for _, line := range lines {
		items = append(items, line)
	}
	return items
}
