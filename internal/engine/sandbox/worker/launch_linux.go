package worker

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/redcase/redcase/internal/self"
)

// workerName shows in the box as the command line of process 1, so it says nothing of redcase.
const workerName = "sysinit"

// nobody stands in for the host's root.
const nobody = 65534

func init() {
	self.Register(workerName, serve)
	self.Register(LauncherName, func() {
		cmd, err := Command()
		if err == nil {
			cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
			err = Start(cmd)
		}
		if err == nil {
			err = cmd.Wait()
		}
		if err != nil {
			fmt.Fprintln(os.Stderr, "starting a worker in a user namespace:", err)
			os.Exit(1)
		}
	})
}

// Command returns a worker for [Start]. It ends when its standard
// input does, and as the first process of its namespace takes all others with it.
func Command() (*exec.Cmd, error) {
	uid, gid := os.Geteuid(), os.Getegid()
	root, err := isHostRoot()
	if err != nil {
		return nil, err
	}
	if root {
		uid, gid = nobody, nobody
	}
	cmd, err := self.Command(workerName)
	if err != nil {
		return nil, err
	}
	cmd.Env, cmd.Dir = []string{"GOMAXPROCS=2"}, "/"
	cmd.SysProcAttr = &syscall.SysProcAttr{
		Cloneflags: unix.CLONE_NEWUSER | unix.CLONE_NEWNS | unix.CLONE_NEWPID | unix.CLONE_NEWNET |
			unix.CLONE_NEWUTS | unix.CLONE_NEWIPC | unix.CLONE_NEWCGROUP,
		UidMappings:                []syscall.SysProcIDMap{{HostID: uid, Size: 1}},
		GidMappings:                []syscall.SysProcIDMap{{HostID: gid, Size: 1}},
		GidMappingsEnableSetgroups: root,
		// Root's worker has no id in the namespace until it has opened what it will show.
		AmbientCaps: workerCaps(),
		// Ctrl-C is for redcase, which still wants the evidence.
		Setsid: true,
	}
	return cmd, nil
}

// How late the kernel may end a thread's sleep. A worker makes system calls all the time, and while it does, Go's
// monitor thread wakes every 20 µs. Letting it oversleep saves a twentieth of a proof. A box gets the usual value.
const workerSlack, usualSlack = time.Millisecond, 50 * time.Microsecond

// setTimerSlack holds for this thread, and for what it starts. Zero restores what the thread began with.
func setTimerSlack(slack time.Duration) {
	_ = unix.Prctl(unix.PR_SET_TIMERSLACK, uintptr(slack), 0, 0, 0) // only speed depends on it
}

// Start starts a worker. It cannot set the slack of all its threads itself, so it inherits it.
func Start(cmd *exec.Cmd) error {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	setTimerSlack(workerSlack)
	defer setTimerSlack(0)
	return cmd.Start()
}

// isHostRoot tells root from an ordinary user who only looks like it, under "unshare -r".
func isHostRoot() (bool, error) {
	if os.Geteuid() != 0 {
		return false, nil
	}
	data, err := os.ReadFile("/proc/self/uid_map")
	if err != nil {
		return false, err
	}
	if ids := strings.Fields(string(data)); len(ids) == 3 && ids[2] == "1" {
		if ids[1] == "0" {
			return false, errors.New("the only user id here is the host's root, which a box may not have")
		}
		return false, nil
	}
	return true, nil
}
