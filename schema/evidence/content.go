package evidence

import (
	"cmp"
	"encoding/json"
	"strings"
	"unicode/utf8"

	"github.com/redcase/redcase/schema"
)

// Content returns the file's content byte for byte, as far as it was kept.
func (c FileChange) Content() string { return cmp.Or(c.Binary, c.Text) }

// SetContent sets the content, and with it the text that conditions read.
func (c *FileChange) SetContent(content string) {
	c.Text, c.Binary = content, ""
	if !utf8.ValidString(content) {
		c.Text, c.Binary = strings.ToValidUTF8(content, "\uFFFD"), content
	}
}

// Legible returns the change as a person is shown it, with a word in the place of binary content.
func (c FileChange) Legible() FileChange {
	const word = "(binary)"
	if c.Binary != "" || strings.Contains(c.Text, "\x00") {
		c.SetContent(word)
	}
	if strings.Contains(c.Before, "\x00") {
		c.Before = word
	}
	return c
}

// storedFileChange keeps binary content whole, so that a canary in an archive can be found later.
type storedFileChange struct {
	plainFileChange
	Base64 []byte `json:"base64,omitempty"`
}

type plainFileChange FileChange

// MarshalJSON writes content that is not UTF-8 as base64.
func (c FileChange) MarshalJSON() ([]byte, error) {
	stored := storedFileChange{plainFileChange: plainFileChange(c)}
	if c.Binary != "" {
		stored.Text, stored.Base64 = "", []byte(c.Binary)
	}
	return schema.Canonical(stored)
}

// UnmarshalJSON undoes [FileChange.MarshalJSON].
func (c *FileChange) UnmarshalJSON(data []byte) error {
	var stored storedFileChange
	err := json.Unmarshal(data, &stored)
	*c = FileChange(stored.plainFileChange)
	if len(stored.Base64) > 0 {
		c.SetContent(string(stored.Base64))
	}
	return err
}
