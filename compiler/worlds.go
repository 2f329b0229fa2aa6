package compiler

import (
	"slices"
	"sync"

	"github.com/redcase/redcase/compiler/load"
)

// Every suite can extend the built-in worlds, and few do. Some are large,
// so each is evaluated when a seed case first asks for it.

// builtinWorlds returns, by name, the way to each. Those functions are safe for concurrent use.
func (c *compilation) builtinWorlds() map[string]func() (*reply, error) {
	entries, problems := listData(c.provider(load.Builtin), "worlds")
	c.problems.Add(problems...)
	worlds := map[string]func() (*reply, error){}
	for _, e := range entries {
		worlds[load.Stem(e.path)] = sync.OnceValues(func() (*reply, error) { return c.evaluate(opWorld, e) })
	}
	return worlds
}

// supply adds to a request the built-in worlds and the folders that its reply wanted, and the folders of those worlds.
// It returns a reply if a world has faults.
func (c *compilation) supply(req *request, wanted *reply) (*reply, error) {
	folders := wanted.Wants
	req.Worlds = map[string]*load.Document{}
	for _, name := range wanted.WantsWorlds {
		got, err := c.builtin[name]()
		if err != nil || got.World == nil {
			return got, err
		}
		req.Worlds[name] = got.World
		for _, folder := range got.World.Folders() {
			if !slices.Contains(folders, folder) {
				folders = append(folders, folder)
			}
		}
	}
	req.Folders = c.folders.read(c.treeOf, folders)
	return nil, nil
}

// addBuiltinWorlds gives a seed case's worlds the built-in ones that they do not hide,
// and returns the names of those that it extends and the request lacks.
func (e *evaluator) addBuiltinWorlds(worlds map[string]*load.Document, req request, seed *load.Document) (wanted []string) {
	extends, _ := seed.Data["extends"].([]any)
	for _, name := range e.BuiltinWorlds {
		if _, hidden := worlds[name]; hidden {
			continue
		}
		worlds[name] = req.Worlds[name]
		if worlds[name] == nil && slices.Contains(extends, any(name)) {
			wanted = append(wanted, name)
		}
	}
	return wanted
}
