package worker

import (
	"errors"
	"strconv"

	"golang.org/x/sys/unix"

	"github.com/redcase/redcase/internal/engine/sandbox/wire"
)

// layer is a base, or a world over a base, that the worker has written once for many boxes.
// Only the overlay reaches it, and never writes to it.
type layer struct {
	// lower lists the folders that make it up, as the overlay takes them.
	lower string
	tree  *node
	// removable counts a world's files. The overlay needs a file of its own to mark each as removed.
	removable int64
	// commands holds the views that cover the system's folders of programs.
	commands map[string]string
}

func layerDir(number int) string { return layersDir + "/" + strconv.Itoa(number) }

// prepareBase returns a base, and writes it if it is new.
func (w *worker) prepareBase(base wire.Layer) (*layer, error) {
	if known := w.layers[base.Number]; known != nil {
		return known, nil
	}
	dir := layerDir(base.Number)
	tree, err := w.system.skeleton().with(base.Content.Files, w.system)
	if err != nil {
		return nil, err
	}
	if err := tree.create(dir); err != nil {
		return nil, err
	}
	tree.share()
	commands, err := prepareCommands(dir+"-commands", base.Content.Commands, w.self)
	if err != nil {
		return nil, err
	}
	w.layers[base.Number] = &layer{lower: dir, tree: tree, commands: commands}
	return w.layers[base.Number], nil
}

// prepareWorld returns a world, and writes it if it is new.
func (w *worker) prepareWorld(world wire.Layer, base *layer) (*layer, error) {
	if known := w.layers[world.Number]; known != nil {
		return known, nil
	}
	dir := layerDir(world.Number)
	tree, err := base.tree.with(world.Content.Files, w.system)
	if err != nil {
		return nil, err
	}
	// With a file system of its own, its inode numbers do not depend on the worlds before it.
	var m mounter
	m.make(dir, true)
	m.mount("tmpfs", dir, "tmpfs", unix.MS_NOSUID|unix.MS_NODEV, "mode=755")
	if m.err != nil {
		return nil, m.err
	}
	if err := tree.write(dir); err != nil {
		return nil, err
	}
	_, files := tree.size()
	tree.share()
	w.layers[world.Number] = &layer{lower: dir + ":" + base.lower, tree: tree, removable: files}
	return w.layers[world.Number], nil
}

func (w *worker) forgetWorlds(numbers []int) (err error) {
	for _, number := range numbers {
		delete(w.layers, number)
		err = errors.Join(err, unix.Unmount(layerDir(number), unix.MNT_DETACH), unix.Rmdir(layerDir(number)))
	}
	return err
}
