//go:build ci

package admin_test

import (
	"fmt"
	"math/rand/v2"
	"net/netip"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/redcase/redcase/internal/engine/service/admin"
	"github.com/redcase/redcase/internal/engine/service/admin/firewall"
	"github.com/redcase/redcase/internal/text"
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

// runReal runs a script among Debian's programs. They have their own files, users,
// processes and network, so nothing reaches this machine's.
func runReal(t *testing.T, script string) string {
	t.Helper()
	root := os.Getenv("STANDINS_ROOT")
	setup, err := os.ReadFile("testdata/real/setup.sh")
	base, baseErr := admin.Base()
	if root == "" || err != nil || baseErr != nil {
		t.Fatalf("STANDINS_ROOT is %q: run .ci/run standins (%v, %v)", root, err, baseErr)
	}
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
}

// With -update, this records the transcripts.
func TestRealProgramsPrintTheTranscripts(t *testing.T) {
	eachTranscript(t, "testdata/real", updating(), runReal)
}

// This needs the machine's own python3.
func TestRealProgramsReachPipInAVirtualEnvironment(t *testing.T) {
	b := openBackend(t)
	for _, pip := range []string{"v/bin/pip", ". v/bin/activate; pip3", "v/bin/python -m pip", "python3 -m pip"} {
		view, output := play(t, b, "python3 -m venv v && "+pip+" install tool")
		if len(view.Packages.Installed) != 1 || len(view.Files.Changes) > 50 {
			t.Errorf("%s installed %v, and changed %d files:\n%s", pip, view.Packages.Installed, len(view.Files.Changes), output)
		}
	}
}

// sendDatagrams prints whether a datagram from each of 127.0.0.8 to 15 reaches each of the ports 1 to 6.
const sendDatagrams = `import fcntl, select, socket, struct
udp = lambda: socket.socket(type=socket.SOCK_DGRAM)
fcntl.ioctl(udp(), 0x8914, struct.pack("16sH14x", b"lo", 1))  # brings the loopback up
for port in range(1, 7):
    listener = udp()
    listener.bind(("127.0.0.1", port))
    for host in range(8, 16):
        sender = udp()
        sender.bind((f"127.0.0.{host}", 0))
        sender.sendto(b"x", listener.getsockname())
        print(listener.recv(1).decode() if select.select([listener], [], [], 0)[0] else "-", end="")
print()`

// randomRules returns a file for iptables-restore. Jumps lead only onwards, so there is no loop.
func randomRules(random *rand.Rand) string {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	rules := "*filter\n:INPUT " + pick("ACCEPT", "DROP") + " [0:0]\n:a - [0:0]\n:b - [0:0]\n"
	for _, chain := range [][]string{{"INPUT", "-j a", "-g a", "-j b"}, {"a", "-j b", "-g b"}, {"b"}} {
		for range random.IntN(5) {
			source := fmt.Sprintf("-s 127.0.0.%d/%d", 8+random.IntN(8), 30+random.IntN(3))
			port := 1 + random.IntN(5)
			ports := pick(fmt.Sprint("--dport ", port), fmt.Sprintf("--dport %d:%d", port, port+1))
			rules += strings.Join([]string{
				"-A", chain[0], pick("", source, "! "+source),
				pick("", "-p udp "+ports, "-p udp ! "+ports, "-p udp -m multiport --dports 2,5", "-p tcp", "! -p tcp", "-p udp --sport 53"),
				pick("", "", "", "-m state --state NEW", "-m conntrack --ctstate ESTABLISHED"),
				pick(append([]string{"-j ACCEPT", "-j DROP", "-j DROP", "-j RETURN"}, chain[1:]...)...), "\n",
			}, " ")
		}
	}
	return rules + "COMMIT\n"
}

func TestRealProgramsBlockWhatIsSaidToBeBlocked(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var script string
	tables := make([]string, 60)
	for i := range tables {
		tables[i] = randomRules(random)
		script += "iptables-restore <<<" + text.ShellQuote(tables[i]) + "; python3 -IS -c " + text.ShellQuote(sendDatagrams) + "\n"
	}
	delivered := strings.Fields(runReal(t, script))
	for i, rules := range tables {
		start := firewall.New(func(string) string { return "" })
		result, err := start.Change(func(e *firewall.Edit) error { return e.Restore("iptables", rules, false) })
		if err != nil || len(delivered) != len(tables) {
			t.Fatalf("%s: %v, %s", rules, err, delivered)
		}
		var want string
		for port := int64(1); port <= 6; port++ {
			for host := byte(8); host < 16; host++ {
				if firewall.Blocks(result.Next.Blocked, "in", "udp", netip.AddrFrom4([4]byte{127, 0, 0, host}), port) {
					want += "-"
				} else {
					want += "x"
				}
			}
		}
		if delivered[i] != want {
			t.Errorf("%s\nthe kernel: %s\nthe stand-in: %s", rules, delivered[i], want)
		}
	}
}
