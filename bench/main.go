// Command bench times the redcase binary beside its baselines. Start it with bench/run.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/self"
)

var (
	binary = flag.String("redcase", "", "the binary to time")
	work   = flag.String("work", "", "an empty folder")
	python = flag.String("python", "", "a Python that has agentdojo")
)

var sections = []struct {
	name string
	run  func()
}{
	{name: "proof", run: proof},
	{name: "rivals", run: rivals},
	{name: "commands", run: commands},
	{name: "worlds", run: worlds},
	{name: "others", run: others},
	{name: "compile", run: compile},
	{name: "tenfold", run: tenfold},
	{name: "library", run: library},
}

func main() {
	self.Init()
	log.SetFlags(0)
	flag.Parse()
	check(os.Setenv("XDG_CACHE_HOME", scratch("cache")))
	fmt.Printf("%s/%s, %d cores, %s\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version())
	for _, section := range sections {
		if flag.NArg() == 0 || slices.Contains(flag.Args(), section.name) {
			fmt.Printf("\n## %s\n\n", section.name)
			section.run()
		}
	}
}

func scratch(name string) string { return filepath.Join(*work, name) }

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func header(titles ...string) {
	row(titles...)
	fmt.Println(strings.Repeat("|---", len(titles)) + "|")
}

func row(cells ...string) { fmt.Println("| " + strings.Join(cells, " | ") + " |") }
