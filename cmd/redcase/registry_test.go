package main

import (
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/redcase/redcase/internal/registry/registrytest"
)

func init() {
	scriptCommands["registry"] = registryCommand
	scriptCommands["become"] = become
	scriptCommands["last-line"] = lastLine
	scriptCommands["cached"] = cachedCommand
}

// registryFaults are what "registry is NAME" makes of the registry, which always wants a login.
var registryFaults = map[string][]registrytest.Middleware{
	"sound":     nil,
	"tampering": {registrytest.Sending("blobs", registrytest.Flipped)},
	"breaking":  {registrytest.Sending("blobs", registrytest.CutOff), registrytest.DropUploads},
}

// registries holds each scenario's, by its address.
var registries sync.Map

// registryCommand is "registry start", which sets $REGISTRY to its host; "registry is FAULT"; or "registry stop".
func registryCommand(ts *testscript.TestScript, _ bool, args []string) {
	if args[0] == "start" {
		server := registrytest.New()
		server.Use(registrytest.WantLogin)
		ts.Defer(server.Close)
		ts.Setenv("REGISTRY", server.Host)
		registries.Store(server.Host, server)
		return
	}
	found, _ := registries.Load(ts.Getenv("REGISTRY"))
	server := found.(*registrytest.Registry)
	if args[0] == "stop" {
		// The port stays taken, or another scenario could get it.
		server.Use(func(http.ResponseWriter, *http.Request, http.Handler) { panic(http.ErrAbortHandler) })
		return
	}
	faults, known := registryFaults[args[1]]
	if !known {
		ts.Fatalf("no registry is %q", args[1])
	}
	server.Use(append(slices.Clone(faults), registrytest.WantLogin)...)
}

// become switches to a user's own home, cache and logins: "become NAME [PASSWORD]".
func become(ts *testscript.TestScript, _ bool, args []string) {
	home, password := ts.MkAbs(filepath.Join("home", args[0])), registrytest.Password
	if len(args) > 1 {
		password = args[1]
	}
	ts.Setenv("HOME", home)
	ts.Setenv("XDG_CACHE_HOME", filepath.Join(home, "cache"))
	ts.Setenv("DOCKER_CONFIG", home)
	ts.Check(os.MkdirAll(home, 0o700))
	logins := registrytest.Logins(password, ts.Getenv("REGISTRY"))
	ts.Check(os.WriteFile(filepath.Join(home, "config.json"), []byte(logins), 0o600))
}

// lastLine sets a variable to the last line of the last command's output: "last-line NAME".
func lastLine(ts *testscript.TestScript, _ bool, args []string) {
	lines := strings.Split(strings.TrimSpace(ts.ReadFile("stdout")), "\n")
	ts.Setenv(args[0], lines[len(lines)-1])
}

// cachedCommand is "cached nothing", which checks that the user has kept no part of any pull,
// or "cached tamper", which changes each pulled zip.
func cachedCommand(ts *testscript.TestScript, _ bool, args []string) {
	dir := filepath.Join(ts.Getenv("XDG_CACHE_HOME"), "redcase", "oci")
	files, err := filepath.Glob(filepath.Join(dir, "*", "*"))
	ts.Check(err)
	if args[0] == "nothing" && files != nil {
		ts.Fatalf("the cache holds %q", files)
	}
	for _, file := range files {
		if data := ts.ReadFile(file); strings.HasPrefix(data, "PK") {
			ts.Check(os.WriteFile(file, []byte("pk"+data[2:]), 0o600))
		}
	}
}
