package text

import (
	"fmt"

	"golang.org/x/text/language"
)

// CheckLanguage accepts only the usual spelling of a BCP 47 tag, so that one language has one label.
// With an error, it returns what to try.
func CheckLanguage(written string) (hint string, err error) {
	tag, err := language.Parse(written)
	if err != nil || tag == language.Und {
		hint = `use a BCP 47 tag, such as "de" for German, "ja" for Japanese or "pt-BR" for Brazilian Portuguese`
		return hint, fmt.Errorf("%q is not the tag of a language", Clip(written, 40))
	}
	if tag.String() != written {
		return fmt.Sprintf("write %q", tag), fmt.Errorf("%q is not how BCP 47 spells this language", written)
	}
	return "", nil
}
