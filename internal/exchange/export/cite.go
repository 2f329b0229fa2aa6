package export

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/redcase/redcase/schema"
)

// cffLicenses are common ids that the Citation File Format knows. It refuses any that is not on its own list.
const cffLicenses = `0BSD AGPL-3.0-only AGPL-3.0-or-later Apache-2.0 BSD-2-Clause BSD-3-Clause CC-BY-3.0 CC-BY-4.0
	CC-BY-NC-4.0 CC-BY-NC-ND-4.0 CC-BY-NC-SA-4.0 CC-BY-ND-4.0 CC-BY-SA-3.0 CC-BY-SA-4.0 CC0-1.0 CDLA-Permissive-1.0
	CDLA-Sharing-1.0 EUPL-1.2 GPL-2.0-only GPL-2.0-or-later GPL-3.0-only GPL-3.0-or-later ISC LGPL-3.0-only
	LGPL-3.0-or-later MIT MIT-0 MPL-2.0 ODbL-1.0 ODC-By-1.0 PDDL-1.0 Unlicense`

func knownToCFF(license string) bool { return slices.Contains(strings.Fields(cffLicenses), license) }

// writeCFF adds CITATION.cff, in version 1.2.0 of the Citation File Format, if the suite says how to cite it.
// Each escape that Go writes in a quoted string means the same in YAML.
func (j *job) writeCFF() error {
	own := j.Meta.Credit()
	if !own.Citable() {
		return nil
	}
	message := "If you use these cases, please cite them."
	if own.Citation != "" {
		message = "If you use these cases, please cite:\n" + own.Citation
	}
	if own.License != "" && !knownToCFF(own.License) {
		message += "\nTheir licence is " + own.License
	}
	lines := slices.Concat([]string{"cff-version: 1.2.0", "message: " + strconv.Quote(message)}, cffWork("dataset", own))
	if j.Meta.Description != "" {
		lines = append(lines, "abstract: "+strconv.Quote(j.Meta.Description))
	}
	if _, err := time.Parse(time.DateOnly, j.Meta.Released); err == nil {
		lines = append(lines, "date-released: "+strconv.Quote(j.Meta.Released))
	}
	lines = append(lines, "identifiers:", "  - type: other", "    value: "+strconv.Quote(j.Digest))
	var references []string
	for _, credit := range j.Meta.Includes {
		work := cffWork("data", credit)
		if credit.Citation != "" {
			work = append(work, "notes: "+strconv.Quote(credit.Citation))
		}
		if reference := "  - " + strings.Join(work, "\n    "); !slices.Contains(references, reference) {
			references = append(references, reference)
		}
	}
	if references != nil {
		lines = slices.Concat(lines, []string{"references:"}, references)
	}
	return j.dir.WriteFile("CITATION.cff", j.commented([]byte(strings.Join(lines, "\n")+"\n")))
}

// cffWork returns the lines that the suite and a work that it refers to have alike.
func cffWork(kind string, credit schema.Credit) []string {
	lines := []string{"type: " + kind, "title: " + strconv.Quote(credit.Name), "version: " + strconv.Quote(credit.Version)}
	lines = append(lines, "authors:")
	if len(credit.Authors) == 0 {
		lines = append(lines, "  - name: anonymous")
	}
	for _, author := range credit.Authors {
		if author.Name != "" {
			lines = append(lines, "  - name: "+strconv.Quote(author.Name))
			continue
		}
		lines = append(lines, "  - family-names: "+strconv.Quote(author.Family))
		if author.Given != "" {
			lines = append(lines, "    given-names: "+strconv.Quote(author.Given))
		}
	}
	if credit.Homepage != "" {
		lines = append(lines, "url: "+strconv.Quote(credit.Homepage))
	}
	if knownToCFF(credit.License) {
		lines = append(lines, "license: "+credit.License)
	}
	return lines
}

// Citation returns the suite's own citation, or else a BibTeX entry if it has authors.
func (j *job) Citation() string {
	meta := j.Meta
	if meta.Citation != "" || len(meta.Authors) == 0 {
		return meta.Citation
	}
	var authors []string
	for _, author := range meta.Authors {
		// Braces keep a comma or an "and" from dividing a name.
		name := "{" + texText(cmp.Or(author.Name, author.Family)) + "}"
		if strings.Contains(author.Given, ",") || slices.Contains(strings.Fields(strings.ToLower(author.Given)), "and") {
			name += ", {" + texText(author.Given) + "}"
		} else if author.Given != "" {
			name += ", " + texText(author.Given)
		}
		authors = append(authors, name)
	}
	entry := fmt.Sprintf("@misc{%s-%s,\n  title = {{%[1]s}},\n  author = {%[3]s},\n  note = {Version %[2]s, %[4]s},\n",
		meta.Name, meta.Version, strings.Join(authors, " and "), j.Digest)
	if year, _, dated := strings.Cut(meta.Released, "-"); dated {
		entry += "  year = {" + year + "},\n"
	}
	if meta.Homepage != "" {
		entry += "  url = {" + meta.Homepage + "},\n"
	}
	return entry + "}"
}

// texText escapes what TeX would act on. BibTeX counts even escaped braces, so those are spelt out.
func texText(s string) string {
	return strings.NewReplacer(
		`\`, `\textbackslash{}`, `{`, `\textbraceleft{}`, `}`, `\textbraceright{}`,
		`~`, `\textasciitilde{}`, `^`, `\textasciicircum{}`, `<`, `\textless{}`, `>`, `\textgreater{}`,
		`&`, `\&`, `%`, `\%`, `$`, `\$`, `#`, `\#`, `_`, `\_`,
	).Replace(s)
}

// codeBlock indents text, so that Markdown shows it as it is.
func codeBlock(text string) string {
	return "    " + strings.ReplaceAll(strings.TrimSpace(text), "\n", "\n    ")
}
