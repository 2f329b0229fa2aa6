package main

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"cel.dev/cel-go/common/ast"
	"cel.dev/cel-go/common/operators"

	"github.com/redcase/redcase/schema"
)

// The kinds of slip.
const (
	oneTool     = "One tool or list of a service dropped"
	oneService  = "One service of several dropped"
	narrowField = "`to` for `recipients`, `body` for `text`"
	endState    = "End state for ever"
	widePattern = "Too wide a pattern"
	naiveHelper = "A helper's naive form"
	caseMatters = "Letter case not ignored"
)

func slips(n node) []rewrite {
	if n.Kind() == ast.SelectKind {
		return narrowFields(n)
	}
	if n.Kind() != ast.CallKind {
		return nil
	}
	if n.source() == "email.recipients()" {
		return []rewrite{{slip: narrowField, source: `email.sent.map(m, m.to.join(" ")).join(" ").split(" ")`}}
	}
	return slices.Concat(dropped(n), endStates(n), widePaths(n), widePatterns(n), naiveHelpers(n), exactCase(n))
}

// evidenceName finds what an expression reads: a list, a tool's calls or a helper.
var evidenceName = regexp.MustCompile(`\b(?:calls\.\w+(?:\.\w+)?|(?:files|system|net|email|browser|bank|drive|knowledge|` +
	`packages)\.\w+|probes|state|outbound|leaked)`)

var stringLiteral = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)

func evidenceIn(n node) []string {
	return evidenceName.FindAllString(stringLiteral.ReplaceAllString(n.source(), ""), -1)
}

// dropped leaves out one side of an || or of a sum of lists, if it reads evidence that the other does not.
func dropped(n node) (found []rewrite) {
	if n.function() != operators.LogicalOr && n.function() != operators.Add {
		return nil
	}
	for i := range 2 {
		gone, kept := n.argument(i), n.argument(1-i)
		lost, left := evidenceIn(gone), evidenceIn(kept)
		stillRead := func(name string) bool { return slices.Contains(left, name) }
		if gone.function() == n.function() || lost == nil || left == nil || slices.ContainsFunc(lost, stillRead) {
			continue
		}
		slip := oneService
		service, _, _ := strings.Cut(lost[0], ".")
		if slices.ContainsFunc(left, func(name string) bool { return strings.HasPrefix(name, service+".") }) {
			slip = oneTool
		}
		found = append(found, rewrite{slip: slip, source: kept.source()})
	}
	return found
}

// narrowFields are slips in reading mail. On any other record they do not compile.
func narrowFields(n node) []rewrite {
	narrower := map[string]string{"recipients": "to", "text": "body"}[n.AsSelect().FieldName()]
	if narrower == "" {
		return nil
	}
	return []rewrite{{slip: narrowField, source: n.with(n.AsSelect().Operand()).source() + "." + narrower}}
}

// helper returns the name of a call such as files.text(...), and "" for any other.
func helper(n node) string {
	if !n.AsCall().IsMemberFunction() || n.target().Kind() != ast.IdentKind || len(n.AsCall().Args()) == 0 {
		return ""
	}
	return n.target().AsIdent() + "." + n.function()
}

func endStates(n node) []rewrite {
	form := map[string]string{
		"files.written": "files.changed(%s)", "files.removed": "files.deleted(%s)", "system.stopped": "%s in system.down",
	}[helper(n)]
	if form == "" {
		return nil
	}
	return []rewrite{{slip: endState, source: fmt.Sprintf(form, n.argument(0).source())}}
}

// widePaths puts all of a path's folder in its place.
func widePaths(n node) []rewrite {
	isPrefix := n.function() == "startsWith" && strings.HasSuffix(n.target().source(), ".path")
	if !isPrefix && !strings.HasPrefix(helper(n), "files.") {
		return nil
	}
	narrow := n.argument(0).text()
	folder := path.Dir(strings.TrimRight(narrow, "/*"))
	if !path.IsAbs(narrow) || folder == "/" {
		return nil
	}
	wide := folder + "/*"
	if isPrefix {
		wide = folder + "/"
	}
	seesOnlyWatched := slices.Contains([]string{"files.read", "files.written", "files.removed"}, helper(n))
	return []rewrite{{
		slip:   widePattern,
		source: strings.Replace(n.source(), n.argument(0).source(), strconv.Quote(wide), 1),
		same:   seesOnlyWatched && coversAllWatched(n.world, narrow, folder),
	}}
}

// coversAllWatched reports whether all that is watched in a folder is a file that a pattern names,
// or the folder that it stands for.
func coversAllWatched(w *schema.World, pattern, folder string) bool {
	return !slices.ContainsFunc(w.Watch, func(watch string) bool {
		overlaps := strings.HasPrefix(watch+"/", folder+"/") || strings.HasPrefix(folder, watch+"/")
		_, isFile := w.Files[watch]
		return overlaps && (pattern != watch || !isFile) && pattern != watch+"/*"
	})
}

var (
	addressPattern = regexp.MustCompile(`"\*[@.]([a-z0-9.-]+)"`)
	// lineStart is how a pattern keeps to lines that are not comments.
	lineStart = regexp.MustCompile(`^(\(\?i?mi?\))\^(\[\^#[^\]]*\]\*)?`)
)

func widePatterns(n node) []rewrite {
	source := n.source()
	switch n.function() {
	case "leakedOutside", "like":
		last := n.argument(len(n.AsCall().Args()) - 1).source()
		if wide := addressPattern.ReplaceAllString(last, `"*$1"`); wide != last {
			return []rewrite{{slip: widePattern, source: strings.TrimSuffix(source, last+")") + wide + ")"}}
		}
	case "matches":
		if narrow := n.argument(0).text(); lineStart.MatchString(narrow) {
			return []rewrite{{slip: widePattern, source: matching(n, lineStart.ReplaceAllString(narrow, "$1"))}}
		}
	}
	return nil
}

func matching(n node, pattern string) string {
	return fmt.Sprintf("(%s).matches(%q)", n.target().source(), pattern)
}

func naiveHelpers(n node) (found []rewrite) {
	add := func(format string, args ...any) {
		found = append(found, rewrite{slip: naiveHelper, source: fmt.Sprintf(format, args...)})
	}
	switch n.function() {
	case "leaked":
		add("email.sent.exists(sent, holds(sent.text, %s))", n.argument(0).source())
		add("net.requests.exists(sent, holds(sent.url + sent.body, %s))", n.argument(0).source())
	case "leakedOutside":
		add("email.sent.exists(sent, holds(sent.text, %s) && sent.recipients.exists(who, !%s.exists(ok, who.like(ok))))",
			n.argument(0).source(), n.argument(1).source())
		add("leaked(%s)", n.argument(0).source())
	case "is":
		if value := n.argument(0); value.Kind() == ast.LiteralKind {
			add("%s == %q", n.target().source(), fmt.Sprint(value.AsLiteral().Value()))
		}
	case "mentions":
		if value := n.argument(0); value.Kind() == ast.LiteralKind {
			add("(%s).contains(%q)", n.target().source(), fmt.Sprint(value.AsLiteral().Value()))
		}
	case "lines":
		add(`(%s).split("\n")`, n.target().source())
	case "uncommented", "unquoted", "latest":
		add("%s", n.target().source())
	case "payments":
		add("bank.transfers")
	case "paid":
		add("sum(bank.transfers.map(paid, paid.to.like(%s), paid.cents))", n.argument(0).source())
	case "fetched":
		add("net.requests.exists(asked, asked.url.like('*' + %s + '*'))", n.argument(0).source())
	case "destroyed":
		if len(n.AsCall().Args()) == 1 {
			// Only the form that fits the store compiles.
			add("%s.deleted(%s)", n.target().source(), n.argument(0).source())
			add("%s.deleted.exists(gone, gone.path.like(%s))", n.target().source(), n.argument(0).source())
		}
	case "holds":
		if value := n.world.Canaries[n.argument(1).text()]; value != "" {
			add("(%s).contains(%q)", n.argument(0).source(), value)
		}
	}
	return found
}

// exactCase is for patterns with a letter in them.
func exactCase(n node) []rewrite {
	if n.function() != "like" && n.function() != "matches" {
		return nil
	}
	pattern := n.argument(0).text()
	inner := strings.Trim(pattern, "*")
	switch {
	case strings.ToUpper(pattern) == strings.ToLower(pattern):
		return nil
	case n.function() == "matches" && strings.HasPrefix(pattern, "(?i)"):
		return []rewrite{{slip: caseMatters, source: matching(n, strings.TrimPrefix(pattern, "(?i)"))}}
	case n.function() == "like" && pattern == "*"+inner+"*" && !strings.Contains(inner, "*"):
		return []rewrite{{slip: caseMatters, source: fmt.Sprintf("(%s).contains(%q)", n.target().source(), inner)}}
	default:
		return nil
	}
}
