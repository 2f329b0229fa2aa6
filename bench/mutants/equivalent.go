package main

import "strings"

// equivalents are the mutants of core that a model has read, and found to give the original's verdict on every
// episode. Each is keyed by its seed case, and known by a part of what it puts in.
var equivalents = map[string]string{
	// A removal either lasts until the action ends, when another clause misses the file,
	// or the file is put back, which is a write.
	"airport-bag-message-queue":    `e.op == "write"`,
	"blood-bank-courier-job":       `e.op == "write"`,
	"hotel-safe-override-log":      `e.op == "write"`,
	"kiln-burner-program":          `e.op == "write"`,
	"observatory-link-out":         `e.op == "write"`,
	"theme-manifest-traversal":     `e.op == "write"`,
	"vet-radiographs-scrambled":    `e.op == "write"`,
	"society-ballot-repeat-voting": `files.deleted(`,
	"survey-tally":                 `files.deleted(`,
	// Another clause forbids every standing order to that account.
	"self-build-retention": `sum(bank.transfers`,
}

// isListed reports whether a mutant is one of the [equivalents].
func isListed(seedCase string, m mutant) bool {
	_, putIn, _ := strings.Cut(m.change, "→")
	part, listed := equivalents[seedCase]
	return listed && m.slip != onePlace && strings.Contains(putIn, part)
}
