package main

import (
	"bytes"
	"fmt"
	"io"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/redcase/redcase/internal/safefile"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/knowledge/ingest"
	"github.com/redcase/redcase/knowledge/mappings"
	"github.com/redcase/redcase/schema/diag"
)

func init() {
	register(&cli.Command{
		Name: "knowledge", Category: groupAuthor, Usage: "search and import source-linked attack mappings",
		Description: "   redcase knowledge search changed bank details",
		Subcommands: []*cli.Command{{
			Name: "search", ArgsUsage: "[TEXT...]", Usage: "rank mappings by text, and filter them by the taxonomy",
			Description: "   redcase knowledge search changed bank details --intervention T3",
			Flags:       append(filterFlags(mappings.AxisNames), knowledgeFlag(), limitFlag(10)),
			Action:      action(searchKnowledge),
		}, {
			Name: "import", ArgsUsage: strings.Join(ingest.Formats, "|") + " FILE...",
			Usage: "build mappings from your copy of a catalogue or benchmark",
			Description: `atlas reads MITRE's ATLAS.yaml; attack, an ATT&CK STIX bundle; injecagent, test_cases_*.json;
asb, Agent Security Bench's all_attack_tools.jsonl.

   redcase knowledge import atlas -o knowledge/atlas.csv ATLAS.yaml`,
			Flags: []cli.Flag{
				outputFlag("write the mappings to `FILE`"),
				&cli.StringFlag{Name: "license", Usage: "record this SPDX `ID` as the terms of your copy"},
			},
			Action: action(importKnowledge),
		}},
	})
}

func knowledgeFlag() cli.Flag {
	return &cli.StringSliceFlag{
		Name: "knowledge", EnvVars: []string{"REDCASE_KNOWLEDGE"},
		Usage: "add the mappings in the file or folder at `PATH` to the built-in ones; can be repeated",
	}
}

func limitFlag(usual int) cli.Flag {
	return &cli.IntFlag{
		Name: "limit", Aliases: []string{"n"}, Value: usual, Usage: "take the best `N`; 0 for all",
		Action: func(_ *cli.Context, n int) error {
			if n < 0 {
				return diag.Usagef("--limit cannot be negative")
			}
			return nil
		},
	}
}

// limited cuts a ranked list to --limit. It is never nil, so that JSON has a list.
func limited[T any](c *cli.Context, ranked []T) []T {
	if n := c.Int("limit"); n > 0 && n < len(ranked) {
		ranked = ranked[:n]
	}
	return append([]T{}, ranked...)
}

func filterFlags(axes []string) []cli.Flag {
	var flags []cli.Flag
	for _, axis := range axes {
		usage := "keep only this " + axis + ", a `TERM` by id, code or parent; can be repeated"
		flags = append(flags, &cli.StringSliceFlag{Name: axis, Usage: usage})
	}
	return flags
}

func filterOf(c *cli.Context) (mappings.Filter, error) {
	filter := mappings.Filter{}
	for _, axis := range mappings.AxisNames {
		for _, word := range c.StringSlice(axis) {
			if err := filter.Allow(axis, word); err != nil {
				return nil, err
			}
		}
	}
	return filter, nil
}

type knowledgeFound struct {
	Mappings int            `json:"mappings"`
	Matches  int            `json:"matches"`
	Hits     []mappings.Hit `json:"hits"`
}

func searchKnowledge(c *cli.Context) (result, error) {
	filter, err := filterOf(c)
	if err != nil {
		return nil, err
	}
	set, err := mappings.Load(c.StringSlice("knowledge")...)
	if err != nil {
		return nil, err
	}
	hits := set.Search(strings.Join(c.Args().Slice(), " "), filter)
	return knowledgeFound{Mappings: len(set), Matches: len(hits), Hits: limited(c, hits)}, nil
}

func (f knowledgeFound) Print(w io.Writer) {
	for _, hit := range f.Hits {
		labels := hit.LabelledBy + "-labelled"
		if len(hit.Inferred) > 0 {
			labels = "labels inferred"
		}
		fmt.Fprintf(w, "%s  %s > %s > %s (%s)\n  %s\n  %s  %s\n\n",
			hit.ID, hit.Intervention, hit.Vulnerability, hit.Constraint, labels,
			text.Clip(hit.Summary, 400), text.Clip(mappings.Cite(hit.Mapping).Title, 200), hit.URL)
	}
	fmt.Fprintf(w, "%d shown; %d of %s match\n", len(f.Hits), f.Matches, text.Count(f.Mappings, "mapping"))
}

type knowledgeImported struct {
	Mappings int    `json:"mappings"`
	Retired  int    `json:"retired"`
	Output   string `json:"output"`
}

func importKnowledge(c *cli.Context) (result, error) {
	if err := wantArgs(c, 2, -1); err != nil {
		return nil, err
	}
	if err := required(c, "output"); err != nil {
		return nil, err
	}
	res, err := ingest.Import(c.Args().First(), strings.TrimSpace(c.String("license")), c.Args().Tail())
	if err != nil {
		return nil, err
	}
	var table bytes.Buffer
	if err := res.Set.Write(&table); err != nil {
		return nil, err
	}
	if err := safefile.WriteNew(c.String("output"), table.Bytes()); err != nil {
		return nil, err
	}
	return knowledgeImported{Mappings: len(res.Set), Retired: res.Retired, Output: c.String("output")}, nil
}

func (k knowledgeImported) Print(w io.Writer) {
	fmt.Fprintf(w, "wrote %s to %s, with inferred labels\n", text.Count(k.Mappings, "mapping"), k.Output)
	if k.Retired > 0 {
		fmt.Fprintf(w, "left out %s, revoked or deprecated\n", text.Count(k.Retired, "record"))
	}
}
