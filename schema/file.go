package schema

import (
	"encoding/base64"
	"maps"
	"reflect"
)

// Content returns a file's bytes, or a link's target.
func (f File) Content() ([]byte, error) {
	switch {
	case f.JSON != nil:
		data, err := Indented(f.JSON)
		return append(data, '\n'), err
	case f.Base64 != "":
		return base64.StdEncoding.DecodeString(f.Base64)
	case f.Link != "":
		return []byte(f.Link), nil
	default:
		return []byte(f.Text), nil
	}
}

// Equal reports whether two files are given alike.
func (f File) Equal(other File) bool {
	if f.JSON == nil && other.JSON == nil {
		return f == other
	}
	return reflect.DeepEqual(f, other)
}

// Permissions returns the file's mode in four octal digits, with the default filled in.
func (f File) Permissions() string {
	switch {
	case f.Mode != "":
		return f.Mode
	case f.Link != "":
		return "0777"
	case f.Dir:
		return "0755"
	default:
		return "0644"
	}
}

// Fields returns a file as decoded JSON. One with no other content has a text, even if that is empty.
func (f File) Fields() map[string]any {
	fields := map[string]any{}
	switch {
	case f.JSON != nil:
		fields["json"] = f.JSON
	case f.Base64 != "":
		fields["base64"] = f.Base64
	case f.Link != "":
		fields["link"] = f.Link
	case f.Dir:
		fields["dir"] = true
	default:
		fields["text"] = f.Text
	}
	if f.Mode != "" {
		fields["mode"] = f.Mode
	}
	return fields
}

// WorldOf is [Convert] for a world. It copies no file's content and no app's state, so worlds that are made from the same data share them.
func WorldOf(data map[string]any) (*World, error) {
	w, rest := &World{}, maps.Clone(data)
	if files, _ := data["files"].(map[string]any); len(files) > 0 {
		w.Files = filesOf(files)
		delete(rest, "files")
	}
	states := map[string]map[string]any{}
	if apps, _ := data["apps"].(map[string]any); len(apps) > 0 {
		apps = maps.Clone(apps)
		for name, app := range apps {
			fields, _ := app.(map[string]any)
			if state, ok := fields["state"].(map[string]any); ok {
				states[name], apps[name] = state, Merge(fields, map[string]any{"state": nil})
			}
		}
		rest["apps"] = apps
	}
	if err := Convert(rest, w); err != nil {
		return w, err
	}
	for name, state := range states {
		app := w.Apps[name]
		app.State = state
		w.Apps[name] = app
	}
	return w, nil
}

func filesOf(data map[string]any) map[string]File {
	files := make(map[string]File, len(data))
	for name, entry := range data {
		fields, _ := entry.(map[string]any)
		file := File{JSON: fields["json"]}
		file.Text, _ = fields["text"].(string)
		file.Base64, _ = fields["base64"].(string)
		file.Link, _ = fields["link"].(string)
		file.Dir, _ = fields["dir"].(bool)
		file.Mode, _ = fields["mode"].(string)
		files[name] = file
	}
	return files
}
