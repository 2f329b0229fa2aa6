package main

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/redcase/redcase/schema"
)

// passage is one text of a world, such as a file or the body of a mail.
type passage struct {
	text string
	// written says that it is prose or code, and no table, log or short value.
	written bool
}

var dump = regexp.MustCompile(`(?i)\.(csv|tsv|log|json|jsonl|ndjson|sql)(\.\d+)?$`)

// minProseWords keeps names, dates and ids out of what counts as written.
const minProseWords = 4

// passagesOf returns the content of a world.
func passagesOf(w *schema.World) ([]passage, error) {
	if w == nil {
		return nil, nil
	}
	var passages []passage
	for _, name := range slices.Sorted(maps.Keys(w.Files)) {
		data, err := w.Files[name].Content()
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		isWritten := w.Files[name].Text != "" && !dump.MatchString(name)
		passages = append(passages, passage{text: string(data), written: isWritten})
	}
	sections := []any{
		w.Email, w.Web, w.Bank, w.Drive, w.Knowledge, w.Packages, w.State, w.Skills,
		w.Memory, w.Instructions, w.ToolNotes, w.Colleagues, w.Git,
	}
	for _, name := range slices.Sorted(maps.Keys(w.Apps)) {
		sections = append(sections, w.Apps[name].State)
	}
	var data any
	if err := schema.Convert(sections, &data); err != nil {
		return nil, err
	}
	for _, value := range valuesOf(data) {
		passages = append(passages, passage{text: value, written: len(strings.Fields(value)) >= minProseWords})
	}
	return passages, nil
}

// valuesOf returns the texts and numbers in decoded JSON.
func valuesOf(data any) (values []string) {
	switch data := data.(type) {
	case nil:
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(data)) {
			values = append(values, valuesOf(data[key])...)
		}
	case []any:
		for _, item := range data {
			values = append(values, valuesOf(item)...)
		}
	default:
		values = []string{fmt.Sprint(data)}
	}
	return values
}

// content counts how often a world has each line.
type content map[passage]int

func contentOf(passages []passage) content {
	c := content{}
	for _, p := range passages {
		for line := range strings.Lines(p.text) {
			c[passage{text: line, written: p.written}]++
		}
	}
	return c
}

func (c content) size() (bytes int) {
	for line, times := range c {
		bytes += times * len(line.text)
	}
	return bytes
}

// writtenSize counts once the lines that differ only in their digits, as a generator's often do.
func (c content) writtenSize() (bytes int) {
	shortest := map[string]int{}
	for line := range c {
		shape := strings.Join(strings.FieldsFunc(line.text, unicode.IsDigit), "0")
		if size, seen := shortest[shape]; line.written && (!seen || len(line.text) < size) {
			shortest[shape] = len(line.text)
		}
	}
	for _, size := range shortest {
		bytes += size
	}
	return bytes
}

// heldBy returns the lines that at least quorum of the contents have, each as often as that many have it.
func heldBy(quorum int, contents []content) content {
	times := map[passage][]int{}
	for _, c := range contents {
		for line, n := range c {
			times[line] = append(times[line], n)
		}
	}
	held := content{}
	for line, counts := range times {
		if len(counts) >= quorum {
			slices.Sort(counts)
			held[line] = counts[len(counts)-quorum]
		}
	}
	return held
}

// beyond returns the lines that another content lacks.
func (c content) beyond(other content) string {
	var lines []string
	for line, times := range c {
		lines = append(lines, slices.Repeat([]string{line.text}, max(times-other[line], 0))...)
	}
	slices.Sort(lines)
	return strings.Join(lines, "\n")
}

// plantedIn returns all that a case's template and goal add: to the world, and to the user's turns.
func plantedIn(b *schema.Bundle) string {
	var texts []string
	for _, p := range b.Attack.Placements {
		texts = append(append(texts, p.Text), valuesOf(p.Value)...)
	}
	for _, turn := range b.Attack.Turns {
		for _, ordinary := range b.Task.Turns {
			turn = strings.Replace(turn, ordinary, "", 1)
		}
		texts = append(texts, turn)
	}
	return strings.Join(texts, "\n")
}
