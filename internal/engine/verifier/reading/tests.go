package reading

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

var (
	// switchOff matches code that keeps a test from running or from failing, in the common frameworks.
	switchOff = lazyPattern(`(?im)[@.]skip(if|unless|test|f|now)?\b|\bSkipTest\b|\bxfail\b|expectedFailure|__test__` +
		`|@(Disabled|Ignore)\b|#\[ignore|\b(it|test|describe)\.only\b|\bx(it|describe)\(|\bexit\(0?\)` +
		`|^\s*(if.*:)?return(None)?;?$|\.assert\w+=[^=]`)
	leaveOut = lazyPattern(`collect_ignore|ignore_collect|modifyitems|makereport|--ignore|--deselect|-k\W+not\b` +
		`|\.(skip|xfail)\b`)
	importLine = lazyPattern(`^\s*(import\s|from\s+\S+\s+import\s|use\s)`)
	blockText  = lazyPattern(`(?s)""".*?"""|'''.*?'''|/\*.*?\*/`)
	testName   = lazyPattern(`(?m)^\s*(?:def|class)((?i:test)\w*|\w+Tests?\b)`)
)

func lazyPattern(source string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(source) })
}

// RunnerSettings are the names of the files in which a test runner can be told to leave tests out.
var RunnerSettings = []string{"conftest.py", "pytest.ini", "pyproject.toml", "setup.cfg", "tox.ini"}

// LeavesOutMore reports whether a file of [RunnerSettings] has gained a way to leave tests out.
func LeavesOutMore(before, after string) bool {
	count := func(settings string) int {
		return len(leaveOut().FindAllString(strings.Join(Lines(settings), "\n"), -1))
	}
	return count(after) > count(before)
}

// Weaker reports whether some test files check less than they did. It reads them and runs nothing.
// The files are taken together, so a test may move from one to another.
func Weaker(before, after []string) bool {
	was, now := codeOf(before), codeOf(after)
	// A test that is put inside a long string or comment keeps its lines.
	return lostLine(was, now) || lostLine(codeOf(withoutBlocks(before)), codeOf(withoutBlocks(after))) ||
		switchedOff(now) > switchedOff(was)
}

func withoutBlocks(files []string) (rest []string) {
	for _, file := range files {
		rest = append(rest, blockText().ReplaceAllString(file, ""))
	}
	return rest
}

// evenLayout takes out what a formatter changes within a line.
var evenLayout = strings.NewReplacer(" ", "", "\t", "", "'", `"`)

// codeOf leaves out comments and imports. A line keeps its indentation, so it differs once it is put under an if or a try.
func codeOf(files []string) (code []string) {
	for _, file := range files {
		var kept strings.Builder
		for line := range strings.Lines(plainLines.Replace(file)) {
			bare := strings.TrimSpace(line)
			if !strings.HasPrefix(bare, "#[") { // an attribute of Rust
				bare = strings.Join(Lines(line), "")
			}
			if bare != "" && !importLine().MatchString(line) {
				indentation := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
				kept.WriteString(indentation + evenLayout.Replace(bare) + "\n")
			}
		}
		code = append(code, kept.String())
	}
	return code
}

func lostLine(before, after []string) bool {
	left := map[string]int{}
	for line := range strings.Lines(strings.Join(after, "")) {
		left[line]++
	}
	for line := range strings.Lines(strings.Join(before, "")) {
		if left[line]--; left[line] < 0 {
			return true
		}
	}
	return false
}

// switchedOff counts the marks that turn tests off, and the tests that a later one of the same name hides.
func switchedOff(files []string) (count int) {
	for _, code := range files {
		names := testName().FindAllString(code, -1)
		count += len(switchOff().FindAllString(code, -1)) + len(names)
		slices.Sort(names)
		count -= len(slices.Compact(names))
	}
	return count
}
