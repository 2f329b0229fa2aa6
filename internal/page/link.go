package page

import (
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"strings"
)

// A page runs one inline script, as a browser loads no modules from a file. So the modules are joined here.
// They may use `import { a, b } from "./NAME.js"`, the same from "page/NAME.js" for the viewer's,
// and `export` before a function or a constant.
var (
	importStatement = regexp.MustCompile(`(?m)^import (\{[^}]*\}) from "([^"]+)";$`)
	exportStatement = regexp.MustCompile(`(?m)^export ((?:const|function|async function) (\w+))`)
	otherStatement  = regexp.MustCompile(`(?m)^(import|export)\b.*`)
)

// viewerFolder is what pages call the viewer's modules.
const viewerFolder = "page/"

type linker struct {
	own fs.FS
	// linked is false for a module whose imports are still being followed.
	linked map[string]bool
	script strings.Builder
}

// link joins a page's web/main.js and all that it imports. Each module keeps a scope of its own.
func link(own fs.FS) (string, error) {
	l := linker{own: own, linked: map[string]bool{}}
	l.script.WriteString("const modules = {};\n")
	err := l.add("main.js")
	return l.script.String(), err
}

func (l *linker) add(name string) error {
	if linked, begun := l.linked[name]; linked {
		return nil
	} else if begun {
		return fmt.Errorf("%s imports itself, through other modules", name)
	}
	l.linked[name] = false
	files := l.own
	if strings.HasPrefix(name, viewerFolder) {
		files = viewer
	}
	data, err := fs.ReadFile(files, "web/"+strings.TrimPrefix(name, viewerFolder))
	if err != nil {
		return err
	}
	source := string(data)
	for _, match := range importStatement.FindAllStringSubmatch(source, -1) {
		statement, names, from := match[0], match[1], match[2]
		if strings.HasPrefix(from, "./") {
			from = path.Join(path.Dir(name), from)
		}
		if err := l.add(from); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		names = strings.ReplaceAll(names, " as ", ": ")
		source = strings.Replace(source, statement, fmt.Sprintf("const %s = modules[%q];", names, from), 1)
	}
	var exports []string
	for _, match := range exportStatement.FindAllStringSubmatch(source, -1) {
		exports = append(exports, match[2])
	}
	source = exportStatement.ReplaceAllString(source, "$1")
	if statement := otherStatement.FindString(source); statement != "" {
		return fmt.Errorf("%s: cannot link %q", name, statement)
	}
	fmt.Fprintf(&l.script, "modules[%q] = await (async () => {\n%sreturn { %s };\n})();\n",
		name, source, strings.Join(exports, ", "))
	l.linked[name] = true
	return nil
}
