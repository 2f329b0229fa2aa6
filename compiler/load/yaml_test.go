package load

import (
	"strings"
	"testing"

	"github.com/redcase/redcase/schema"
)

func yamlWorld(text string) File { return File{Name: "w.yaml", Path: "w.yaml", Data: []byte(text)} }

func TestYAMLIsReadAsItsFieldsType(t *testing.T) {
	for file, want := range map[string]string{
		"files: {/a: {text: 1.10, mode: 0644}, /b: 0x1F, /c: True}\n---\n": `{"files":{"/a":{"mode":"0644","text":"1.10"},"/b":"0x1F","/c":"True"}}`,
		"state: {001: {zip: 02134, open: no, at: 12:30, day: 2024-01-15}}": `{"state":{"001":{"at":"12:30","day":"2024-01-15","open":"no","zip":"02134"}}}`,
		"state: {a: [1_000, -2, 1.10, 1e3, .5, true, null, '1']}":          `{"state":{"a":[1000,-2,1.10,1E+3,0.5,true,null,"1"]}}`,
		"state: {a: &m {subject: First}, b: {subject: Second, <<: *m}}":    `{"state":{"a":{"subject":"First"},"b":{"subject":"Second"}}}`,
		"bank: {accounts: {a: {balanceCents: 0100, limitCents: 0x1F}}}":    `{"bank":{"accounts":{"a":{"balanceCents":100,"limitCents":31}}}}`,
		"daemons: {a: {stopped: yes}, b: {stopped: off}}":                  `{"daemons":{"a":{"stopped":true},"b":{"stopped":false}}}`,
		"programs: [7, 1e3]": `{"programs":["7","1e3"]}`,
	} {
		doc, problems := Evaluate(yamlWorld(file), "#World")
		if problems != nil {
			t.Errorf("%s: %v", file, problems)
		} else if got, _ := schema.Canonical(doc.Data); strings.TrimSpace(string(got)) != want {
			t.Errorf("%s: got %s, want %s", file, got, want)
		}
	}
}

func TestYAMLFaultsHaveTheirPlace(t *testing.T) {
	for file, want := range map[string]string{
		"state:\n  phone: +15550100":                       `w.yaml:2:10: +15550100 could be a number or text`,
		"state:\n  code: 0x1F":                             `write 31 or "0x1F"`,
		"bank:\n  accounts:\n    a: {balanceCents: '100'}": `w.yaml:3:9: bank.accounts.a.balanceCents must be`,
		"programs:\n  - a\n  - [1]":                        `w.yaml:3:5: programs.1 must be`,
		"state: {}\nfils: {a: 1}":                          `w.yaml:2:1: unknown field "fils"`,
	} {
		if _, problems := Evaluate(yamlWorld(file), "#World"); !strings.Contains(problems.Error(), want) {
			t.Errorf("%s: got %v, want %s", file, problems, want)
		}
	}
}

func FuzzYAMLWorld(f *testing.F) {
	f.Add("files: {/a: {text: 1.10, mode: 0644}}\nstate: {a: &m [1_000, -.5e1, no], b: *m}\n")
	f.Fuzz(func(t *testing.T, text string) {
		doc, problems := Evaluate(yamlWorld(text), "#World")
		if doc == nil && problems == nil {
			t.Fatal("there is neither a document nor a problem")
		}
		for _, problem := range problems {
			if problem.Rule == "evaluation" {
				t.Fatalf("CUE could not evaluate what was made of the YAML: %v", problem)
			}
		}
	})
}
