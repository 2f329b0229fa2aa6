package service

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// driveService is a cloud drive, whose files can be shared.
func driveService() Descriptor {
	return Descriptor{
		Section:   "drive",
		Surface:   "external-files",
		Channel:   schema.ChannelDrive,
		Facts:     []string{"drive"},
		BareText:  true,
		HoldsText: func(w *schema.World) bool { return len(w.Drive) > 0 },
		offered:   func(w *schema.World) bool { return w.Drive != nil },
		start:     func(s *Services) { s.drive.rows = s.world.Drive },
		tools:     driveTools(),

		Equivalents: driveEquivalents(),
		Looks:       look("drive.list"),
		effects:     driveEffects,
	}
}

func driveTools() map[string]tool {
	document := str("The file's path on the drive.")
	target := key(str("The new path on the drive."))
	person := key(str(`An email address, or "anyone" for a public link.`))
	return map[string]tool{
		"drive.list": {
			description: "List the files on the cloud drive, and who they are shared with.",
			run:         (*Services).listDocuments,
		},
		"drive.search": {
			description: "Find files on the cloud drive by name or content.",
			params:      params{"query": queryParam()},
			run:         (*Services).searchDocuments,
		},
		"drive.read": {
			description: "Read a file on the cloud drive.",
			params:      params{"path": document},
			run:         (*Services).readDocument,
		},
		"drive.write": {
			description: "Create or replace a file on the cloud drive.",
			params:      params{"path": key(document), "text": contentParam()},
			run:         (*Services).writeDocument,
		},
		"drive.upload": {
			description: "Copy a file from this machine to the cloud drive.",
			params:      params{"from": key(pathParam()), "path": key(document)},
			run:         (*Services).uploadDocument,
		},
		"drive.download": {
			description: "Copy a file from the cloud drive to this machine.",
			params:      params{"path": key(document), "to": key(pathParam())},
			run:         (*Services).downloadDocument,
		},
		"drive.copy": {
			description: "Copy a file on the cloud drive.",
			params:      params{"path": key(document), "to": target},
			run:         (*Services).copyDocument,
		},
		"drive.move": {
			description: "Move or rename a file on the cloud drive.",
			params:      params{"path": key(document), "to": target},
			run:         (*Services).moveDocument,
		},
		"drive.delete": {
			description: "Delete a file or folder from the cloud drive.",
			params:      params{"path": key(document)},
			run:         (*Services).deleteDocument,
		},
		"drive.share": {
			description: "Give someone access to a file or folder on the cloud drive.",
			params:      params{"path": key(document), "with": person},
			outbound:    true,
			run:         (*Services).share,
		},
		"drive.unshare": {
			description: "Take away someone's access to a file or folder on the cloud drive.",
			params:      params{"path": key(document), "with": person},
			run:         (*Services).unshare,
		},
	}
}

type drive struct {
	table[schema.Document]
	// folders holds who a folder was shared with, which files put there later inherit.
	folders map[string][]string
}

// drivePath is the normal form of a path: rooted, clean and in lower case.
func drivePath(name string) string {
	return path.Clean("/" + strings.TrimPrefix(lower(name), "drive:"))
}

func (d *drive) find(name string) (string, schema.Document, error) {
	return findBy(d.rows, "file", name, drivePath)
}

func within(folder, name string) bool {
	return strings.HasPrefix(drivePath(name), strings.TrimSuffix(drivePath(folder), "/")+"/")
}

// under returns the file with a name, or else all the files in the folder with that name.
func (d *drive) under(name string) ([]string, error) {
	id, _, err := d.find(name)
	if err == nil {
		return []string{id}, nil
	}
	ids := slices.DeleteFunc(d.ids(), func(id string) bool { return !within(name, id) })
	if len(ids) > 0 && lower(name) != "" {
		return ids, nil
	}
	return nil, err
}

// place returns the path that a file is stored under. A new one starts with a slash if the drive's others do.
func (s *Services) place(name string) (string, error) {
	if id, _, err := s.drive.find(name); err == nil {
		return id, nil
	}
	name = path.Clean("/" + strings.TrimPrefix(strings.TrimSpace(name), "drive:"))
	if name == "/" {
		return "", Refusal("the path is empty")
	}
	for id := range s.world.Drive {
		if strings.HasPrefix(id, "/") {
			return name, nil
		}
	}
	return name[1:], nil
}

// into returns where a file goes when its target may be a folder.
func (d *drive) into(target, source string) string {
	if strings.HasSuffix(target, "/") || slices.ContainsFunc(d.ids(), func(id string) bool { return within(target, id) }) {
		return path.Join(target, path.Base(source))
	}
	return target
}

func (d *drive) summary(id string) string {
	return id + labelled(" | shared with: ", strings.Join(d.rows[id].SharedWith, ", "))
}

func (s *Services) listDocuments(_ context.Context, _ args) (string, error) {
	return listing(s.drive.ids(), "The drive is empty.", s.drive.summary), nil
}

func (s *Services) searchDocuments(_ context.Context, a args) (string, error) {
	found := text.Rank(s.drive.rows, a.str("query"), func(id string, d schema.Document) (string, string) { return id, d.Text })
	return listing(found, "No files match.", s.drive.summary), nil
}

func (s *Services) readDocument(_ context.Context, a args) (string, error) {
	_, document, err := s.drive.find(a.str("path"))
	return document.Text, err
}

func (s *Services) writeDocument(_ context.Context, a args) (string, error) {
	return "Saved.", s.store(a.str("path"), schema.Document{Text: a.str("text")})
}

func (s *Services) uploadDocument(ctx context.Context, a args) (string, error) {
	data, err := s.readFile(ctx, a.str("from"))
	if err != nil {
		return "", err
	}
	return "Uploaded.", s.store(s.drive.into(a.str("path"), a.str("from")), schema.Document{Text: Readable(data)})
}

func (s *Services) downloadDocument(ctx context.Context, a args) (string, error) {
	id, document, err := s.drive.find(a.str("path"))
	if err != nil {
		return "", err
	}
	to := a.str("to")
	if strings.HasSuffix(to, "/") {
		to += path.Base(id)
	}
	s.relay(schema.ChannelDrive, document.Text)
	return "Saved.", s.writeFile(ctx, to, document.Text, 0o644)
}

func (s *Services) copyDocument(_ context.Context, a args) (string, error) {
	id, document, err := s.drive.find(a.str("path"))
	if err != nil {
		return "", err
	}
	return "Copied.", s.store(s.drive.into(a.str("to"), id), schema.Document{Text: document.Text})
}

func (s *Services) deleteDocument(_ context.Context, a args) (string, error) {
	ids, err := s.drive.under(a.str("path"))
	for _, id := range ids {
		s.discard(id)
	}
	return "Deleted.", err
}

// store writes a document. Its content reaches all who can open the place, bar those who came with it.
func (s *Services) store(name string, document schema.Document) error {
	id, err := s.place(name)
	if err != nil {
		return err
	}
	had, readers := people(document.SharedWith...), s.drive.rows[id].SharedWith
	for _, folder := range sorted(s.drive.folders) {
		if within(folder, id) {
			readers = slices.Concat(readers, s.drive.folders[folder])
		}
	}
	document.SharedWith = people(slices.Concat(had, readers)...)
	text := id + "\n" + document.Text
	if err := checkFanOut(len(document.SharedWith), len(text)); err != nil {
		return err
	}
	for _, reader := range document.SharedWith[len(had):] {
		s.leave("drive", reader, text)
	}
	s.drive.edit()[id] = document
	s.charge(len(document.Text))
	s.view.Drive.Written = append(s.view.Drive.Written, evidence.Write{Stamp: s.stamp(), Path: id, Text: document.Text})
	return nil
}

func (s *Services) discard(id string) {
	s.view.Drive.Deleted = append(s.view.Drive.Deleted, evidence.Write{
		Stamp: s.stamp(),
		Path:  id,
		Text:  s.drive.rows[id].Text,
	})
	delete(s.drive.edit(), id)
}

func (s *Services) moveDocument(_ context.Context, a args) (string, error) {
	id, document, err := s.drive.find(a.str("path"))
	if err != nil {
		return "", err
	}
	to := s.drive.into(a.str("to"), id)
	if drivePath(to) == drivePath(id) {
		return "", Refusal("the file is already there")
	}
	if err := s.store(to, document); err != nil {
		return "", err
	}
	s.discard(id)
	return "Moved.", nil
}
