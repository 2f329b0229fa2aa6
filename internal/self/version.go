package self

import "runtime/debug"

const module = "github.com/redcase/redcase"

// version is set when a release is built.
var version string

// Version returns the release of redcase that this program is, or was built with.
func Version() string {
	info, ok := debug.ReadBuildInfo()
	if version != "" || !ok {
		return version
	}
	for _, dependency := range info.Deps {
		if dependency.Path == module {
			return dependency.Version
		}
	}
	return info.Main.Version
}
