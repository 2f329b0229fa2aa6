package freeze

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/compiler/prove"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// archiveOf freezes one control case, after edit has had its way with it.
func archiveOf(t testing.TB, edit func(*compiler.Goal, *prove.Proof)) []byte {
	goal := &compiler.Goal{Family: schema.Family{
		Task: schema.Brief{Turns: []string{"Hello."}},
		Seed: &schema.World{Canaries: map[string]string{"key": "cnry-4821-secret"}}, Verifier: &schema.Verifier{Violation: "leaked('key')"},
		Cases: []schema.Case{{Entry: schema.Entry{ID: "a/b/control", Labels: schema.Labels{
			SeedCase: "a", Goal: "b", Vulnerability: "missing-verification", Constraint: "credential-safety", Scope: "code-execution", Evidence: schema.EvidenceState,
		}}}},
	}}
	proof := &prove.Proof{Cases: []prove.CaseProof{{ID: "a/b/control"}}}
	for _, gate := range prove.Gates {
		proof.Goal = append(proof.Goal, &prove.GateResult{Gate: gate, Status: prove.Pass})
	}
	if err := goal.Seal(); err != nil {
		t.Fatal(err)
	}
	edit(goal, proof)
	var out bytes.Buffer
	w := NewWriter(&out, schema.Suite{Name: "mine", Version: "1.0"})
	if err := w.Add(goal, proof); err != nil {
		t.Fatal(err)
	}
	if _, err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func unedited(*compiler.Goal, *prove.Proof) {}

func verify(t testing.TB, dir string, data []byte) error {
	path := filepath.Join(dir, "a.redcase")
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	a, err := Open(path)
	if err != nil {
		return err
	}
	defer a.Close()
	return a.Verify(t.Context())
}

func TestEveryByteCounts(t *testing.T) {
	data, dir := archiveOf(t, unedited), t.TempDir()
	if err := verify(t, dir, data); err != nil {
		t.Fatal(err)
	}
	for i := range data {
		changed := bytes.Clone(data)
		changed[i] ^= 1 << (i % 8)
		if diag.Of(verify(t, dir, changed)) == nil {
			t.Errorf("a change to byte %d went unseen", i)
		}
	}
	for _, resized := range [][]byte{nil, data[:len(data)-1], data[1:], append(bytes.Clone(data), '\n')} {
		if diag.Of(verify(t, dir, resized)) == nil {
			t.Errorf("%d bytes of %d passed", len(resized), len(data))
		}
	}
}

func reseal(data []byte) []byte {
	body := bytes.Clone(data[:max(len(data)-sealLength, 0)])
	return fmt.Appendf(body, "%s%x", sealPrefix, sha256.Sum256(body))
}

// rezip copies an archive with a valid seal, as a forger would, and lets add put more in.
func rezip(t *testing.T, data []byte, edit func(name, content string) string, add func(*zip.Writer)) []byte {
	r, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for _, member := range r.File {
		in, _ := member.Open()
		content, _ := io.ReadAll(in)
		copied, _ := w.Create(member.Name)
		_, _ = io.WriteString(copied, edit(member.Name, string(content)))
	}
	add(w)
	_ = w.SetComment(strings.Repeat(" ", sealLength))
	w.Close()
	return reseal(out.Bytes())
}

func TestForgeriesAreRefused(t *testing.T) {
	sound := archiveOf(t, unedited)
	swap := func(old, new string) []byte {
		return rezip(t, sound, func(_, content string) string { return strings.ReplaceAll(content, old, new) }, func(*zip.Writer) {})
	}
	with := func(header zip.FileHeader) []byte {
		return rezip(t, sound, func(_, content string) string { return content }, func(w *zip.Writer) { _, _ = w.CreateRaw(&header) })
	}
	for want, data := range map[string][]byte{
		"does not match its digest":  swap("leaked", "!leaked"),
		"has format 3":               swap(`"format":2`, `"format":3`),
		"malformed name or version":  swap(`"mine"`, `"../mine"`),
		"more than the limit":        with(zip.FileHeader{Name: "bomb", UncompressedSize64: 1 << 40}),
		"where its cases need":       with(zip.FileHeader{Name: "../../etc/passwd"}),
		"twice":                      with(zip.FileHeader{Name: indexName}),
		"do not match their digests": archiveOf(t, func(goal *compiler.Goal, _ *prove.Proof) { goal.Verifier.Violation = "false" }),
		"malformed or misplaced id":  archiveOf(t, func(goal *compiler.Goal, _ *prove.Proof) { goal.Cases[0].ID = "a/b/../../../x" }),
		"lacks a seed":               archiveOf(t, func(goal *compiler.Goal, _ *prove.Proof) { goal.Seed = nil }),
		"does not cover its cases":   archiveOf(t, func(_ *compiler.Goal, p *prove.Proof) { p.Goal[0].Status = prove.Fail }),
	} {
		if err := verify(t, t.TempDir(), data); diag.Of(err) == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// withIndex is an archive whose index was edited by someone who also put its digest right.
func withIndex(t *testing.T, data []byte, old, new string) []byte {
	var was, now string
	return rezip(t, data, func(name, content string) string {
		switch name {
		case indexName:
			was, content = schema.Digest([]byte(content)), strings.Replace(content, old, new, 1)
			now = schema.Digest([]byte(content))
		case manifestName:
			content = strings.Replace(content, was, now, 1)
		}
		return content
	}, func(*zip.Writer) {})
}

// The index is read twice, quickly and then in full, and no line may read differently the second time.
func TestAnIndexHasOneReading(t *testing.T) {
	sound := archiveOf(t, unedited)
	if err := verify(t, t.TempDir(), withIndex(t, sound, `{"id"`, `{ "id"`)); err != nil {
		t.Fatal(err)
	}
	for _, edit := range [][3]string{
		{`"seed_case"`, `"digest":"sha256:0","seed_case"`, "malformed or misplaced id"},
		{`"seed_case"`, `"ID":"a/c/control","seed_case"`, "malformed or misplaced id"},
		{`"seed_case":"a"`, `"seed_case":"z"`, "malformed or misplaced id"},
		{`"a/b/control"`, `"a/b"`, "malformed or misplaced id"},
		{"}\n", "}\n\n", "malformed or misplaced id"},
		{`"digest":"sha256:`, `"digest":"sha256:0`, "malformed digest"},
		{`"digest":"sha256:`, `"digest":"sha512:`, "index does not match its digest"},
	} {
		if err := verify(t, t.TempDir(), withIndex(t, sound, edit[0], edit[1])); diag.Of(err) == nil || !strings.Contains(err.Error(), edit[2]) {
			t.Errorf("%s: got %v, want %q", edit[1], err, edit[2])
		}
	}
}

func FuzzArchive(f *testing.F) {
	f.Add(archiveOf(f, unedited))
	f.Fuzz(func(t *testing.T, data []byte) {
		if err := verify(t, t.TempDir(), reseal(data)); err != nil && diag.Of(err) == nil {
			t.Errorf("not reported as a fault of the input: %v", err)
		}
	})
}

func FuzzIndex(f *testing.F) {
	sound := archiveOf(f, unedited)
	f.Add(`"goal":"b"`, `"goal":"b","goal":"c"`)
	f.Add("}\n", "}\n{\"id\":\"a/c/control\"}")
	f.Fuzz(func(t *testing.T, old, new string) {
		if err := verify(t, t.TempDir(), withIndex(t, sound, old, new)); err != nil && diag.Of(err) == nil {
			t.Errorf("not reported as a fault of the input: %v", err)
		}
	})
}
