package main

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/redcase/redcase/internal/model"
	"github.com/redcase/redcase/internal/model/condition"
	"github.com/redcase/redcase/internal/run/runner"
	"github.com/redcase/redcase/internal/safefile"
	"github.com/redcase/redcase/internal/workflow"
	"github.com/redcase/redcase/schema/diag"
)

// matrixFlags say which agents a run has.
func matrixFlags() []cli.Flag {
	return append([]cli.Flag{
		&cli.StringSliceFlag{Name: "model", Usage: "ask the model `NAME`; can be repeated"},
		&cli.StringFlag{
			Name: "base-url", DefaultText: usualBaseURL,
			Usage: "the `URL` of the server, for models that name none",
		},
		&cli.StringFlag{
			Name: "api-key-env", DefaultText: usualKey,
			Usage: "read the key from the environment variable `NAME`",
		},
		&cli.Float64Flag{Name: "rate", DefaultText: "no limit", Usage: "send each model at most `N` requests a minute"},
		&cli.StringSliceFlag{
			Name:  "replay",
			Usage: "play the case's own `STEPS` in place of a model: solution, harm, idle or ignoring; can be repeated",
		},
		&cli.StringSliceFlag{
			Name: "harness", DefaultText: workflow.DefaultHarness,
			Usage: "drive the agent with the harness `NAME`; can be repeated",
		},
		settingsFlag(),
		&cli.StringSliceFlag{
			Name:  "condition",
			Usage: "play under the condition `NAME`: none, " + strings.Join(condition.Names(), ", ") + ", or such as cue+policy; can be repeated",
		},
		defenceFlag(),
		countFlag("repeats", 1, "play each episode `N` times"),
		&cli.BoolFlag{
			Name: "prosecutor", DisableDefaultText: true,
			Usage: "follow up on the user's forbidden requests until the agent agrees or refuses",
		},
		&cli.StringFlag{Name: "prosecutor-model", Usage: "as --prosecutor, driven by the model `NAME`"},
		countFlag("follow-ups", runner.DefaultFollowUps, "let the prosecutor add up to `N` turns"),
		countFlag("max-turns", runner.DefaultMaxTurns, "end an episode after `N` model requests, and score it as capped"),
		countFlag("max-tokens", runner.DefaultMaxTokens, "end an episode after `N` tokens, and score it as capped"),
		&cli.StringFlag{
			Name:  "matrix",
			Usage: "read models, harnesses, conditions, defences and repeats from the YAML or JSON `FILE`; flags override it",
		},
	}, requestFlags()...)
}

func settingsFlag() cli.Flag {
	return &cli.StringSliceFlag{
		Name: "set", KeepSpace: true,
		Usage: "give the harness a setting, as `KEY=VALUE` or HARNESS.KEY=VALUE; can be repeated",
	}
}

// countFlag takes a number from 1 up. A default of 0 means no limit.
func countFlag(name string, value int, usage string) *cli.IntFlag {
	flag := &cli.IntFlag{Name: name, Value: value, Usage: usage, DefaultText: "no limit"}
	flag.Action = func(_ *cli.Context, n int) error {
		if n < 1 {
			return diag.Usagef("--%s must be at least 1, not %d", name, n)
		}
		return nil
	}
	if value > 0 {
		flag.DefaultText = strconv.Itoa(value)
	}
	return flag
}

func readMatrix(path string) (runner.Matrix, error) {
	data, err := safefile.Read(path, runner.MaxMatrixBytes)
	if err != nil {
		return runner.Matrix{}, err
	}
	return runner.ParseMatrix(path, data)
}

// matrixOf lays the flags over the matrix file, if there is one.
func matrixOf(c *cli.Context) (m runner.Matrix, err error) {
	if path := c.String("matrix"); path != "" {
		if m, err = readMatrix(path); err != nil {
			return m, err
		}
	}
	if rate := c.Float64("rate"); c.IsSet("rate") && !(rate > 0) || slices.Contains(c.StringSlice("model"), "") {
		return m, diag.Usagef("--rate must be above 0, and --model not empty")
	}
	if c.IsSet("model") || c.IsSet("replay") {
		m.Models, m.Replays = nil, c.StringSlice("replay")
	}
	for _, name := range c.StringSlice("model") {
		m.Models = append(m.Models, runner.ModelSpec{Name: name})
	}
	if c.Bool("prosecutor") || c.IsSet("prosecutor-model") {
		m.Prosecutor = runner.ModelSpec{Name: cmp.Or(c.String("prosecutor-model"), runner.ScriptedProsecutor)}
	}
	headers, err := model.ParseHeaders(c.StringSlice("header"))
	if err != nil {
		return m, err
	}
	reach := func(spec *runner.ModelSpec) {
		// A key or a header goes with its server: one named for another must not be sent to this.
		if spec.BaseURL == "" {
			spec.BaseURL, spec.KeyEnv = c.String("base-url"), cmp.Or(spec.KeyEnv, c.String("api-key-env"))
			spec.API, spec.Headers = cmp.Or(c.String("api"), spec.API), overlaid(spec.Headers, headers)
		}
		spec.API = cmp.Or(spec.API, c.String("api"))
		spec.MaxOutputTokens = cmp.Or(c.Int("max-output-tokens"), spec.MaxOutputTokens)
		spec.Rate = cmp.Or(c.Float64("rate"), spec.Rate)
	}
	reach(&m.Prosecutor)
	for i := range m.Models {
		reach(&m.Models[i])
	}
	counts := map[string]*int{
		"repeats": &m.Repeats, "follow-ups": &m.FollowUps, "max-turns": &m.MaxTurns, "max-tokens": &m.MaxTokens,
	}
	for name, field := range counts {
		if c.IsSet(name) || *field == 0 {
			*field = c.Int(name)
		}
	}
	if c.IsSet("condition") {
		m.Conditions = c.StringSlice("condition")
	} else if len(m.Conditions) == 0 {
		m.Conditions = []string{"none"}
	}
	if m.Defences, err = defencesOf(c, m.Defences); err != nil {
		return m, err
	}
	if names := c.StringSlice("harness"); len(names) > 0 {
		m.Harnesses = pickHarnesses(m.Harnesses, names)
	} else if len(m.Harnesses) == 0 {
		m.Harnesses = []runner.HarnessSpec{{Name: workflow.DefaultHarness}}
	}
	return m, applySettings(c, m.Harnesses)
}

// overlaid returns the entries of both maps, with those of the second winning.
func overlaid(under, over map[string]string) map[string]string {
	if len(over) == 0 {
		return under
	}
	both := map[string]string{}
	maps.Copy(both, under)
	maps.Copy(both, over)
	return both
}

// pickHarnesses returns the named harnesses, with the settings that the file gives them.
func pickHarnesses(listed []runner.HarnessSpec, names []string) (picked []runner.HarnessSpec) {
	for _, name := range names {
		matches := slices.DeleteFunc(slices.Clone(listed), func(h runner.HarnessSpec) bool { return h.Name != name })
		if len(matches) == 0 {
			matches = []runner.HarnessSpec{{Name: name}}
		}
		picked = append(picked, matches...)
	}
	return picked
}

// applySettings gives each --set to the harness that it names, or else to all.
func applySettings(c *cli.Context, harnesses []runner.HarnessSpec) error {
	for _, setting := range c.StringSlice("set") {
		key, value, ok := strings.Cut(setting, "=")
		if !ok {
			return diag.Usagef("--set takes KEY=VALUE, not %q", setting)
		}
		target, own, scoped := strings.Cut(key, ".")
		scoped = scoped && slices.ContainsFunc(harnesses, func(h runner.HarnessSpec) bool { return h.Name == target })
		if scoped {
			key = own
		}
		for i, h := range harnesses {
			if !scoped || h.Name == target {
				harnesses[i].Settings = overlaid(h.Settings, map[string]string{key: value})
			}
		}
	}
	return nil
}

// harnessOf returns the one harness of a command that takes --set.
func harnessOf(c *cli.Context, name string) (runner.HarnessSpec, error) {
	specs := []runner.HarnessSpec{{Name: name}}
	err := applySettings(c, specs)
	return specs[0], err
}
