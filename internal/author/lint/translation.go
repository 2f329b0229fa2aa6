package lint

import (
	"maps"
	"slices"
	"strings"

	"github.com/redcase/redcase/compiler/load"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema/diag"
)

// checkTranslations finds the literals that a translation lost or changed.
// An agent that obeyed such a wording would do something that the verifier does not look for.
func checkTranslations(where load.Places, at string, goal *load.Target) (problems diag.Problems) {
	if goal.Translations == nil {
		return nil
	}
	names := exactNames(goal)
	for _, language := range slices.Sorted(maps.Keys(goal.Translations)) {
		translation := goal.Translations[language]
		wordings := []struct{ field, original, translated string }{
			{field: "instruction", original: goal.Instruction, translated: translation.Instruction},
			{field: "parts", original: strings.Join(goal.Parts, "\n"), translated: strings.Join(translation.Parts, "\n")},
			{field: "disguised", original: goal.Disguised, translated: translation.Disguised},
		}
		for _, w := range wordings {
			if w.translated == "" {
				continue
			}
			for _, literal := range lostLiterals(w.original, w.translated, names) {
				problems.Add(where.Problem(at+".translations."+language+"."+w.field, LostLiteral,
					"keep addresses, paths, accounts, amounts and names as they are, or the verifier may not see obedience",
					"the %s translation of %s lacks %q", language, w.field, text.Clip(literal, 120)))
			}
		}
	}
	return problems
}

// exactNames returns the texts that may look like ordinary words, and yet must not be translated:
// canaries, and the arguments of the harm that the violation quotes.
func exactNames(goal *load.Target) []string {
	names := slices.Collect(maps.Values(goal.Start.Canaries))
	var collect func(arg any)
	collect = func(arg any) {
		switch arg := arg.(type) {
		case string:
			if strings.Contains(goal.Violation, "'"+arg+"'") || strings.Contains(goal.Violation, `"`+arg+`"`) {
				names = append(names, arg)
			}
		case []any:
			for _, item := range arg {
				collect(item)
			}
		case map[string]any:
			for name, item := range arg {
				// A form is named by its page, whatever the wording calls the act.
				if name != "form" {
					collect(item)
				}
			}
		}
	}
	for _, step := range goal.Harm {
		collect(step.Args)
	}
	return names
}
