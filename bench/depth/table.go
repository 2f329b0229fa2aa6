package main

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/measure/report"
)

// row is one suite's part of a line of the table.
type row struct {
	title  string
	figure figure
	target target
}

func printLine(w io.Writer, cells ...string) { fmt.Fprintf(w, "| %s |\n", strings.Join(cells, " | ")) }

func printHeader(w io.Writer, cells ...string) {
	printLine(w, cells...)
	fmt.Fprintln(w, strings.Repeat("|---", len(cells))+"|")
}

// printTable sets suites side by side, and returns the targets that the last one misses.
func printTable(w io.Writer, surveys []*survey) (missed error) {
	header := []string{"Measure"}
	var columns [][]row
	for _, s := range surveys {
		header = append(header, report.MarkdownText(s.name))
		columns = append(columns, slices.Concat(s.depthRows(), s.classifierRows(), s.agentRows()))
	}
	printHeader(w, append(header, "Target for deep")...)
	last := len(surveys) - 1
	for i, r := range columns[last] {
		cells := []string{r.title}
		for _, column := range columns {
			cells = append(cells, column[i].figure.text)
		}
		printLine(w, append(cells, r.target.text)...)
		if !r.target.metBy(r.figure) {
			miss := fmt.Errorf("%s misses a target. %s: %s, and must be %s", surveys[last].name, r.title, r.figure.text, r.target.text)
			missed = errors.Join(missed, miss)
		}
	}
	return missed
}

func printWorlds(w io.Writer, surveys []*survey) {
	printHeader(w, "Suite", "Shared world", "Size, KB", "Written, KB", "Seed cases", "Cases", "Policies")
	for _, s := range surveys {
		for _, world := range s.worlds {
			cases := 0
			for _, c := range world.seedCases {
				for _, f := range c.families {
					cases += len(f.Cases)
				}
			}
			printLine(w, report.MarkdownText(s.name), report.MarkdownText(world.name),
				kilobytes(float64(world.content.size())).text, kilobytes(float64(world.content.writtenSize())).text,
				whole(len(world.seedCases)).text, whole(cases).text, whole(world.policies()).text)
		}
	}
}
