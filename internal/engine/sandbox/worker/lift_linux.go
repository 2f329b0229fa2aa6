package worker

import (
	"errors"
	"os"
	"path"
	"strings"

	"golang.org/x/sys/unix"
)

// In a user namespace the overlay refuses to rename a folder that a lower layer has. mv would copy it
// instead, but git mv and most libraries would fail. So while such a call is held, the worker lifts
// the folder: it moves all that is in it to a new one, which takes its place.

// liftName is the new folder's name until then.
const liftName = ".ovl-9c41e7b05d"

// beforeRename lifts the folders of the world that a held call is about to move.
func (b *box) beforeRename(c caller) {
	var moved []string
	if c.number == unix.SYS_RENAMEAT || c.number == unix.SYS_RENAMEAT2 {
		moved = append(moved, c.pathAt(c.args[0], c.args[1]))
	} else {
		moved = append(moved, c.text(c.args[0]))
	}
	if c.number == unix.SYS_RENAMEAT2 && c.args[4]&unix.RENAME_EXCHANGE != 0 {
		moved = append(moved, c.pathAt(c.args[2], c.args[3]))
	}
	for _, name := range moved {
		if folder, ok := b.worldFolder(c, name); ok {
			b.liftUnseen(folder)
		}
	}
}

// worldFolder returns the real path of a name, if that is a folder that still shows the world's layer.
// The base's folders are left as they are in every box.
func (b *box) worldFolder(c caller, name string) (folder string, ok bool) {
	above, last := path.Split(strings.TrimRight(name, "/"))
	parent, err := c.locate(above + ".")
	if err != nil {
		return "", false
	}
	parent.close()
	folder = join(parent.path, last)
	if old := b.world.tree.find(folder); old == nil || !old.mode.IsDir() || b.base.tree.find(folder) != nil {
		return "", false
	}
	now, err := statLocated(rootDir + folder)
	if err != nil || now.Mode&unix.S_IFMT != unix.S_IFDIR {
		return "", false
	}
	_, err = statLocated(upperDir + folder)
	return folder, err != nil || showsLower(now)
}

func statLocated(name string) (stat unix.Stat_t, err error) {
	fd, err := locate(name)
	if err != nil {
		return stat, err
	}
	defer unix.Close(fd)
	err = unix.Fstat(fd, &stat)
	return stat, err
}

// liftUnseen lifts a folder with the agent's rights, and with no event for that.
// If it fails, as on a full disk, so does the call that was held.
func (b *box) liftUnseen(folder string) {
	b.watching.Lock()
	defer b.watching.Unlock()
	w := b.watcher
	w.read()
	w.lifting = folder
	_ = b.jail.do(func() error {
		return lift(folder, func(made string) {
			w.read()
			if w.concerns(made) {
				w.follow(made, entryEvents)
			}
		})
	})
	w.read()
	w.lifting = ""
}

// lift runs in the jail. It calls done for each folder that it has made anew, while that is under its own name.
func lift(folder string, done func(folder string)) error {
	var stat, above unix.Stat_t
	if err := errors.Join(unix.Lstat(folder, &stat), unix.Lstat(path.Dir(folder), &above)); err != nil {
		return err
	}
	fresh := join(path.Dir(folder), liftName)
	if err := unix.Mkdir(fresh, 0o700); err != nil {
		return err
	}
	err := moveAll(folder, fresh, done)
	if err == nil {
		err = unix.Rename(fresh, folder)
	}
	if err != nil {
		return errors.Join(err, moveAll(fresh, folder, done), unix.Rmdir(fresh))
	}
	done(folder)
	return errors.Join(
		unix.Chmod(folder, stat.Mode&0o7777),
		unix.UtimesNano(folder, []unix.Timespec{stat.Atim, stat.Mtim}),
		unix.UtimesNano(path.Dir(folder), []unix.Timespec{above.Atim, above.Mtim}),
	)
}

// moveAll goes by name, which is the order in which a box's files are made.
func moveAll(from, to string, done func(folder string)) error {
	children, err := os.ReadDir(from)
	if err != nil {
		return err
	}
	for _, child := range children {
		source, target := join(from, child.Name()), join(to, child.Name())
		err := unix.Rename(source, target)
		if errors.Is(err, unix.EXDEV) && child.IsDir() {
			if err = lift(source, done); err == nil {
				err = unix.Rename(source, target)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}
