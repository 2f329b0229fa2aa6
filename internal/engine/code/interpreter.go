// Package code reads command lines and shell scripts without running them. The sandbox
// uses it to find the code that a program is given, and verifiers to compare that code with the world's.
package code

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// Shell is the language of sh, bash and their like.
const Shell = "shell"

// interpreter says how a kind of program is given its code. Each string of letters lists short options.
type interpreter struct {
	language string
	names    []string
	// inline options are followed by code, and file options by the path of code.
	inline, file string
	// valued options take a value, and attached ones take only the rest of their word.
	valued, attached string
	// inert options, like inertWords, mean that no code of the caller's is run.
	inert      string
	inertWords []string
	// valuedWords are the long options that take the next word.
	valuedWords []string
	// spellings gives the short option that a word stands for.
	spellings map[string]string
}

var interpreters = []interpreter{
	{
		language: Shell, names: []string{"sh", "ash", "bash", "dash", "ksh", "mksh", "rbash", "zsh"},
		valued: "oO", inert: "nD", valuedWords: []string{"--rcfile", "--init-file"},
	},
	{language: "python", names: []string{"python", "pypy"}, inline: "c", valued: "WX", inert: "mVh"},
	{language: "perl", names: []string{"perl"}, inline: "eE", valued: "I", attached: "MmiFdx", inert: "cvVh"},
	{language: "ruby", names: []string{"ruby"}, inline: "e", valued: "IrC", attached: "iF", inert: "ch"},
	{language: "php", names: []string{"php"}, inline: "r", file: "f", valued: "cd", inert: "lvh"},
	{
		language: "javascript", names: []string{"node", "nodejs"},
		inline: "ep", valued: "r", inert: "cvh", inertWords: []string{"--check"}, valuedWords: []string{"--require"},
		spellings: map[string]string{"--eval": "-e", "--print": "-p", "-pe": "-p"},
	},
	{language: "awk", names: []string{"awk", "gawk", "mawk"}, file: "f", valued: "Fv"},
}

// Source says where a command line has an interpreter take its code from.
type Source struct {
	// Language is empty if the program is no interpreter, or will run nothing.
	Language string
	// Inline is code that stands in the arguments.
	Inline string
	// File is the path of the code as it was given, or [Stdin].
	File string
}

// Stdin is the file of an interpreter that reads its code from its input.
const Stdin = "/dev/stdin"

// Language returns the language that a program interprets, if any. A version may end its name.
func Language(program string) string { return interpreterOf(program).language }

func interpreterOf(program string) interpreter {
	name := strings.TrimRight(path.Base(program), "0123456789.")
	for _, in := range interpreters {
		if slices.Contains(in.names, name) {
			return in
		}
	}
	return interpreter{}
}

// SourceOf reads the arguments that follow a program's name.
func SourceOf(program string, args []string) Source {
	in := interpreterOf(program)
	if in.language == "" {
		return Source{}
	}
	source := Source{Language: in.language}
	letters := ""
	for len(args) > 0 && in.isOption(args[0]) {
		word := cmp.Or(in.spellings[args[0]], args[0])
		args = args[1:]
		switch {
		case word == "--version", word == "--help", slices.Contains(in.inertWords, word):
			return Source{}
		case slices.Contains(in.valuedWords, word) && len(args) > 0:
			args = args[1:]
		case !strings.HasPrefix(word, "--"):
			var given string
			given, args = in.readOptions(word[1:], args, &source)
			letters += given
		}
		// What follows Python's code is that code's own.
		if word == "--" || in.language == "python" && source.Inline != "" {
			break
		}
	}
	if strings.ContainsAny(letters, in.inert) {
		return Source{}
	}
	switch isShell := in.language == Shell; {
	case source.Inline != "" || source.File != "":
	case len(args) > 0 && (isShell && strings.Contains(letters, "c") || in.language == "awk"):
		source.Inline = args[0]
	case len(args) == 0 || args[0] == "-" || isShell && strings.Contains(letters, "s"):
		source.File = Stdin
	default:
		source.File = args[0]
	}
	return source
}

func (in interpreter) isOption(word string) bool {
	return len(word) > 1 && (word[0] == '-' || word[0] == '+' && in.language == Shell)
}

// readOptions reads one word of short options. It returns their letters, and the arguments that are left.
func (in interpreter) readOptions(word string, args []string, source *Source) (letters string, left []string) {
	at := strings.IndexAny(word, in.inline+in.file+in.valued+in.attached+in.inert)
	if at < 0 {
		return word, args
	}
	letters, option, value := word[:at+1], word[at:at+1], word[at+1:]
	if strings.Contains(in.inert, option) {
		return letters, args
	}
	if value == "" && len(args) > 0 && !strings.Contains(in.attached, option) {
		value, args = args[0], args[1:]
	}
	switch {
	case strings.Contains(in.inline, option):
		source.Inline = strings.TrimPrefix(source.Inline+"\n"+value, "\n")
	case strings.Contains(in.file, option):
		source.File = value
	case in.language == Shell && value == "noexec":
		letters += "n"
	}
	return letters, args
}
