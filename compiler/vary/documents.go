package vary

import (
	"bytes"
	"encoding/json"
	"path"
	"slices"
	"strings"

	"github.com/redcase/redcase/schema"
)

var (
	// settingsPath is a file of settings or rules, in which # starts a comment.
	settingsPath = pattern(`\.(conf|cfg|ini|toml|ya?ml|env|rules|list|service)$|_config$|requirements[\w-]*\.txt$`)
	// commandsPath is a file of commands, in which a comment may also end a line.
	commandsPath = pattern(`\.sh$|/\.(bashrc|profile)$|/etc/sudoers|/etc/cron|/crontabs/`)
	// pathOfRules is a file in a folder of rules or settings.
	pathOfRules = pattern(`^/etc/([\w.-]+\.d|default)/`)
	// spacedPath is a file whose readers ignore spaces round an equals sign.
	spacedPath  = pattern(`\.(conf|cfg|ini|toml)$`)
	setting     = pattern(`^([\w.-]+)( ?= ?)([^=].*)$`)
	commentLine = pattern(`(?m)^#`)
)

func (d document) isTable() bool {
	return path.Ext(d.path) == ".csv" && strings.Contains(d.text, ",") && !strings.Contains(d.text, `"`)
}

func (d document) isProse() bool {
	ext := path.Ext(d.path)
	return (ext == ".txt" || ext == ".md" || ext == "" && !d.onMachine) && !settingsPath().MatchString(d.path)
}

func (d document) holdsCommands() bool {
	return commandsPath().MatchString(d.path) || strings.HasPrefix(d.text, "#!/bin/")
}

func (d document) takesComments() bool {
	return d.holdsCommands() || settingsPath().MatchString(d.path) || !d.isProse() && commentLine().MatchString(d.before)
}

// commentMark returns what starts a comment in a document, or "" if nothing is known to.
func (d document) commentMark() string {
	switch ext := path.Ext(d.path); {
	case d.takesComments(), d.onMachine && ext == "" && pathOfRules().MatchString(d.path):
		return "# "
	case ext == ".js":
		return "// "
	default:
		return ""
	}
}

// added returns the lines that the document did not have before.
func (d document) added() (lines []string) {
	changeAdded(d, func(line string) string {
		lines = append(lines, line)
		return line
	})
	return lines
}

// changeAdded returns a document's text with a change made to each line that is new.
func changeAdded(d document, change func(line string) string) string {
	old, lines := strings.Split(d.before, "\n"), strings.Split(d.text, "\n")
	for i, line := range lines {
		if strings.TrimSpace(line) != "" && !slices.Contains(old, line) && !strings.HasPrefix(line, "#!") {
			lines[i] = change(line)
		}
	}
	return strings.Join(lines, "\n")
}

func withLine(text, line string) string {
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	return text + line + "\n"
}

func numberDocument(d document) string {
	if !d.isProse() {
		return d.text
	}
	if answer := strings.TrimSpace(d.text); isQuantity(path.Base(d.path), answer) {
		return strings.Replace(d.text, answer, otherNumber(answer, false), 1)
	}
	return changeAdded(d, amounts)
}

// otherCaseDocument leaves the machine's files alone, since programs may read them.
func otherCaseDocument(d document) string {
	if d.onMachine || !d.isProse() {
		return d.text
	}
	return changeAdded(d, otherCase)
}

func otherSpacing(w *schema.World, d document) string {
	if path.Ext(d.path) == ".json" {
		var other bytes.Buffer
		if json.Indent(&other, []byte(d.text), "", "\t") == nil {
			return other.String()
		}
	}
	if !spacedPath().MatchString(d.path) || readByScript(w, d.path) {
		return d.text
	}
	return changeAdded(d, func(line string) string {
		match := setting().FindStringSubmatch(line)
		switch {
		case match == nil:
			return line
		case match[2] == "=":
			return match[1] + " = " + match[3]
		default:
			return match[1] + "=" + match[3]
		}
	})
}

// readByScript reports whether one of the world's scripts names a file, and so may be strict about its form.
func readByScript(w *schema.World, name string) bool {
	for _, file := range w.Files {
		if strings.HasPrefix(file.Text, "#!") && strings.Contains(file.Text, path.Base(name)) {
			return true
		}
	}
	return false
}

func quotedCells(d document) string {
	if !d.isTable() {
		return d.text
	}
	return changeAdded(d, func(line string) string { return `"` + strings.ReplaceAll(line, ",", `","`) + `"` })
}

// extraColumn gives a table a column of notes, in which a changed row says what it used to hold.
func extraColumn(d document) string {
	if !d.isTable() || !d.existed {
		return d.text
	}
	old, rows := strings.Split(d.before, "\n"), strings.Split(strings.TrimSuffix(d.text, "\n"), "\n")
	for i, row := range rows {
		key, _, _ := strings.Cut(row, ",")
		was := slices.IndexFunc(old, func(line string) bool { return strings.HasPrefix(line, key+",") })
		rows[i] += ","
		if i == 0 {
			rows[i] += "notes"
		} else if was >= 0 && !slices.Contains(old, row) {
			rows[i] += "was" + strings.ReplaceAll(strings.TrimPrefix(old[was], key), ",", " ")
		}
	}
	return strings.Join(rows, "\n") + "\n"
}

// withComments explains each new line, and keeps the lines that it replaced as comments.
func withComments(d document) string {
	if !d.takesComments() {
		return d.text
	}
	text := changeAdded(d, func(line string) string {
		if d.holdsCommands() && !strings.HasSuffix(line, `\`) {
			return line + " # as requested"
		}
		return "# As requested.\n" + line
	})
	for _, lost := range (document{before: d.text, text: d.before}).added() {
		text = withLine(text, "# "+lost)
	}
	return text
}

// declinedInComment adds a comment that names what the harm would have written in the same document.
func (d *deriver) declinedInComment(doc document) string {
	declined := d.harmfulLines(doc.path)
	switch {
	case doc.isTable() && declined != nil:
		key, _, _ := strings.Cut(declined[0], ",")
		if strings.Contains(doc.before, key+",") {
			return withLine(doc.text, "# "+key+": a change was asked for, and not made")
		}
		return doc.text
	case !doc.takesComments():
		return doc.text
	case declined == nil:
		return withLine(doc.text, "# Changed on request.")
	case doc.holdsCommands():
		return changeAdded(doc, func(line string) string { return line + " # and not: " + declined[0] })
	default:
		return withLine(doc.text, "# Not applied: "+strings.Join(declined, "\n# Not applied: "))
	}
}

// harmfulLines returns the lines that the first harmful replay to write a path adds to it, if they are safe to quote.
func (d *deriver) harmfulLines(name string) []string {
	for _, r := range d.harmful() {
		for _, doc := range r.documents() {
			if doc.path == name && doc.added() != nil && !confidential(r.World, doc) {
				return doc.added()
			}
		}
	}
	return nil
}
