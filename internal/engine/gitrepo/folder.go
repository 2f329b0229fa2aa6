package gitrepo

import (
	"bytes"
	"cmp"
	"compress/zlib"
	"errors"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/go-git/go-git/v5/plumbing"

	"github.com/redcase/redcase/schema"
)

// File is a file or a symbolic link in a box.
type File struct {
	// Content is the link's target, for a link.
	Content string
	Link    bool
	// Cut says that Content is only the start.
	Cut bool
}

// MayBelong reports whether a file may be part of the repository at a path.
// A linked working tree has its files in another's .git.
func MayBelong(name, at string) bool {
	rest, inside := strings.CutPrefix(name, strings.TrimSuffix(at, "/")+"/")
	top, _, _ := strings.Cut(rest, "/")
	ofBare := slices.Contains([]string{"HEAD", "refs", "packed-refs", "shallow", "objects", "reftable"}, top)
	return inside && ofBare || strings.Contains(name+"/", ".git/")
}

// FilesOf returns those of a world's files that may be part of the repository at a path.
func FilesOf(world map[string]schema.File, at string) map[string]File {
	files := map[string]File{}
	for name, file := range world {
		if !file.Dir && MayBelong(name, at) {
			content, _ := file.Content() // checked when the case was compiled
			files[name] = File{Content: cmp.Or(file.Link, string(content)), Link: file.Link != ""}
		}
	}
	return files
}

// ErrUnknown marks the error of a repository that git may be able to read, though this package cannot.
var ErrUnknown = errors.New("it cannot be read")

func unknown(format string, a ...any) error {
	return fmt.Errorf("%w: %s", ErrUnknown, fmt.Sprintf(format, a...))
}

// Damaged reports whether an error says that the repository is broken, so that git could not read it either.
func Damaged(err error) bool {
	return err != nil && !errors.Is(err, ErrLimit) && !errors.Is(err, ErrUnknown)
}

// Worse returns the first error, unless only the second leaves open what the repository holds.
func Worse(first, second error) error {
	if Damaged(first) && second != nil && !Damaged(second) {
		return second
	}
	return cmp.Or(first, second)
}

// Folder is a repository as it lies in a box. It is not safe for concurrent use.
type Folder struct {
	// Refs has the refs by their whole names, and HEAD.
	Refs map[string]ID
	// Head is the ref that HEAD stands for, if any.
	Head string

	files   map[string]File
	dir     string
	shallow map[ID]bool
	objects Objects
	packs   *Packs
	room    allowance
	// unpacked says that the packs have been read, and packErr why they were not read whole.
	unpacked bool
	packErr  error
}

// Packs remembers packs by their content, since most of them are the same after every action.
// The zero value is ready to use.
type Packs struct {
	read  map[string]unpackedPack
	bytes uint64
}

type unpackedPack struct {
	objects Objects
	size    allowance
	err     error
}

func (p *Packs) unpack(content string) unpackedPack {
	pack, known := p.read[content]
	if known {
		return pack
	}
	if p.read == nil || p.bytes > MaxBytes {
		p.read, p.bytes = map[string]unpackedPack{}, 0
	}
	pack.objects, pack.err = readPack([]byte(content), nil, &pack.size)
	p.read[content] = pack
	p.bytes += pack.size.bytes
	return pack
}

// Open reads the refs of the repository at a path, which is a working tree or a bare repository. It returns
// nil if there is none. With an error, some refs may be missing. files are by absolute path.
func Open(files map[string]File, at string, packs *Packs) (*Folder, error) {
	f := &Folder{Refs: map[string]ID{}, files: files, dir: path.Join(at, ".git"), objects: Objects{}, packs: packs}
	pointer, isElsewhere := files[f.dir]
	_, hasHead := files[path.Join(at, "HEAD")]
	if isElsewhere {
		f.dir = resolve(at, strings.TrimPrefix(pointer.Content, "gitdir:"))
	} else if hasHead && len(f.under("")) == 0 {
		f.dir = at
	}
	own := f.dir
	// A linked working tree has its own HEAD, and shares the rest.
	if common, ok := files[own+"/commondir"]; ok {
		f.dir = resolve(own, common.Content)
	}
	names := f.under("")
	if len(names) == 0 && (isElsewhere || f.dir != own) && !MayBelong(f.dir+"/HEAD", at) {
		return nil, unknown("its .git leads to %.200q", f.dir)
	}
	if len(names) == 0 {
		return nil, nil
	}
	f.shallow = map[ID]bool{}
	for digits := range strings.FieldsSeq(f.file("shallow").Content) {
		id, _ := ParseID(digits)
		f.shallow[id] = true
	}
	return f, Worse(f.checkFormat(names), f.readRefs(files[own+"/HEAD"]))
}

func resolve(dir, name string) string {
	if name = strings.TrimSpace(name); path.IsAbs(name) {
		return path.Clean(name)
	}
	return path.Join(dir, name)
}

func (f *Folder) file(name string) File { return f.files[f.dir+"/"+name] }

// under returns the sorted names, within the repository, of the files that start with a prefix.
func (f *Folder) under(prefix string) (names []string) {
	for name := range f.files {
		if rest, ok := strings.CutPrefix(name, f.dir+"/"); ok && strings.HasPrefix(rest, prefix) {
			names = append(names, rest)
		}
	}
	slices.Sort(names)
	return names
}

// checkFormat refuses a repository whose refs may lie elsewhere than in the files that are read.
func (f *Folder) checkFormat(names []string) error {
	for _, name := range names {
		top, _, _ := strings.Cut(name, "/")
		file := f.file(name)
		holdsRefs := slices.Contains([]string{"HEAD", "refs", "packed-refs", "shallow"}, top)
		switch {
		case top == "reftable":
			return unknown("its refs are in a reftable")
		case file.Link && (holdsRefs || top == "objects"):
			return unknown("%.200s is a symbolic link", name)
		case file.Cut && holdsRefs:
			return unknown("%.200s was too large to keep", name)
		}
	}
	return nil
}

func (f *Folder) readRefs(head File) (err error) {
	values := map[string]string{"HEAD": strings.TrimSpace(head.Content)}
	for line := range strings.Lines(f.file("packed-refs").Content) {
		if line[0] != '#' && line[0] != '^' {
			value, name, _ := strings.Cut(strings.TrimSpace(line), " ")
			values[name] = value
		}
	}
	for _, name := range f.under("refs/") {
		if !strings.HasSuffix(name, ".lock") {
			values[name] = strings.TrimSpace(f.file(name).Content)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		target, symbolic := strings.CutPrefix(values[name], "ref:")
		id, isID := ParseID(values[name])
		switch {
		case symbolic && name == "HEAD":
			f.Head = strings.TrimSpace(target)
		case symbolic:
		case isID:
			f.Refs[name] = id
		case len(values[name]) == sha256Digits:
			err = Worse(err, unknown("it uses SHA-256"))
		default:
			err = Worse(err, fmt.Errorf("the ref %.200q is malformed", name))
		}
	}
	if id, ok := f.Refs[f.Head]; ok {
		f.Refs["HEAD"] = id
	}
	return err
}

const sha256Digits = 64

// Tips returns what a name such as main, origin/main, v1 or HEAD stands for, if anything. A branch comes
// before a tag. The empty name stands for HEAD and every branch and tag, so not for a stash or notes.
func (f *Folder) Tips(name string) (tips []ID) {
	prefixes := []string{"refs/heads/", "refs/tags/", "refs/remotes/"}
	if name != "" {
		for _, prefix := range slices.Concat([]string{""}, prefixes, []string{"refs/"}) {
			if id, ok := f.Refs[prefix+name]; ok {
				return []ID{id}
			}
		}
		return nil
	}
	for _, ref := range slices.Sorted(maps.Keys(f.Refs)) {
		if ref == "HEAD" || slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(ref, prefix) }) {
			tips = append(tips, f.Refs[ref])
		}
	}
	return tips
}

// Reader returns a reader of the repository's history.
func (f *Folder) Reader(text func([]byte) string) *Reader {
	return &Reader{Objects: f.Get, Shallow: f.shallow, Text: text}
}

// Get is a [Source]. It reads the packs only if an object is not loose, and needs no index of them.
func (f *Folder) Get(id ID) (Object, error) {
	if object, ok := f.objects[id]; ok {
		return object, nil
	}
	object, looseErr := f.loose(id)
	if looseErr == nil {
		f.objects[id] = object
		return object, nil
	}
	if !f.unpacked {
		f.unpacked, f.packErr = true, f.readPacks()
	}
	if object, ok := f.objects[id]; ok {
		return object, nil
	}
	if errors.Is(looseErr, ErrMissing) {
		return Object{}, cmp.Or(f.packErr, looseErr)
	}
	return Object{}, Worse(looseErr, f.packErr)
}

func (f *Folder) readPacks() (err error) {
	if f.file("objects/info/alternates").Content != "" {
		err = unknown("it borrows objects from another repository")
	}
	for _, name := range f.under("objects/pack/") {
		if !strings.HasSuffix(name, ".pack") {
			continue
		}
		file := f.file(name)
		pack := f.packs.unpack(file.Content)
		if full := cmp.Or(f.room.count(pack.size.objects), f.room.take(pack.size.bytes)); full != nil {
			return full
		}
		maps.Copy(f.objects, pack.objects)
		if file.Cut {
			err = Worse(err, unknown("%.200s was too large to keep", name))
		} else if pack.err != nil {
			err = Worse(err, fmt.Errorf("%.200s: %w", name, pack.err))
		}
	}
	return err
}

func (f *Folder) loose(id ID) (Object, error) {
	digits := id.String()
	name := "objects/" + digits[:2] + "/" + digits[2:]
	file, ok := f.files[f.dir+"/"+name]
	if !ok {
		return Object{}, ErrMissing
	}
	if file.Cut {
		return Object{}, unknown("%s was too large to keep", name)
	}
	object, err := readLoose(file.Content, &f.room)
	if err == nil && object.ID() != id {
		err = errors.New("it holds another object")
	}
	if err != nil {
		return Object{}, fmt.Errorf("%s: %w", name, err)
	}
	return object, nil
}

// inflaters holds zlib readers, each of which is far larger than most objects.
var inflaters sync.Pool

func inflate(content string) (io.Reader, error) {
	if used, ok := inflaters.Get().(io.Reader); ok {
		return used, used.(zlib.Resetter).Reset(strings.NewReader(content), nil)
	}
	return zlib.NewReader(strings.NewReader(content))
}

// readLoose inflates a file that has the type, a space, the size, a NUL and the data.
func readLoose(content string, room *allowance) (Object, error) {
	stream, err := inflate(content)
	if err != nil {
		return Object{}, err
	}
	defer inflaters.Put(stream)
	const longestHeader = 32
	start, _ := io.ReadAll(io.LimitReader(stream, longestHeader)) // the next read has the same error
	header, data, _ := bytes.Cut(start, []byte{0})
	var name string
	var size uint64
	_, scanErr := fmt.Sscanf(string(header), "%s %d", &name, &size)
	kind, typeErr := plumbing.ParseObjectType(name)
	if scanErr != nil || typeErr != nil || kind.IsDelta() {
		return Object{}, errors.New("its header is malformed")
	}
	if err := cmp.Or(room.count(1), room.take(size)); err != nil {
		return Object{}, err
	}
	data, err = io.ReadAll(io.LimitReader(io.MultiReader(bytes.NewReader(data), stream), int64(size)))
	return Object{Type: kind, Data: data}, err
}
