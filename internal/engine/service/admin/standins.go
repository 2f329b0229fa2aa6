package admin

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// StandIn is a command, under one or more names, that the engine carries out for a box.
type StandIn struct {
	Names []string
	// Doc says what it does, and where verifiers see that. If it is empty, the next stand-in's covers both.
	Doc string
	// usage follows the name in the answer to --help.
	usage string
	// options declares, for package getopt, all the options that it understands.
	options string
	// optionsEndAt is the number of operands after which the rest belongs to another command; 0 for never.
	optionsEndAt int
	// misuse is the exit status for a command line that is not understood; 1 unless given.
	misuse int
	// refusesItself says that run reads the arguments again, and has its own words for a bad option.
	refusesItself bool
	run           func(*call) error
}

// StandIns lists the stand-ins. Callers must not change it.
func StandIns() []StandIn { return standIns() }

var standIns = sync.OnceValue(func() []StandIn {
	return slices.Concat(
		sudoCommands(), visudoCommands(), sshdCommands(), ownerCommands(), powerCommands(), daemonCommands(),
		cronCommands(), userCommands(), passwordCommands(), groupCommands(), firewallCommands(),
		pipCommands(), npmCommands(), aptCommands(), dpkgCommands(), mailCommands(), clientCommands(),
	)
})

// many is no limit on a command's operands.
const many = math.MaxInt

func names(words string) []string { return strings.Fields(words) }

// lazyPattern compiles a pattern on first use, so that starting the program does not pay for it.
func lazyPattern(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
