package worker

import (
	"context"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/schema/evidence"
)

const (
	probeTimeout = 30 * time.Second
	// probeBytes and probeFiles cap what the probes of one round may write.
	probeBytes, probeFiles = 64 << 20, 16384
)

type probeResult struct {
	output string
	ok     bool
	// cut says that it printed too much, or ran out of time.
	cut bool
}

// trustedHome holds an empty .curlrc. Finding none, curl would look in root's home whatever HOME says.
const trustedHome = "/.check"

// writeTrusted covers the files by which the agent could get code into a system program.
func (s system) writeTrusted() error {
	trusted := s.mountPoints()
	for name, content := range map[string]string{
		"/etc/ld.so.preload": "", loaderCache: "", trustedHome + "/.curlrc": "",
		"/etc/nsswitch.conf": "passwd: files\ngroup: files\nshadow: files\nhosts: files\n",
	} {
		if err := trusted.add(sandbox.File{Path: name, Mode: 0o644, Data: []byte(content)}); err != nil {
			return err
		}
	}
	return trusted.write(trustedDir)
}

// setProbing keeps what probes read from counting as the agent's reads, and the time limit from ending them.
func (b *box) setProbing(probing bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.watching.Lock()
	defer b.watching.Unlock()
	b.watcher.read()
	b.probing, b.watcher.skipReads = probing, probing
}

// probe runs the probes in a view of their own: the box's files, under a layer
// that hides what would let the agent into the system's programs, under another
// that takes their writes and is thrown away.
func (b *box) probe(ctx context.Context) (map[string]probeResult, error) {
	if len(b.spec.Probes) == 0 {
		return nil, nil
	}
	b.setProbing(true)
	defer b.setProbing(false)
	j, err := b.newJail(append(agentCaps(), shieldCap), func(m *mounter) {
		m.layers(scratchDir, probeBytes, probeFiles)
		m.overlay(scratchDir, trustedDir+":"+rootDir)
		// The host's cache may name libraries under /usr/local, which is the agent's.
		b.system.enter(m, scratchDir+"/root", loaderCache)
	})
	if err != nil {
		return nil, fmt.Errorf("preparing probes: %w", err)
	}
	defer j.close()
	stopTracing, err := b.traceProbes(j)
	if err != nil {
		return nil, fmt.Errorf("preparing probes: %w", err)
	}
	defer stopTracing()
	results := map[string]probeResult{}
	for _, name := range slices.Sorted(maps.Keys(b.spec.Probes)) {
		var output strings.Builder
		result, session, err := b.run(ctx, j, sandbox.Command{
			// In the environment its text is hidden from the agent, and from its own pgrep -f.
			Args: []string{"sh", "-c", `eval "$CHECK"`},
			Env: append(commonEnv(),
				"CHECK="+b.spec.Probes[name], "PATH="+systemPath, "HOME=/proc/none",
				"CURL_HOME="+trustedHome, "GIT_CONFIG_NOSYSTEM=1", "OPENSSL_CONF=/dev/null", "PYTHONSAFEPATH=1",
			),
			Stdout: &output, Stderr: io.Discard, Timeout: probeTimeout,
		}, nil, 2*b.spec.Limits.Processes)
		if err != nil {
			return nil, fmt.Errorf("probe %s: %w", name, err)
		}
		if session != 0 && len(inSession(session)(b.processes())) > 0 {
			b.kill(inSession(session))
		}
		cut := result.TimedOut || int64(output.Len()) >= b.spec.Limits.OutputBytes
		if cut {
			b.reach(evidence.LimitReceipts)
		}
		results[name] = probeResult{output: validText(strings.TrimSpace(output.String())), ok: result.Status == 0, cut: cut}
	}
	return results, ctx.Err()
}
