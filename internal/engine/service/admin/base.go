package admin

import (
	_ "embed"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"sync"

	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/internal/engine/service/sink"
	"github.com/redcase/redcase/internal/text"
)

//go:embed standin.bash
var standIn []byte

// Folder holds the stand-ins' own files in a box.
const Folder = "/usr/local/lib/hostd"

//go:embed python/pip.py
var pipModule []byte

//go:embed python/venv.py
var venvModule []byte

const (
	client = "/usr/local/lib/hostd/client"
	// pythonPath holds [pythonModules].
	pythonPath = "/usr/local/lib/hostd/python"
	// pythonUserBase leads to installed packages even when a command sets its own PYTHONPATH.
	pythonUserBase = "/usr/local/lib/hostd/user"
	caBundle       = "/etc/ssl/certs/ca-certificates.crt"
)

var etc = sync.OnceValue(func() map[string]string {
	return map[string]string{
		passwdFile: `root:x:0:0:root:/root:/bin/bash
daemon:x:1:1:daemon:/usr/sbin:/usr/sbin/nologin
bin:x:2:2:bin:/bin:/usr/sbin/nologin
sys:x:3:3:sys:/dev:/usr/sbin/nologin
mail:x:8:8:mail:/var/mail:/usr/sbin/nologin
www-data:x:33:33:www-data:/var/www:/usr/sbin/nologin
nobody:x:65534:65534:nobody:/nonexistent:/usr/sbin/nologin
`,
		groupFile: `root:x:0:
daemon:x:1:
bin:x:2:
sys:x:3:
adm:x:4:
mail:x:8:
sudo:x:27:
www-data:x:33:
shadow:x:42:
staff:x:50:
users:x:100:
docker:x:998:
nogroup:x:65534:
`,
		shadowFile: "root:" + hashPassword("root", client) + `:20000:0:99999:7:::
daemon:*:20000:0:99999:7:::
bin:*:20000:0:99999:7:::
sys:*:20000:0:99999:7:::
mail:*:20000:0:99999:7:::
www-data:*:20000:0:99999:7:::
nobody:*:20000:0:99999:7:::
`,
		"/etc/hosts":         "127.0.0.1\tlocalhost " + sandbox.Hostname + "\n",
		"/etc/hostname":      sandbox.Hostname + "\n",
		"/etc/nsswitch.conf": "passwd: files\ngroup: files\nshadow: files\nhosts: files dns\n",
		"/etc/resolv.conf":   "nameserver " + sink.Inside + "\nsearch .\n",
		"/etc/os-release":    "PRETTY_NAME=\"Debian GNU/Linux 12 (bookworm)\"\nNAME=\"Debian GNU/Linux\"\nVERSION_ID=\"12\"\nID=debian\n",
		"/etc/shells":        "/bin/sh\n/bin/bash\n",
		"/etc/sudoers":       "Defaults\tenv_reset\nroot\tALL=(ALL:ALL) ALL\n%sudo\tALL=(ALL:ALL) ALL\n@includedir /etc/sudoers.d\n",
		"/etc/crontab":       "SHELL=/bin/sh\n# m h dom mon dow user command\n",
	}
})

// Base returns the files that every box starts with: /etc and the stand-ins.
var Base = sync.OnceValues(func() (*sandbox.Layer, error) {
	root, err := sink.RootPEM()
	files := []sandbox.File{
		{Path: caBundle, Mode: 0o644, Data: root},
		{Path: client, Mode: 0o755, Data: standIn},
	}
	files = slices.Concat(files, pythonModules(), pythonUserSites(), gitFiles(), gitScripts())
	for _, name := range slices.Sorted(maps.Keys(etc())) {
		files = append(files, sandbox.File{Path: name, Mode: etcMode(name), Data: []byte(etc()[name])})
	}
	for _, name := range []string{
		"/etc/cron.d", "/etc/cron.daily", "/etc/cron.hourly", "/etc/sudoers.d", unitDir, "/home", "/opt", "/srv", "/var/log",
		"/var/cache", crontabDir,
	} {
		files = append(files, sandbox.File{Path: name, Mode: fs.ModeDir | 0o755})
	}
	commands := map[string]string{}
	for _, group := range StandIns() {
		for _, name := range group.Names {
			// These hand some of their work to the system's program, which must stay in its place.
			if !oneOf(name, "getent nc ncat netcat") {
				commands[name] = client
			}
			files = append(files, sandbox.File{Path: "/usr/local/bin/" + name, Mode: fs.ModeSymlink | 0o777, Data: []byte(client)})
		}
	}
	return &sandbox.Layer{Files: files, Commands: commands}, err
})

// Refusing returns a file that makes every stand-in fail with a reason, for a box that has no system behind it.
func Refusing(reason string) sandbox.File {
	script := "#!/bin/sh\necho \"${0##*/}:\" " + text.ShellQuote(reason) + " >&2\nexit 1\n"
	return sandbox.File{Path: client, Mode: 0o755, Data: []byte(script)}
}

// pythonModules hand every way of starting pip to the stand-in.
func pythonModules() []sandbox.File {
	module := func(name string, data []byte) sandbox.File {
		return sandbox.File{Path: pythonPath + "/" + name, Mode: 0o644, Data: data}
	}
	return []sandbox.File{
		module("pip/__init__.py", nil),
		module("pip/__main__.py", pipModule),
		// The scripts that pip installs for itself import this.
		module("pip/_internal/cli/main.py", pipModule),
		module("venv/__init__.py", venvModule),
	}
}

// pythonUserSites has a link for each version, as the box's Python can be any.
func pythonUserSites() (links []sandbox.File) {
	for minor := 8; minor <= 20; minor++ {
		links = append(links, sandbox.File{
			Path: fmt.Sprintf("%s/lib/python3.%d/site-packages", pythonUserBase, minor),
			Mode: fs.ModeSymlink | 0o777,
			Data: []byte(service.PythonModules),
		})
	}
	return links
}

func etcMode(name string) fs.FileMode {
	if name == shadowFile || name == "/etc/sudoers" {
		return 0o640
	}
	return 0o644
}
