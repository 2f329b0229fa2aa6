package local

import (
	"strings"
	"testing"
	"testing/fstest"
)

func TestRemedyNamesWhatRefuses(t *testing.T) {
	const apparmor = "proc/sys/kernel/apparmor_restrict_unprivileged_userns"
	for want, host := range map[string]fstest.MapFS{
		"kernel.apparmor_restrict_unprivileged_userns=0": {apparmor: {Data: []byte("1\n")}},
		"user.max_user_namespaces=15000":                 {apparmor: {Data: []byte("0\n")}, "proc/sys/user/max_user_namespaces": {Data: []byte("0\n")}},
		"seccomp=unconfined":                             {".dockerenv": {}},
		"Linux 5.14":                                     {},
	} {
		if got := remedy(host); !strings.Contains(got, want) {
			t.Errorf("remedy = %q, want it to mention %q", got, want)
		}
	}
}
