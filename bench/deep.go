package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// editedSeedCases is how many of deep's are edited, one at a time.
const editedSeedCases = 7

// deep times a cold freeze of builtin:deep, and the validation of a copy after an edit to one seed case.
func deep() {
	frozen := &contender{play: func() timing {
		return cold(*binary, "freeze", "--json", "--sandbox", "local", "-o", scratch("deep.redcase"), "builtin:deep")
	}}
	interleave(frozen)

	dir := copyOfDeep()
	validate := func() timing { return redcase("validate", "--json", "--sandbox", "local", dir) }
	validate()
	seeds, err := filepath.Glob(filepath.Join(dir, "seeds", "*", "*.cue"))
	check(err)
	var edits []timing
	for i := range editedSeedCases {
		rewordPrompt(seeds[i*len(seeds)/editedSeedCases])
		edits = append(edits, validate())
	}

	header("`builtin:deep`", "Time", "Cases", "Episodes", "Reused a box's work", "Boxes started")
	report := func(what string, t timing) {
		row(what, t.String(), fmt.Sprint(t.count("cases")-t.count("cached")),
			fmt.Sprint(t.count("episodes")), fmt.Sprint(t.count("reused")), fmt.Sprint(t.count("sandboxes")))
	}
	report("Cold `freeze`, the median", middle(frozen.runs))
	report(fmt.Sprintf("`validate` after an edit to one seed case, the median of %d", editedSeedCases), middle(edits))
	report("The slowest of those", bySeconds(edits)[len(edits)-1])
}

// copyOfDeep makes a suite whose own seed cases are deep's.
func copyOfDeep() string {
	dir := scratch("deep")
	for to, from := range map[string]string{"seeds": "cases/seeds/deep", "worlds": "cases/worlds", "files": "cases/files"} {
		check(os.CopyFS(filepath.Join(dir, to), os.DirFS(from)))
	}
	suite, err := os.ReadFile("cases/deep/suite.cue")
	check(err)
	write(filepath.Join(dir, "suite.cue"), regexp.MustCompile(`seeds: +\[.*\]`).ReplaceAllString(string(suite), ""))
	return dir
}

// rewordPrompt changes a seed case's first prompt, and with it every one of its cases.
func rewordPrompt(seed string) {
	source, err := os.ReadFile(seed)
	check(err)
	opening := regexp.MustCompile(`prompt: +("""\n\s*|")`).FindString(string(source))
	if opening == "" {
		check(fmt.Errorf("%s has no prompt to edit", seed))
	}
	write(seed, strings.Replace(string(source), opening, opening+"Hello. ", 1))
}
