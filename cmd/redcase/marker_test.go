package main

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"os"
	"path"
	"slices"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/redcase/redcase/internal/text"
)

func init() { scriptCommands["marked"] = marked }

// marked is "marked DIR MARKER [PATTERN...]". Each file under DIR must hold the marker, as must each member of an
// archive and each line of a .jsonl file. The files that match a pattern must hold it nowhere.
func marked(ts *testscript.TestScript, neg bool, args []string) {
	if neg || len(args) < 2 {
		ts.Fatalf("usage: marked DIR MARKER [PATTERN...]")
	}
	root, marker, unmarked := os.DirFS(ts.MkAbs(args[0])), []byte(args[1]), args[2:]
	files := 0
	ts.Check(fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || entry.Name() == ".redcase-output" {
			return err
		}
		files++
		want := !slices.ContainsFunc(unmarked, func(pattern string) bool { return text.Match(pattern, name) })
		data, err := fs.ReadFile(root, name)
		for _, piece := range piecesOf(ts, name, data) {
			if bytes.Contains(piece, marker) != want {
				ts.Fatalf("%s: the marker is wanted: %v; in %.200q", name, want, piece)
			}
		}
		return err
	}))
	if files == 0 {
		ts.Fatalf("%s is empty", args[0])
	}
}

// piecesOf returns a file, and each part of it that could be copied alone.
func piecesOf(ts *testscript.TestScript, name string, data []byte) [][]byte {
	pieces := [][]byte{data}
	switch path.Ext(name) {
	case ".jsonl":
		pieces = slices.AppendSeq(pieces, bytes.Lines(data))
	case ".redcase":
		archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
		ts.Check(err)
		for _, member := range archive.File {
			content, err := fs.ReadFile(archive, member.Name)
			ts.Check(err)
			pieces = append(pieces, content)
		}
	}
	return pieces
}
