//go:build ci

package pagetest

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"syscall"
	"testing"
	"time"
)

// browser says how to start one kind of browser.
type browser struct {
	name string
	// command returns the program that serves WebDriver BiDi, and what to ask of it in a new session.
	command func(t testing.TB, profile string) (*exec.Cmd, params)
	// listening finds the port in what the program prints.
	listening *regexp.Regexp
}

// origin is what the client calls itself. Both browsers refuse any that they were not told of.
const origin = "http://localhost"

var browsers = []browser{
	{name: "chromium", command: chromium, listening: regexp.MustCompile(`started successfully on port (\d+)`)},
	{name: "firefox", command: firefox, listening: regexp.MustCompile(`BiDi listening on ws://127.0.0.1:(\d+)`)},
}

func chromium(_ testing.TB, profile string) (*exec.Cmd, params) {
	args := []string{
		"--headless", "--remote-debugging-pipe", "--disable-gpu", "--disable-quic", "--no-first-run",
		"--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-breakpad",
		"--disable-ipc-flooding-protection",
		"--disable-dev-shm-usage", "--hide-scrollbars", "--host-resolver-rules=MAP * ~NOTFOUND",
		"--user-data-dir=" + profile,
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox")
	}
	driver := exec.Command("chromedriver", "--port=0", "--allowed-origins="+origin)
	return driver, params{"goog:chromeOptions": params{"args": args}}
}

// firefoxSettings turn off what Firefox does on its own, and let Tab stop at links on every system.
const firefoxSettings = `
user_pref("network.dns.disabled", true);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("datareporting.policy.dataSubmissionEnabled", false);
user_pref("datareporting.healthreport.uploadEnabled", false);
user_pref("toolkit.telemetry.enabled", false);
user_pref("app.normandy.enabled", false);
user_pref("browser.newtabpage.enabled", false);
user_pref("dom.ipc.processPrelaunch.enabled", false);
user_pref("accessibility.tabfocus", 7);
`

func firefox(t testing.TB, profile string) (*exec.Cmd, params) {
	check(t, os.WriteFile(filepath.Join(profile, "user.js"), []byte(firefoxSettings), 0o666))
	return exec.Command("firefox-esr", "--headless", "--no-remote", "--profile", profile,
		"--remote-debugging-port", "0", "--remote-allow-origins", origin), params{}
}

// start runs the browser until the test ends, and opens a session with it.
func (b browser) start(t testing.TB) *session {
	t.Helper()
	profile, err := os.MkdirTemp("", "redcase-browser-")
	check(t, err)
	program, capabilities := b.command(t, profile)
	program.Env = append(os.Environ(), "HOME="+profile, "XDG_CACHE_HOME="+profile, "MOZ_CRASHREPORTER_DISABLE=1")
	// In a group of its own, it can be ended with all its children.
	program.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	printed, output, err := os.Pipe()
	check(t, err)
	program.Stdout, program.Stderr = output, output
	if err := program.Start(); err != nil {
		t.Fatalf("%v; run .ci/install/browser", err)
	}
	output.Close()
	t.Cleanup(func() {
		_ = syscall.Kill(-program.Process.Pid, syscall.SIGKILL)
		_ = program.Wait()
		printed.Close()
		os.RemoveAll(profile)
	})

	check(t, printed.SetReadDeadline(time.Now().Add(patience)))
	var said string
	for lines := bufio.NewScanner(printed); lines.Scan(); said += lines.Text() + "\n" {
		if port := b.listening.FindStringSubmatch(lines.Text()); port != nil {
			check(t, printed.SetReadDeadline(time.Time{}))
			go func() { _, _ = io.Copy(io.Discard, printed) }()
			return connect(t, fmt.Sprintf("ws://127.0.0.1:%s/session", port[1]), capabilities)
		}
	}
	t.Fatalf("%s did not start:\n%s", b.name, said)
	return nil
}
