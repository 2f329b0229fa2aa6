package sqlite

import (
	"strconv"
	"sync/atomic"

	"github.com/ncruces/go-sqlite3"
	"github.com/ncruces/go-sqlite3/util/vfsutil"
	"github.com/ncruces/go-sqlite3/vfs"
)

const mainName, walSuffix = "database", "-wal"

// folder is the whole file system that SQLite sees. It holds copies, since recovery from a journal writes.
type folder map[string]*file

var foldersMounted atomic.Int64

// mount returns the address at which SQLite finds the files, until unmount is called.
func mount(files Files) (uri string, unmount func()) {
	f := folder{}
	for _, part := range files.Parts() {
		if *part.Content != "" {
			f[mainName+part.Suffix] = &file{SliceFile: []byte(*part.Content)}
		}
	}
	name := "redcase-" + strconv.FormatInt(foldersMounted.Add(1), 10)
	vfs.Register(name, f)
	return "file:" + mainName + "?vfs=" + name, func() { vfs.Unregister(name) }
}

func (f folder) Open(name string, flags vfs.OpenFlag) (vfs.File, vfs.OpenFlag, error) {
	if f[name] == nil && name == mainName+walSuffix {
		f[name] = &file{}
	}
	if f[name] == nil {
		return nil, flags, sqlite3.CANTOPEN
	}
	return f[name], flags, nil
}

func (f folder) Delete(name string, _ bool) error {
	delete(f, name)
	return nil
}

func (f folder) Access(name string, _ vfs.AccessFlag) (bool, error) { return f[name] != nil, nil }

func (f folder) FullPathname(name string) (string, error) { return name, nil }

// file has one user, and cannot grow past [MaxBytes], whatever size a journal asks for.
type file struct{ vfsutil.SliceFile }

func (f *file) WriteAt(data []byte, offset int64) (int, error) {
	if offset+int64(len(data)) > MaxBytes {
		return 0, sqlite3.FULL
	}
	return f.SliceFile.WriteAt(data, offset)
}

func (*file) SizeHint(int64) error             { return nil }
func (*file) Lock(vfs.LockLevel) error         { return nil }
func (*file) Unlock(vfs.LockLevel) error       { return nil }
func (*file) CheckReservedLock() (bool, error) { return false, nil }
