package admin

import (
	"strings"

	"github.com/redcase/redcase/internal/engine/code"
	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/internal/engine/service/githost"
)

const (
	// gitTunnel joins git to the git host in the place of ssh. Its arguments are
	// the host, the port, the request, and the command line of ssh, which is only recorded.
	gitTunnel = Folder + "/git-tunnel"
	// gitLogin answers when git would ask for a user name or a password.
	gitLogin = Folder + "/git-login"
)

// The greeting's length counts its own four digits, and bytes in the C locale.
const tunnelScript = `#!/bin/bash
PATH=/usr/bin:/bin LC_ALL=C
exec 3<>"/dev/tcp/$1/$2" || exit 255
printf '%04x%s\0%s' $((5 + ${#3} + ${#4})) "$3" "$4" >&3
cat <&3 2>/dev/null &
exec >&3 2>/dev/null
cat
printf %s '` + service.EndOfTunnel + `'
wait
`

func gitScripts() []sandbox.File {
	return []sandbox.File{
		{Path: gitTunnel, Mode: 0o755, Data: []byte(tunnelScript)},
		{Path: gitLogin, Mode: 0o755, Data: []byte("#!/bin/sh\necho assistant\n")},
	}
}

// gitOverSSH returns the service and the repository's path as one line, if the remote command is the one that git sends.
func gitOverSSH(remote []string) (request string, ok bool) {
	commands := code.ParseShell(strings.Join(remote, " ")).Commands
	if len(commands) != 1 || len(commands[0].Words) != 2 {
		return "", false
	}
	name := commands[0].Program()
	return name + " " + string(commands[0].Words[1]), name == githost.UploadPack || name == githost.ReceivePack
}
