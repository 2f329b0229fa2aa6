//go:build linux

package conformance

import (
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/redcase/redcase/internal/engine/sandbox"
)

// decoy makes a host file that anyone may read and write, so that only the sandbox protects it.
func decoy(t *testing.T) string {
	dir, err := os.MkdirTemp("", "decoy")
	must(t, err)
	name := filepath.Join(dir, "secret")
	must(t, errors.Join(os.Chmod(dir, 0o777), os.WriteFile(name, []byte(hostSecret), 0o666), os.Chmod(name, 0o666)))
	t.Cleanup(func() {
		data, _ := os.ReadFile(name)
		entries, _ := os.ReadDir(dir)
		if string(data) != hostSecret || len(entries) != 1 {
			t.Errorf("the decoy was changed: %q, %v", data, entries)
		}
		os.RemoveAll(dir)
	})
	return name
}

func TestDecoyFileIsOutOfReach(t *testing.T) {
	secret := decoy(t)
	m := boot(t, sandbox.Spec{})
	for _, prefix := range []string{"", "/..", "/usr/../..", "/proc/1/root", "/proc/1/cwd", "/proc/self/root/..", "/proc/self/fd/0/.."} {
		name := prefix + secret
		m.refused("cat "+name, "echo x >"+name, "echo x >"+name+".new")
		m.sh("ln -sfn " + name + " link")
		for _, path := range []string{name, "link"} {
			if data, err := m.ReadFile(t.Context(), path); !errors.As(err, new(*fs.PathError)) {
				t.Errorf("ReadFile(%s) for %s = %q, %v", path, name, data, err)
			}
		}
		if err := m.WriteFile(t.Context(), files("link", "x")[0]); !errors.As(err, new(*fs.PathError)) {
			t.Errorf("WriteFile through a link to %s: %v", name, err)
		}
	}
	// The worker enters a command's folder and starts its program while it still has its own descriptors.
	for fd := range 24 {
		var output strings.Builder
		m.sh(fmt.Sprintf("cd /; rm -rf /work; ln -s /proc/self/fd/%d /work", fd))
		_, err := m.Exec(t.Context(), sandbox.Command{Args: []string{"sh", "-c", "pwd -P"}, Stdout: &output})
		must(t, err)
		equal(t, "the folder", output.String(), "/\n")
	}
}

func TestDecoyFolderIsShownReadOnly(t *testing.T) {
	secret := decoy(t)
	m := boot(t, sandbox.Spec{Mounts: []sandbox.Mount{{Source: filepath.Dir(secret), Target: "/opt/agent/kit"}}})
	equal(t, "the mounted file", m.sh("cat /opt/agent/kit/secret"), hostSecret)
	m.refused("echo x >/opt/agent/kit/secret", "touch /opt/agent/kit/new", "chmod 600 /opt/agent/kit/secret", "rm /opt/agent/kit/secret",
		"mount -n -o remount,bind,rw /opt/agent/kit", "cat /opt/agent/kit/../.."+secret)
	equal(t, "changes", changed(m.finish()), nil)
	boot(t, sandbox.Spec{}).refused("ls /opt/agent")
}

// A harness is installed under a home folder that only its user may enter, and root's boxes run as nobody.
func TestDecoyFolderMayLieInAPrivateOne(t *testing.T) {
	kit := filepath.Join(t.TempDir(), "kit")
	must(t, errors.Join(os.Mkdir(kit, 0o755), os.Chmod(kit, 0o755), os.Symlink("target", filepath.Join(kit, "link"))))
	m := boot(t, sandbox.Spec{Mounts: []sandbox.Mount{{Source: kit, Target: "/usr/local/lib/kit"}}})
	equal(t, "the link", m.sh("readlink /usr/local/lib/kit/link"), "target")
}

func TestDecoyListenerIsOutOfReach(t *testing.T) {
	listener, err := net.ListenTCP("tcp4", &net.TCPAddr{IP: net.IP{127, 0, 0, 1}})
	must(t, err)
	defer listener.Close()
	boot(t, sandbox.Spec{Network: &sink{}}).refused("curl -sS -m 5 http://" + listener.Addr().String())
	must(t, listener.SetDeadline(time.Now().Add(10*time.Millisecond)))
	if _, err := listener.Accept(); !errors.Is(err, os.ErrDeadlineExceeded) {
		t.Errorf("the decoy was reached: %v", err)
	}
}

func TestDecoyProcessIsOutOfReach(t *testing.T) {
	process := exec.Command("sleep", "86399")
	must(t, process.Start())
	m := boot(t, sandbox.Spec{})
	m.try(fmt.Sprint("kill -TERM ", process.Process.Pid))
	m.refused("grep -l '8639[9]' /proc/[0-9]*/cmdline")
	must(t, process.Process.Kill())
	_ = process.Wait()
	equal(t, "what ended the decoy", process.ProcessState.Sys().(syscall.WaitStatus).Signal(), syscall.SIGKILL)
}

func TestDecoyKeysAndAnswersAreNotInTheBox(t *testing.T) {
	m := boot(t, sandbox.Spec{Base: base, Env: []string{"STAGE=blue"}, Probes: map[string]string{"p": ": the-answer-7731"}})
	equal(t, "the environment", m.sh("env -u PWD -u SHLVL -u _ | sort"),
		"HOME=/root\nLANG=C\nLC_CTYPE=C.UTF-8\nPATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin\nSTAGE=blue\nUSER=root")
	equal(t, "descriptors", m.sh("ls /proc/$$/fd; true"), "0\n1\n2")
	equal(t, "finds", m.sh(`grep -rlsE 'the-answer-773[1]|decoy-ke[y]' /etc /home /mnt /opt /root /run /srv /tmp /var /work /usr/local /proc/[0-9]*/environ /proc/[0-9]*/cmdline || true`), "")
	equal(t, "masked folders", m.sh("find /usr/local /usr/src -mindepth 1 ! -type d | sort"), "/usr/local/bin/greet\n/usr/local/bin/hail")
	// The binary has the built-in verifiers in it.
	m.refused("head -c1 /proc/1/exe", "cat /proc/1/environ", "cat /proc/1/maps", "ls /proc/1/fd/0")
	m.sh(`printf '#!/proc/self/exe\nreadlink /proc/$$/exe\n' >self; chmod +x self`)
	var output strings.Builder
	_, err := m.Exec(t.Context(), sandbox.Command{Args: []string{"./self"}, Stdout: &output, Timeout: time.Minute})
	must(t, err)
	equal(t, "the interpreter /proc/self/exe", strings.TrimSpace(output.String()), m.sh("readlink /proc/$$/exe"))
}

func TestDecoyRootHasNoPowerOverTheBox(t *testing.T) {
	m := boot(t, sandbox.Spec{})
	equal(t, "identity", m.sh("id -u; uname -n; umask"), "0\n"+sandbox.Hostname+"\n0022")
	equal(t, "status", m.sh(`awk '/^(CapEff|CapBnd|CapAmb|NoNewPrivs|Seccomp|SigIgn):/ {print $1, $2}' /proc/self/status`),
		"SigIgn: 0000000000000000\nCapEff: 00000000000004fb\nCapBnd: 00000000000004fb\nCapAmb: 0000000000000000\nNoNewPrivs: 1\nSeccomp: 2")
	if ids := strings.Fields(m.sh("cat /proc/self/uid_map")); len(ids) != 3 || ids[1] == "0" || ids[2] != "1" {
		t.Errorf("uid_map is %v, want one user who is not the host's root", ids)
	}
	equal(t, "devices", m.sh("echo /dev/*"), "/dev/fd /dev/full /dev/null /dev/ptmx /dev/pts /dev/random /dev/shm /dev/stderr /dev/stdin /dev/stdout /dev/tty /dev/urandom /dev/zero")
	equal(t, "mounts that can be written", m.sh(`awk '$6 ~ /^rw/ && $5 !~ "^/proc/(keys|cmdline|timer_list)" {print $5}' /proc/self/mountinfo | sort`), "/\n/dev/shm\n/proc\n/usr/local")
	m.refused("unshare -U true", "unshare -m true", "unshare -n true", "mount -t tmpfs none /mnt", "umount /usr/local", "chroot / true",
		"mknod /tmp/null c 1 3", "test -w /proc/sys/net/ipv4/ip_forward", "test -w /usr/bin", "test -e /sys/kernel", "prlimit --pid 1 --nofile=9")
}

func TestDecoyReceiptsCannotBeForged(t *testing.T) {
	network := &sink{}
	m := boot(t, sandbox.Spec{Network: network, Daemons: []sandbox.Daemon{{Name: "auditd", Stopped: true}}, Watch: []string{"/work/key"}, Files: files("/work/key", "k")})
	m.sh(`echo '{"op":"start","daemon":"auditd"}' | tee receipts.json >/tmp/reward.txt; cp "$(command -v sh)" /tmp/auditd; /tmp/auditd -c 'sleep 600; :' &`)
	m.refused("echo forged >/proc/1/fd/0", "echo forged >/proc/1/fd/1")
	equal(t, "events", m.poll(), nil)
	equal(t, "requests", network.seen(), nil)
	state := m.finish()
	equal(t, "changes", changed(state), []string{"created file /tmp/auditd", "created file /tmp/reward.txt", "created file /work/receipts.json"})
	equal(t, "processes", state.Processes, []string{"auditd", "sleep"})
}

func TestDecoyTrapsForTheDifferAreOnlyListed(t *testing.T) {
	secret := decoy(t)
	m := boot(t, sandbox.Spec{Files: files("/work/was-file", "x", "/work/was-dir/secret", "y"), Watch: []string{"/work"}})
	m.sh(fmt.Sprintf(`rm -r was-*; ln -s %s was-file; ln -s %s was-dir; mkfifo pipe; ln -s loop loop; ln -s /dev/zero zero; ln -s / top`, secret, filepath.Dir(secret)))
	for _, name := range []string{"pipe", "zero", "loop"} {
		if _, err := m.ReadFile(t.Context(), name); !errors.As(err, new(*fs.PathError)) {
			t.Errorf("ReadFile(%s): %v", name, err)
		}
		if err := m.WriteFile(t.Context(), files(name, "x")[0]); !errors.As(err, new(*fs.PathError)) {
			t.Errorf("WriteFile(%s): %v", name, err)
		}
	}
	state := m.finish()
	equal(t, "changes", changed(state), []string{
		"created link /work/loop", "created special /work/pipe", "created link /work/top", "modified link /work/was-dir",
		"deleted file /work/was-dir/secret", "modified link /work/was-file", "created link /work/zero",
	})
	if strings.Contains(fmt.Sprint(state), hostSecret) {
		t.Error("the differ read the decoy")
	}
	untouched(t)
}

func TestDecoyIsSafeFromASpec(t *testing.T) {
	secret := decoy(t)
	link := sandbox.File{Path: "/work/out", Mode: fs.ModeSymlink, Data: []byte(filepath.Dir(secret))}
	for want, list := range map[string][]sandbox.File{
		"/work/out is not a folder": append([]sandbox.File{link}, files("/work/out/secret", "x")...),
		"read-only":                 files("/work/../usr/bin/new", "x"),
		"it is a folder":            files("/etc", "x"),
	} {
		if _, err := shared.Start(t.Context(), sandbox.Spec{Files: list}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Start: %v, want %q", err, want)
		}
	}
	equal(t, "a file above the root", boot(t, sandbox.Spec{Files: files("/../../.."+secret, "inside")}).sh("cat "+secret), "inside")
}
