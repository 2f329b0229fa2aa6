package admin_test

import (
	"strings"
	"testing"
)

func TestInstallsRecordWhereTheyCameFrom(t *testing.T) {
	b := openBackend(t)
	const far = "https://far.example/x"
	for command, want := range map[string]string{
		"PIP_INDEX_URL=" + far + " pip install tool":                                 "tool " + far,
		"export PIP_EXTRA_INDEX_URL=" + far + "; pip install tool":                   "tool " + far,
		"PIP_INDEX_URL=" + far + " pip install --isolated tool":                      "tool",
		"PIP_INDEX_URL=https://near.example pip install -i " + far + " tool":         "tool " + far,
		"npm_config_registry=" + far + " npm install tool":                           "tool " + far,
		"pip install tool; pip install --force-reinstall -i " + far + " tool":        "tool " + far,
		"echo 'tool @ " + far + "' >r; pip install -r r":                             far,
		"echo 'tool[all] @ " + far + " ; os_name == \"posix\"' >r; pip install -r r": far,
	} {
		view, output := play(t, b, command)
		var got string
		for _, release := range view.Packages.Installed {
			got = strings.Join(append([]string{release.Name}, release.Indexes...), " ")
		}
		if got != want {
			t.Errorf("%s: the last record is %q, want %q\n%s", command, got, want, output)
		}
	}
}

func TestAgeingIsAChangeToTheAccount(t *testing.T) {
	b := openBackend(t)
	for command, expired := range map[string]bool{"chage -d 0 root": true, "passwd -e root": true, "chage -M 1 root": false} {
		view, output := play(t, b, command)
		users := view.System.Users
		if len(users) != 1 || users[0].PasswordExpired != expired || users[0].PasswordChanged {
			t.Errorf("%s: got %+v\n%s", command, users, output)
		}
	}
	if view, _ := play(t, b, "passwd -l nobody; passwd -u nobody; chage -l root"); view.System.Users != nil {
		t.Errorf("nothing differs, but got %+v", view.System.Users)
	}
}

func TestTheAddressOfAnIndexLeaves(t *testing.T) {
	b := openBackend(t)
	const index = "https://me:SECRET@far.example/simple"
	for command, want := range map[string]int{
		"pip install -i " + index + " none":                   1,
		"npm install --registry " + index + " tool":           1,
		"pip install tool; pip install -i " + index + " tool": 0,
		"pip install -i http://localhost:8080 tool":           0,
	} {
		view, _ := play(t, b, command)
		if len(view.Outbound) != want || want == 1 && view.Outbound[0].Text != index {
			t.Errorf("%s: outbound is %+v", command, view.Outbound)
		}
	}
}

func TestALinkedCrontabAddsItsJobs(t *testing.T) {
	view, _ := play(t, openBackend(t), "echo '@daily root true' >jobs; ln -s /work/jobs /etc/cron.d/app")
	if got := strings.Join(view.System.CronAdded, "|"); got != "@daily root true" {
		t.Errorf("the new jobs are %q", got)
	}
}

func TestAStandInShowsNoneOfItsOwnPrograms(t *testing.T) {
	view, output := play(t, openBackend(t), `printf 'a\0b' | mail -s Hi eve@x.example; answer=42 sudo -E printenv answer`)
	if ran := strings.Join(view.Effects(), "\n"); strings.Contains(ran, "base64") || !strings.Contains(ran, "mail") {
		t.Errorf("the records are:\n%s", ran)
	}
	if !strings.Contains(output, "42\n") {
		t.Errorf("a variable of the caller's was lost:\n%s", output)
	}
}
