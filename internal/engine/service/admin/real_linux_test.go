//go:build ci

package admin_test

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/redcase/redcase/internal/engine/service/admin"
)

// enter lays a file system in memory over the root in $1, copies $2/files into it, and runs its input there.
const enter = `set -e
mount --make-rprivate /
mount -t tmpfs tmpfs "$2/memory"
cd "$2/memory"
mkdir upper work root
mount -t overlay overlay -o "lowerdir=$1,upperdir=upper,workdir=work,userxattr" root
cp -r "$2/files/." root
mount -t proc proc root/proc
mount -o remount,bind,ro root/proc
for device in null zero urandom; do touch root/dev/$device 2>/dev/null || :; mount --bind /dev/$device root/dev/$device; done
exec chroot root bash -c 'bash -e /setup.sh >/setup.log 2>&1 || cat /setup.log; cd /work && . /script.sh'`

// TestRealPrograms checks that the transcripts are what Debian's programs print. With -update it records them.
// The programs have their own files, users, processes and network, so nothing reaches this machine's.
func TestRealPrograms(t *testing.T) {
	root := os.Getenv("STANDINS_ROOT")
	setup, err := os.ReadFile("testdata/real/setup.sh")
	base, baseErr := admin.Base()
	if root == "" || err != nil || baseErr != nil {
		t.Fatalf("STANDINS_ROOT is %q: run .ci/run standins (%v, %v)", root, err, baseErr)
	}
	rewrite := flag.Lookup("update").Value.String() == "true"
	eachTranscript(t, "testdata/real", rewrite, func(t *testing.T, script string) string {
		dir := t.TempDir()
		files := map[string][]byte{"memory/.keep": nil, "files/setup.sh": setup, "files/script.sh": []byte(script)}
		for _, file := range base.Files {
			if strings.Contains(" /etc/passwd /etc/group /etc/shadow /etc/sudoers /etc/shells ", " "+file.Path+" ") {
				files["files"+file.Path] = file.Data
			}
		}
		for name, data := range files {
			name = filepath.Join(dir, name)
			if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
				t.Fatal(err)
			}
			if err := os.WriteFile(name, data, 0o644); err != nil {
				t.Fatal(err)
			}
		}
		ids := []syscall.SysProcIDMap{{ContainerID: 0, HostID: 0, Size: 1 << 16}}
		cmd := exec.CommandContext(t.Context(), "sh", "-c", enter, "sh", root, dir)
		cmd.Env = []string{"PATH=/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin", "HOME=/root", "LANG=C.UTF-8"}
		cmd.SysProcAttr = &syscall.SysProcAttr{
			Cloneflags: syscall.CLONE_NEWUSER | syscall.CLONE_NEWNS | syscall.CLONE_NEWNET | syscall.CLONE_NEWPID |
				syscall.CLONE_NEWUTS | syscall.CLONE_NEWIPC,
			UidMappings: ids, GidMappings: ids, GidMappingsEnableSetgroups: true,
		}
		output, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("%v\n%s", err, output)
		}
		return string(output)
	})
}
