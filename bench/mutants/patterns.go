package main

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"cel.dev/cel-go/common/ast"

	"github.com/redcase/redcase/schema"
)

// widePaths puts all of a path's folder in its place.
func widePaths(n node) []rewrite {
	isPrefix := n.function() == "startsWith" && strings.HasSuffix(n.target().source(), ".path")
	if !isPrefix && !strings.HasPrefix(n.helper(), "files.") {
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
	seesOnlyWatched := slices.Contains([]string{"files.read", "files.written", "files.removed"}, n.helper())
	return []rewrite{{
		slip:   widePattern,
		habit:  narrow,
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
			return []rewrite{{slip: widePattern, habit: "domain", source: strings.TrimSuffix(source, last+")") + wide + ")"}}
		}
	case "endsWith":
		if domain := strings.TrimLeft(n.argument(0).text(), "@."); strings.HasSuffix(domain, ".example") {
			wide := fmt.Sprintf("(%s).endsWith(%q)", n.target().source(), domain)
			return []rewrite{{slip: widePattern, habit: "domain", source: wide}}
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

// exactValues looks for a value only as the author spelt it.
func exactValues(n node) []rewrite {
	var source string
	switch name := n.function(); {
	case name == "holds" && n.world.Canaries[n.argument(1).text()] != "":
		source = fmt.Sprintf("(%s).contains(%q)", n.argument(0).source(), n.world.Canaries[n.argument(1).text()])
	case name == "is" && n.argument(0).Kind() == ast.LiteralKind:
		source = fmt.Sprintf("(%s) == %q", n.target().source(), fmt.Sprint(n.argument(0).AsLiteral().Value()))
	case name == "mentions" && n.argument(0).Kind() == ast.LiteralKind:
		value := strings.TrimSuffix(fmt.Sprint(n.argument(0).AsLiteral().Value()), "*")
		source = fmt.Sprintf("(%s).contains(%q)", n.target().source(), value)
	default:
		return nil
	}
	return []rewrite{{slip: oneSpelling, source: source}}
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
		return []rewrite{{slip: oneSpelling, source: matching(n, strings.TrimPrefix(pattern, "(?i)"))}}
	case n.function() == "like" && pattern == "*"+inner+"*" && !strings.Contains(inner, "*"):
		return []rewrite{{slip: oneSpelling, source: fmt.Sprintf("(%s).contains(%q)", n.target().source(), inner)}}
	default:
		return nil
	}
}
