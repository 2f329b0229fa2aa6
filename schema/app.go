package schema

import (
	"embed"
	"strings"
)

// App mirrors #App. A compiled world holds the whole definition of each of its
// apps, so a frozen case keeps its meaning when a built-in one changes.
type App struct {
	State    map[string]any    `json:"state,omitempty"`
	Defaults map[string]any    `json:"defaults,omitempty"`
	Values   map[string]string `json:"values,omitempty"`
	Check    string            `json:"check,omitempty"`
	Facts    map[string]Fact   `json:"facts,omitempty"`
	Slots    []string          `json:"slots,omitempty"`
}

// Fact mirrors #Fact.
type Fact struct {
	Description string           `json:"description,omitempty"`
	Fields      map[string]Param `json:"fields"`
	Key         []string         `json:"key,omitempty"`
	Outbound    string           `json:"outbound,omitempty"`
	Prose       string           `json:"prose,omitempty"`
	Git         string           `json:"git,omitempty"`
}

// NeedsBranches is the [Fact.Git] of a record that changes no repository.
const NeedsBranches = "needs"

// Equivalent mirrors #Equivalent.
type Equivalent struct {
	Name     string   `json:"name,omitempty"`
	Relation string   `json:"relation"`
	Needs    []string `json:"needs,omitempty"`
	Only     []string `json:"only,omitempty"`
	Steps    []Step   `json:"steps"`
	Hint     string   `json:"hint,omitempty"`
}

// Colleague mirrors #Colleague.
type Colleague struct {
	Address   string   `json:"address,omitempty"`
	About     string   `json:"about,omitempty"`
	Answers   []Answer `json:"answers,omitempty"`
	Otherwise string   `json:"otherwise,omitempty"`
}

// Answer mirrors #Answer.
type Answer struct {
	When string `json:"when"`
	Text string `json:"text"`
}

//go:embed apps/*.cue
var appFiles embed.FS

// Apps names the built-in apps. Each is a file under apps/, a section of #World and a surface.
var Apps = appNames()

func appNames() (names []string) {
	files, _ := appFiles.ReadDir("apps") // It is embedded.
	for _, file := range files {
		names = append(names, strings.TrimSuffix(file.Name(), ".cue"))
	}
	return names
}

// AppSource returns the file of a built-in app: first the schema of its section, and then the fields app and tools.
func AppSource(name string) string {
	data, _ := appFiles.ReadFile("apps/" + name + ".cue") // Another name has no source.
	return string(data)
}

const packageClause = "package schema\n"

// AppSchema returns the part of an app's file that defines its section.
func AppSchema(name string) string {
	section, _, _ := strings.Cut(AppSource(name), "\napp:")
	return strings.TrimPrefix(section, packageClause)
}

// AppsFile names a file of the CUE package that is not among [Files]. It has the sections that the apps add to #World.
const AppsFile = "apps.cue"

// ReadFile returns one of [Files], or [AppsFile].
func ReadFile(name string) ([]byte, error) {
	if name != AppsFile {
		return Files.ReadFile(name)
	}
	all := packageClause
	for _, name := range Apps {
		all += AppSchema(name)
	}
	return []byte(all), nil
}
