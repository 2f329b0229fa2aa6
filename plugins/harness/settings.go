package harness

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// SettingError is a mistake in the user's settings, as opposed to a fault of the machine.
type SettingError string

func (e SettingError) Error() string { return string(e) }

// Choices maps the name of each setting to the values that it takes, the
// default first. A setting with only a default takes any value.
type Choices map[string][]string

// Apply returns the settings in force, or a [SettingError].
func (c Choices) Apply(given map[string]string) (map[string]string, error) {
	settings := map[string]string{}
	for name, values := range c {
		settings[name] = values[0]
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		switch values := c[name]; {
		case len(c) == 0:
			return nil, SettingError(fmt.Sprintf("there is no setting %q, nor any other", name))
		case values == nil:
			names := strings.Join(slices.Sorted(maps.Keys(c)), ", ")
			return nil, SettingError(fmt.Sprintf("there is no setting %q; choose from: %s", name, names))
		case len(values) > 1 && !slices.Contains(values, given[name]):
			allowed := strings.Join(values, ", ")
			return nil, SettingError(fmt.Sprintf("%s cannot be %q; choose from: %s", name, given[name], allowed))
		}
		settings[name] = given[name]
	}
	return settings, nil
}
