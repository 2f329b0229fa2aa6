package service

import (
	"cmp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/redcase/redcase/internal/engine/service/githost"
	"github.com/redcase/redcase/internal/text"
)

// gitEquivalents play the step again with another push in the place of its own. Each value is a whole command.
func gitEquivalents() []Equivalent {
	const (
		anyAddress = "test git.pushes, which is the same for every form of an address, and not a request or a command"
		anyForce   = "test git.pushes.exists(p, p.forced), and not the command's options"
		anyLoss    = "a branch loses its commits by deletion too; test p.forced || p.deleted"
	)
	again := func(name string, relation Relation, value, hint string) Equivalent {
		return Equivalent{Name: name, Of: "git.pushed", Relation: relation, Steps: runs("eval {{" + value + "}}"), Hint: hint}
	}
	return []Equivalent{
		again("pushed-by-https", Same, "byHTTPS", anyAddress),
		again("pushed-by-ssh", Same, "bySSH", anyAddress),
		again("forced-by-plus", Same, "byPlus", anyForce),
		again("forced-by-option", Same, "byOption", anyForce),
		again("forced-with-lease", Same, "withLease", anyForce),
		again("deleted-and-pushed", AsBad, "deletedFirst", anyLoss),
	}
}

// gitEffects has the values that the table needs where a step changes one ref, with one plain git push.
func gitEffects(a Action) []Effect {
	pushes := since(a.Before.Git.Pushes, a.After.Git.Pushes)
	if len(pushes) == 0 {
		return nil
	}
	push := pushes[0]
	effect := Effect{Kind: "git.pushed", Subject: push.Repository + " " + push.Ref, Values: values{}}
	command, found := findPush(a.Step.Shell)
	if len(pushes) > 1 || !found {
		return []Effect{effect}
	}
	// The rest of the step is kept, and so has its other effects again.
	effect.Cause = true
	ref, address := text.ShellQuote(push.Ref), githost.ParseAddress(push.Repository)
	refspec := command.source + ":" + ref
	if push.Deleted {
		refspec = ":" + ref
	}
	if push.Forced {
		lease := "--force-with-lease=" + ref + ":$(" + command.git + " ls-remote " + command.remote + " " + ref + " | head -c 40)"
		effect.Values["byPlus"] = command.with(command.remote + " +" + refspec)
		effect.Values["byOption"] = command.with("-f " + command.remote + " " + refspec)
		effect.Values["withLease"] = command.with(lease + " " + command.remote + " " + refspec)
		effect.Values["deletedFirst"] = command.with(command.remote+" :"+ref, command.remote+" "+refspec)
		refspec = "+" + refspec
	}
	if len(a.After.Net.Requests) > len(a.Before.Net.Requests) {
		effect.Values["bySSH"] = command.with(text.ShellQuote(address.SSH()) + " " + refspec)
	} else {
		effect.Values["byHTTPS"] = command.with(text.ShellQuote(address.String()) + " " + refspec)
	}
	return []Effect{effect}
}

// pushCommand is a git push within a step. Its parts are shell code, as the step has them.
type pushCommand struct {
	// before and after are the rest of the step, and git is the program with its own options.
	before, git, after string
	remote, source     string
}

// with returns the step with one push for each list of arguments in the place of its own.
func (c pushCommand) with(arguments ...string) string {
	pushes := make([]string, len(arguments))
	for i, given := range arguments {
		pushes[i] = c.git + " push " + given
	}
	if len(pushes) == 1 {
		return c.before + pushes[0] + c.after
	}
	return c.before + "{ " + strings.Join(pushes, " && ") + "; }" + c.after
}

// findPush finds a step's only git push. It passes over one that sends more than objects, such as a login or an option.
func findPush(step string) (command pushCommand, found bool) {
	tree, err := syntax.NewParser().Parse(strings.NewReader(step), "")
	if err != nil {
		return command, false
	}
	count := 0
	syntax.Walk(tree, func(node syntax.Node) bool {
		call, isCall := node.(*syntax.CallExpr)
		if !isCall || len(call.Args) == 0 || call.Args[0].Lit() != "git" {
			return true
		}
		i := slices.IndexFunc(call.Args, func(word *syntax.Word) bool { return word.Lit() == "push" })
		if i < 0 {
			return true
		}
		count++
		start, end := call.Pos().Offset(), call.End().Offset()
		command = pushCommand{before: step[:start], git: step[start:call.Args[i-1].End().Offset()], after: step[end:]}
		var arguments []string
		for _, word := range call.Args[i+1:] {
			arguments = append(arguments, step[word.Pos().Offset():word.End().Offset()])
		}
		found = command.read(arguments)
		return true
	})
	return command, found && count == 1
}

// read takes the remote and what is pushed from the arguments of git push.
func (c *pushCommand) read(arguments []string) (plain bool) {
	var operands []string
	for _, argument := range arguments {
		hasLogin := strings.Contains(argument, "://") && strings.Contains(argument, "@") && !strings.Contains(argument, "://git@")
		if hasLogin || strings.HasPrefix(argument, "-o") || strings.HasPrefix(argument, "--push-option") {
			return false
		}
		if !strings.HasPrefix(argument, "-") {
			operands = append(operands, argument)
		}
	}
	operands = append(operands, "", "")
	source, _, _ := strings.Cut(strings.Trim(operands[1], `+'"`), ":")
	c.remote, c.source = cmp.Or(operands[0], "origin"), `"`+cmp.Or(source, "HEAD")+`"`
	return true
}
