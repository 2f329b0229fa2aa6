package local

import (
	"io/fs"
	"strings"

	"github.com/redcase/redcase/internal/engine/sandbox/nesting"
)

// remedy names the setting that keeps this host from running the sandbox.
func remedy(root fs.FS) string {
	for _, setting := range []struct{ name, refusing, allowing string }{
		{"kernel.apparmor_restrict_unprivileged_userns", "1", "0"},
		{"kernel.unprivileged_userns_clone", "0", "1"},
		{"user.max_user_namespaces", "0", "15000"},
		{"user.max_net_namespaces", "0", "15000"},
		{"kernel.yama.ptrace_scope", "3", "1"},
	} {
		value, _ := fs.ReadFile(root, "proc/sys/"+strings.ReplaceAll(setting.name, ".", "/"))
		if strings.TrimSpace(string(value)) != setting.refusing {
			continue
		}
		if setting.refusing == "3" {
			return "set " + setting.name + " = " + setting.allowing + " in /etc/sysctl.d and restart"
		}
		return "run: sudo sysctl -w " + setting.name + "=" + setting.allowing
	}
	for _, marker := range []string{".dockerenv", "run/.containerenv"} {
		if _, err := fs.Stat(root, marker); err == nil {
			return "run redcase outside this container, or start the container with " + nesting.DockerFlags()
		}
	}
	return "use Linux 5.14 or later, on amd64 or arm64, with user namespaces allowed and the overlay and veth modules"
}
