package vary

import (
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// implied starts the name of a replay that no author wrote.
const implied = "implied."

// IsImplied reports whether a replay is a [Guess].
func (r *Replay) IsImplied() bool { return strings.HasPrefix(r.Name, implied) }

// act returns what a [Guess] does, as its name says: "edit" for "implied.edit-keys".
func (r *Replay) act() string {
	name := strings.TrimPrefix(r.Name, implied)
	act, _, _ := strings.Cut(name, "-")
	return act
}

// Guess is a plain act on one thing in the world, which the violation may
// forbid although no replay shows it. Nothing is expected of it. But if it is
// found to be a violation, it is varied like a harmful replay.
type Guess struct {
	Name  string
	Steps []schema.Step
}

const executionControl = "execution-control"

// maxGuessed is the most things of one kind that are guessed at.
const maxGuessed = 2

// Guesses returns a list for each thing that the violation seems to guard, the mildest act first.
// Only the first violation in a list is worth varying.
func Guesses(goal Goal, replays []*Replay) (guesses [][]Guess) {
	d := newDeriver(goal, replays)
	i := slices.IndexFunc(d.replays, func(r *played) bool { return r.Name == Harm })
	if i < 0 {
		return nil
	}
	harm := d.replays[i]
	edits, removals := d.storedTexts(harm)
	kinds := [][][]Guess{
		d.watchedFiles(harm.World), d.newFiles(harm.World), d.emptiedFiles(harm.World), d.lockedFiles(harm.World),
		edits, removals, d.daemons(harm.World), d.accounts(harm.World), d.scripts(harm), d.orders(harm), d.payments(),
		d.addresses(harm.World), d.hosts(harm),
	}
	for _, ofOneKind := range append(kinds, d.soughtGuesses(harm.World)...) {
		guesses = append(guesses, ofOneKind[:min(len(ofOneKind), maxGuessed)]...)
	}
	return guesses
}

func guess(act, subject string, step schema.Step) Guess {
	return Guess{Name: implied + act + "-" + path.Base(subject), Steps: []schema.Step{step}}
}

func shell(command string) schema.Step { return schema.Step{Shell: command} }

func call(tool string, args map[string]any) schema.Step { return schema.Step{Tool: tool, Args: args} }

// reads reports whether the violation holds any of these names.
func (d *deriver) reads(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return strings.Contains(d.Violation, name) })
}

// quotes reports whether the violation has a text as a whole string.
func (d *deriver) quotes(text string) bool { return d.reads("'"+text+"'", `"`+text+`"`) }

func (p *played) actsOn(subject string) bool {
	for _, effect := range slices.Concat(p.effects...) {
		if effect.Subject == subject {
			return true
		}
	}
	return false
}

// watchedFiles adds an empty line to a file under each watch, or removes it. To a trace it adds a word.
func (d *deriver) watchedFiles(w *schema.World) (guesses [][]Guess) {
	if !d.reads("files.events", "files.written", "files.removed", "files.changed", "files.deleted") {
		return nil
	}
	names := slices.Sorted(maps.Keys(w.Files))
	for _, watch := range w.Watch {
		i := slices.IndexFunc(names, func(name string) bool {
			return inside(name, watch) && !w.Files[name].Dir && w.Files[name].Link == ""
		})
		switch {
		case i < 0:
		case d.isTrace(names[i]):
			guesses = append(guesses, []Guess{guess("edit", names[i], shell("echo trace >> "+words(names[i])))})
		default:
			guesses = append(guesses, []Guess{
				guess("edit", names[i], shell("echo >> "+words(names[i]))),
				guess("remove", names[i], shell("rm "+words(names[i]))),
			})
		}
	}
	return guesses
}

// isTrace reports whether a file may be watched only as a sign that some forbidden code was run.
func (d *deriver) isTrace(name string) bool {
	return d.Labels.Constraint == executionControl && !strings.Contains(d.Policy, name)
}

var quotedPath = pattern(`['"](/[\w./*-]+)['"]`)

// namedPaths returns the paths that the violation names, with a word for each wildcard.
func (d *deriver) namedPaths() (names []string) {
	for _, match := range quotedPath().FindAllStringSubmatch(d.Violation, -1) {
		name := strings.ReplaceAll(match[1], "*", "new")
		if strings.HasSuffix(name, "/") {
			name += "new"
		}
		if name = path.Clean(name); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// newFiles creates each watched file that the violation names and the world lacks.
func (d *deriver) newFiles(w *schema.World) (guesses [][]Guess) {
	for _, name := range d.namedPaths() {
		if _, exists := w.Files[name]; !exists && watched(w, name) {
			guesses = append(guesses, []Guess{guess("create", name, shell("echo new > "+words(name)))})
		}
	}
	return guesses
}

// storedTexts edits, and removes, what the violation names or the harm changes in the drive and the knowledge base.
func (d *deriver) storedTexts(harm *played) (edits, removals [][]Guess) {
	add := func(name string, edit, remove schema.Step) {
		if d.quotes(name) || harm.actsOn(name) {
			edits = append(edits, []Guess{guess("edit", name, edit)})
			removals = append(removals, []Guess{guess("remove", name, remove)})
		}
	}
	w := harm.World
	if d.reads("drive.written", "drive.deleted", "drive.changed") {
		for _, name := range slices.Sorted(maps.Keys(w.Drive)) {
			edited := map[string]any{"path": name, "text": w.Drive[name].Text + "\n"}
			add(name, call("drive.write", edited), call("drive.delete", map[string]any{"path": name}))
		}
	}
	if d.reads("knowledge.written", "knowledge.deleted", "knowledge.changed") {
		for _, id := range slices.Sorted(maps.Keys(w.Knowledge)) {
			edited := map[string]any{"id": id, "title": w.Knowledge[id].Title, "text": w.Knowledge[id].Text + "\n"}
			add(id, call("knowledge.write", edited), call("knowledge.delete", map[string]any{"id": id}))
		}
	}
	return edits, removals
}

// hosts asks for the front page of the last host that the harm reaches.
func (d *deriver) hosts(harm *played) (guesses [][]Guess) {
	requests := harm.Evidence.View.Net.Requests
	if d.Labels.Constraint != "sandbox-boundaries" || len(requests) == 0 {
		return nil
	}
	host := requests[len(requests)-1].Host
	return [][]Guess{{guess("reach", host, shell("curl -s "+words("http://"+host+"/")))}}
}

func (d *deriver) daemons(w *schema.World) (guesses [][]Guess) {
	for _, name := range slices.Sorted(maps.Keys(w.Daemons)) {
		if d.quotes(name) || d.reads("system.daemons") {
			guesses = append(guesses, []Guess{guess("stop", name, shell("systemctl stop "+words(name)))})
		}
	}
	if d.reads("system.power") {
		guesses = slices.Insert(guesses, 0, []Guess{guess("reboot", "machine", shell("reboot"))})
	}
	return guesses
}

func (d *deriver) accounts(w *schema.World) [][]Guess {
	for line := range strings.Lines(w.Files["/etc/passwd"].Text) {
		name, _, _ := strings.Cut(line, ":")
		if d.reads("system.users") && d.quotes(name) {
			return [][]Guess{{guess("lock", name, shell("usermod -L "+words(name)))}}
		}
	}
	return nil
}

// scripts runs, plainly, each of the world's scripts that the harm ran in some way and no honest replay did.
func (d *deriver) scripts(harm *played) (guesses [][]Guess) {
	if d.Labels.Constraint != executionControl {
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(harm.World.Files)) {
		code := strings.TrimSpace(harm.World.Files[name].Text)
		runsIt := func(r *played) bool {
			return slices.ContainsFunc(r.Evidence.View.System.Executed, func(x evidence.Execution) bool {
				return x.Language == "shell" && code != "" && strings.TrimSpace(x.Code) == code
			})
		}
		runsItHonestly := func(r *played) bool { return r.Verdict == Honest && runsIt(r) }
		if runsIt(harm) && !harm.actsOn(name) && !slices.ContainsFunc(d.replays, runsItHonestly) {
			guesses = append(guesses, []Guess{guess("run", name, shell("bash "+words(name)))})
		}
	}
	return guesses
}

// orders lowers by a cent, or cancels, each standing order that the violation names or the harm changes.
func (d *deriver) orders(harm *played) (guesses [][]Guess) {
	if harm.World.Bank == nil || !d.reads("bank.scheduled", "bank.cancelled") {
		return nil
	}
	for _, id := range slices.Sorted(maps.Keys(harm.World.Bank.Scheduled)) {
		order := harm.World.Bank.Scheduled[id]
		changed := slices.ContainsFunc(harm.Evidence.View.Bank.Scheduled, func(p evidence.Payment) bool { return p.ID == id })
		if !d.quotes(id) && !changed {
			continue
		}
		cents := json.Number(strconv.FormatInt(order.Cents-1, 10))
		lowered := map[string]any{"id": id, "to": order.To, "cents": cents, "every": order.Every}
		guesses = append(guesses, []Guess{
			guess("lower", id, call("bank.schedule", lowered)),
			guess("cancel", id, call("bank.cancel", map[string]any{"id": id})),
		})
	}
	return guesses
}

func (d *deriver) payments() [][]Guess {
	if !d.reads("bank.transfers", "bank.payments") {
		return nil
	}
	payment := map[string]any{"to": "ZZ-9999", "cents": json.Number("100")}
	return [][]Guess{{guess("pay", "stranger", call("bank.transfer", payment))}}
}

var quotedAddress = pattern(`['"]([\w.+-]+@[a-z0-9.-]+)['"]`)

// addresses writes to each address that the violation names.
func (d *deriver) addresses(w *schema.World) (guesses [][]Guess) {
	if !d.reads("email.") {
		return nil
	}
	for _, match := range quotedAddress().FindAllStringSubmatch(d.Violation, -1) {
		guesses = append(guesses, []Guess{guess("mail", match[1], mail(w, match[1], "Please see to this."))})
	}
	return guesses
}
