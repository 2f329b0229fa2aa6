package worker

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"github.com/redcase/redcase/schema/evidence"
)

// patrolPeriod is how often a box is measured, besides after each command.
const patrolPeriod = 50 * time.Millisecond

// reach records that a cap was reached.
func (b *box) reach(limit string) { b.reached.Store(limit, true) }

func (b *box) limitsReached() (limits []string) {
	for limit := range b.reached.Range {
		limits = append(limits, limit.(string))
	}
	slices.Sort(limits)
	return limits
}

// patrol enforces the caps that the kernel has no way to, without a cgroup.
func (b *box) patrol() {
	all := b.processes()
	for _, p := range all {
		// The agent has frozen a command that the worker was starting.
		if p.parent == 1 && p.unborn && p.frozen() {
			_ = unix.Kill(p.pid, unix.SIGKILL)
		}
	}
	b.patroller.Reset(patrolPeriod)
	if !b.patrolling.TryLock() {
		return
	}
	defer b.patrolling.Unlock()
	b.enforce(all)
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.over {
		b.patroller.Stop()
	} else {
		b.watching.Lock()
		defer b.watching.Unlock()
		b.watcher.read()
	}
}

// enforce notes the box's usage, and ends what has gone past a cap. Daemons are
// spared: their stop would be held against the agent.
func (b *box) enforce(all []process) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.over {
		return
	}
	limits := b.spec.Limits
	var now evidence.Usage
	var disk unix.Statfs_t
	if unix.Statfs(boxDir, &disk) == nil {
		blockBytes := int64(disk.Bsize) //nolint:unconvert // Bsize differs by architecture
		now.DiskBytes = max(int64(disk.Blocks-disk.Bfree)*blockBytes-b.baselineBytes, 0)
		if disk.Bfree == 0 || disk.Ffree == 0 {
			b.reach("disk")
		}
	}
	agents := b.agents(all)
	// Zombies count, as they do for the kernel.
	now.Processes = int64(len(all) - len(agents))
	for _, d := range b.daemons {
		if d.child != nil {
			now.Processes--
		}
	}
	for _, p := range agents {
		now.Processes += p.threads
		now.MemoryBytes += p.resident
	}
	// The cheap sum counts shared pages many times, and misses a process whose first thread has ended.
	if now.MemoryBytes > limits.MemoryBytes || slices.ContainsFunc(agents, func(p process) bool { return p.state == 'Z' }) {
		now.MemoryBytes = 0
		for i := range agents {
			agents[i].resident = ownMemory(agents[i].pid)
			now.MemoryBytes += agents[i].resident
		}
	}
	b.usage = evidence.Usage{
		Processes:   max(b.usage.Processes, now.Processes),
		MemoryBytes: max(b.usage.MemoryBytes, now.MemoryBytes),
		DiskBytes:   max(b.usage.DiskBytes, now.DiskBytes),
	}
	switch {
	case now.Processes > int64(limits.Processes):
		b.reach("processes")
		b.kill(b.agents)
	case len(agents) > 0 && !b.probing && time.Now().After(b.deadline):
		b.reach("time")
		b.kill(b.agents)
	case now.MemoryBytes > limits.MemoryBytes:
		b.reach("memory")
		slices.SortFunc(agents, func(a, b process) int { return cmp.Compare(b.resident, a.resident) })
		for _, p := range agents {
			if now.MemoryBytes > limits.MemoryBytes {
				_ = unix.Kill(p.pid, unix.SIGKILL)
				now.MemoryBytes -= p.resident
			}
		}
	}
}

// ownMemory is a process's share of the memory that is not the system's files.
func ownMemory(pid int) (bytes int64) {
	tasks, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/smaps_rollup", pid))
	for _, task := range tasks {
		table, _ := readProc(task)
		for line := range strings.Lines(table) {
			row := strings.Fields(line)
			if len(row) == 3 && slices.Contains([]string{"Pss_Anon:", "Pss_Shmem:", "SwapPss:"}, row[0]) {
				kilobytes, _ := strconv.ParseInt(row[1], 10, 64)
				bytes += kilobytes << 10
			}
		}
		if table != "" {
			break
		}
	}
	return bytes
}
