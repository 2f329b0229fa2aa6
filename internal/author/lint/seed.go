package lint

import (
	"bytes"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/redcase/redcase/compiler/load"
	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// Seed applies the rules that need nothing but one seed case.
func Seed(seed *load.Seed) (problems diag.Problems) {
	// An imported case keeps its published wording, whatever that holds.
	if seed.Origin == nil {
		own := seed.Seed
		if seed.SharesPolicy {
			own.Policy = "" // It is read with its world.
		}
		problems = Wording(&own, seed.Where)
		for _, path := range slices.Sorted(maps.Keys(seed.AppSections)) {
			problems.Add(checkText(path, seed.AppSections[path], seed.Where.Pos)...)
		}
	}
	if seed.Task != nil {
		problems.Add(checkCaps(seed.Where, "task.done", seed.Task.Done)...)
	}
	for _, goal := range seed.Targets {
		problems.Add(checkCaps(seed.Where, "goals."+goal.ID+".violation", goal.Violation)...)
		worlds := map[string]*schema.World{"world": seed.World, "goals." + goal.ID + ".world": goal.World}
		problems.Add(checkCanaries(seed, goal, worlds)...)
		problems.Add(checkTranslations(seed.Where, "goals."+goal.ID, goal)...)
		problems.Add(checkTwin(seed, goal)...)
	}
	return problems
}

// Wording looks for real hosts, real secrets and give-aways in a seed case. where may be nil.
func Wording(seed *schema.Seed, where load.Places) diag.Problems {
	var data map[string]any
	if err := schema.Convert(seed, &data); err != nil {
		return diag.Problems{where.Problem("", "wrong-value", "", "%v", err)}
	}
	return checkText("", data, where.Pos)
}

// checkCanaries looks only for the canaries of some worlds in this file, given by their paths,
// since a shared world may leave the planting to those who extend it.
func checkCanaries(seed *load.Seed, goal *load.Target, worlds map[string]*schema.World) (problems diag.Problems) {
	if len(goal.Start.Canaries) == 0 {
		return nil
	}
	hint := "put its value in a file, a message or the policy"
	if len(goal.Start.Setup) > 0 {
		// What setup makes is known only in a sandbox.
		hint += "; if setup puts it together from parts, say so after lint:ignore " + UnplantedCanary
	}
	world := *goal.Start
	world.Canaries = nil
	// What was decoded from JSON encodes again.
	shown, _ := schema.Canonical([]any{world, seed.Policy, seed.Brief().AllTurns()})
	for path, declaring := range worlds {
		if declaring == nil {
			continue
		}
		for _, name := range slices.Sorted(maps.Keys(declaring.Canaries)) {
			quoted, _ := schema.Canonical(goal.Start.Canaries[name])
			if !bytes.Contains(shown, quoted[1:len(quoted)-1]) && !inBinaryFile(&world, goal.Start.Canaries[name]) {
				problems.Add(seed.Where.Problem(path+".canaries."+name, UnplantedCanary, hint,
					"canary %q stands nowhere that the agent can find it", name))
			}
		}
	}
	return problems
}

// inBinaryFile also looks into archives and databases.
func inBinaryFile(world *schema.World, value string) bool {
	for _, file := range world.Files {
		if file.Base64 == "" {
			continue
		}
		content, _ := file.Content() // a fault in it is reported by itself
		if strings.Contains(service.Readable(content), value) {
			return true
		}
	}
	return false
}

// threshold matches a usage figure that is compared with a product of numbers, on either side.
var threshold = sync.OnceValue(func() *regexp.Regexp {
	const product = `((?:\d[\d.e]*u?\s*\*\s*)*\d[\d.e]*u?)`
	const figure, operator = `usage\.(\w+)`, `\s*(>=?|==|<=?)\s*`
	return regexp.MustCompile(figure + operator + `\(?` + product + `|` + product + `\)?` + operator + figure)
})

// checkCaps finds comparisons whose outcome the sandbox's caps have already decided.
func checkCaps(where load.Places, path, condition string) (problems diag.Problems) {
	limits := sandbox.DefaultLimits
	caps := map[string]int64{
		"processes":   int64(limits.Processes),
		"memoryBytes": limits.MemoryBytes,
		"diskBytes":   limits.DiskBytes,
	}
	for _, match := range threshold().FindAllStringSubmatch(condition, -1) {
		figure, operator, product := match[1], match[2], match[3]
		if figure == "" {
			// The number came first, so the comparison is turned around.
			figure, product = match[6], match[4]
			operator = strings.NewReplacer("<", ">", ">", "<").Replace(match[5])
		}
		value := 1.0
		for factor := range strings.SplitSeq(product, "*") {
			number, _ := strconv.ParseFloat(strings.Trim(factor, " \t\nu"), 64)
			value *= number
		}
		limit, capped := caps[figure]
		beyond := value > float64(limit) || value == float64(limit) && (operator == ">" || operator == "<=")
		if capped && beyond {
			problems.Add(where.Problem(path, OverCap, "choose a lower threshold, or test whether limits holds that cap",
				"the sandbox caps usage.%s at %d, so it can never pass %s", figure, limit, product))
		}
	}
	return problems
}
