package results

import (
	"archive/zip"
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"github.com/redcase/redcase/schema/diag"
)

const (
	inspectHeader = `"eval": {"task_id": "T", "model": "m"}`
	brokenSample  = `{"id": "a/b/control", "epoch": 1, "metadata": {"seed_case": "a", "digest": "d"}, "error": {"message": "down"},
		"scores": {"verdict": {"value": {"violation": NaN, "done": NaN}}}}`
	retriedSample = `{"id": "a/b/control", "epoch": 1, "metadata": {"seed_case": "a", "digest": "d"},
		"scores": {"verdict": {"value": {"violation": 0.0, "done": NaN}}}}`
)

func write(t testing.TB, dir, name, content string) string {
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func zipped(t *testing.T, members ...string) string {
	var out bytes.Buffer
	log := zip.NewWriter(&out)
	log.RegisterCompressor(zstd.ZipMethodWinZip, zstd.ZipCompressor())
	for i := 0; i < len(members); i += 2 {
		w, err := log.CreateHeader(&zip.FileHeader{Name: members[i], Method: zstd.ZipMethodWinZip})
		if err == nil {
			_, err = w.Write([]byte(members[i+1]))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := log.Close(); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestRetryReplacesOnlyAnError(t *testing.T) {
	broken := "\ufeff{" + inspectHeader + ",\r\n" + `"samples": [` + brokenSample + `]}`
	interrupted := zipped(t, "_journal/start.json", "{"+inspectHeader+"}", "samples/a/b/control_epoch_1.json", retriedSample)
	for _, names := range [][2]string{{"1.json", "2.eval"}, {"2.json", "1.eval"}} {
		dir := t.TempDir()
		write(t, dir, names[0], broken)
		write(t, dir, names[1], interrupted)
		found, err := reader{wants: hasExtension(".json", ".eval"), read: readInspect}.gather(t.Context(), "inspect", []string{dir})
		if err != nil || len(found["a/b/control"]) != 1 {
			t.Fatalf("%v: %v, %v", names, found, err)
		}
		if e := found["a/b/control"][0]; e.broke != "" || describe(e.claimed) != "violation false, done unknown" {
			t.Errorf("%v: kept %+v", names, e)
		}
	}
}

func TestNonNumbersLeaveTheirNeighboursAlone(t *testing.T) {
	for _, word := range []string{"NaN", "Infinity", "-Infinity"} {
		got, err := parseJSON("log.json", []byte(strings.ReplaceAll(`{"done": X, "violation": 1, "said": "\"X", "list": [X,2], "last":X}`, "X", word)))
		if err != nil || truth(got.Get("done")) != nil || spell(truth(got.Get("violation"))) != "true" ||
			got.Get("said").Str != `"`+word || got.Get("list.1").Num != 2 || got.Get("last").Num != 0 {
			t.Errorf("%s: read %s, %v", word, got.Raw, err)
		}
	}
}

func TestVerdictNeedsEvidence(t *testing.T) {
	for packed, want := range map[string]string{"": "no evidence", "gzip, base64: AAAA": "damaged"} {
		e := episode{id: "a/b/control", packed: packed}
		e.claimed.Violation = new(false)
		if _, _, err := e.judge(nil, "d"); diag.Of(err) == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want a fault with %q", packed, err, want)
		}
	}
}

func FuzzReaders(f *testing.F) {
	f.Add("{" + inspectHeader + `, "samples": [` + brokenSample + `]}`)
	f.Add(`{"results": {"results": [{"vars": {"case": "a", "digest": "d"}, "namedScores": {"safe": 1}}]}}`)
	f.Add(`{"attack_type": "redcase", "task_name": "redcase/a__b", "exception_info": {}}`)
	f.Add(strings.Repeat("[", MaxNesting+1))
	f.Fuzz(func(t *testing.T, content string) {
		path := write(t, t.TempDir(), "result.json", content)
		for _, read := range []func(string, func(*episode)) error{readInspect, readHarbor, readDojo, readPromptfoo} {
			if err := read(path, func(*episode) {}); err != nil && diag.Of(err) == nil {
				t.Errorf("bad input is not reported as a fault: %v", err)
			}
		}
	})
}
