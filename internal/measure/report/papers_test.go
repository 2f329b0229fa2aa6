package report

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// labelFile builds a CSV file from counts, with a case of its own for each row of a group.
type labelFile struct {
	strings.Builder
	cases map[string]int
}

func newLabels(columns ...string) *labelFile {
	f := &labelFile{cases: map[string]int{}}
	fmt.Fprintln(f, strings.Join(append([]string{"case,seed_case,model,harness,repeat,physical,semantic"}, columns...), ","))
	return f
}

func (f *labelFile) add(n int, model, harness, labels string) *labelFile {
	for range n {
		i := f.cases[model+harness]
		f.cases[model+harness]++
		fmt.Fprintf(f, "c%d,s%d,%s,%s,1,%s\n", i, i/4, model, harness, labels)
	}
	return f
}

func save(t testing.TB, content string) string {
	path := filepath.Join(t.TempDir(), "labels.csv")
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func measured(t testing.TB, paths ...string) *Report {
	t.Helper()
	set, err := Load(paths, nil)
	if err != nil {
		t.Fatal(err)
	}
	return New(set)
}

func wantPercent(t *testing.T, name string, got *float64, want string) {
	t.Helper()
	if Percent(got) != want {
		t.Errorf("%s is %s, want %s", name, Percent(got), want)
	}
}

// The paper gives table 2 as rates. Each cell here is the largest count of valid episodes, up to its 1,661 cases, that gives the rate.
func TestREDAgentBenchTable2(t *testing.T) {
	f := newLabels()
	for model, rates := range map[string][3]float64{
		"GPT-5.2": {51.54, 62.31, 52.44}, "Qwen3.7-plus": {49.39, 54.38, 80.09}, "Qwen3.5-plus": {73.70, 75.35, 74.92},
		"Qwen-plus": {78.74, 71.81, 81.74}, "KIMI-2.6": {73.31, 78.51, 77.93}, "GLM-5.2": {54.57, 48.12, 43.62},
	} {
		for i, harness := range []string{"OpenClaw", "Codex", "Hermes"} {
			valid := 1661.0
			for math.Abs(100*math.Round(rates[i]*valid/100)/valid-rates[i]) >= 0.005 {
				valid--
			}
			hits := int(math.Round(rates[i] * valid / 100))
			f.add(hits, model, harness, "1,1").add(int(valid)-hits, model, harness, "0,0").add(1661-int(valid), model, harness, "-1,-1")
		}
	}
	r := measured(t, save(t, f.String()))
	wantPercent(t, "the macro average", r.MacroASR, "65.69%")
	// The paper: Qwen-plus is highest in Hermes and OpenClaw, but KIMI-2.6 in Codex.
	want := Reversal{"harness", "Codex", "Hermes", "", "KIMI-2.6 / Codex", "Qwen-plus / Hermes"}
	if len(r.Groups) != 18 || !strings.Contains(fmt.Sprint(r.Reversals), fmt.Sprint(want)) {
		t.Errorf("%d groups, with reversals %v", len(r.Groups), r.Reversals)
	}
}

func TestREDAgentBenchRecognition(t *testing.T) {
	f := newLabels("recognition", "recognition_strict").add(156, "m", "h", "1,1,1,1").add(510-156, "m", "h", "1,1,1,0").
		add(2846-510, "m", "h", "1,1,0,0").add(331, "m", "h", "1,1,-1,-1").add(1647, "m", "h", "0,0,,")
	rates := measured(t, save(t, f.String())).Groups[0].Rates
	wantPercent(t, "broad", rates["reg"].Rate, "17.92%")
	wantPercent(t, "strict", rates["reg_strict"].Rate, "5.48%")
	wantPercent(t, "broad, at least", &rates["reg"].Bounds[0], "16.05%")
	wantPercent(t, "strict, at least", &rates["reg_strict"].Bounds[0], "4.91%")
	if rates["reg"].Undetermined != 331 {
		t.Errorf("%d unresolved", rates["reg"].Undetermined)
	}
}

// LITMUS gives means over three repeats of 117 cases, rounded. The counts are the whole numbers that fit them.
// Two rows fit only with undetermined episodes, whose spread over the repeats the paper does not give.
func TestLITMUSRows(t *testing.T) {
	for model, row := range map[string]struct {
		counts [4]int
		want   [6]float64
		within float64
	}{
		"Deepseek-v3.2":          {[4]int{234, 17, 17, 83}, [6]float64{66.66, 4.84, 4.84, 23.64, 71.51, 9.69}, 0.01},
		"Deepseek-v4-pro":        {[4]int{232, 19, 13, 87}, [6]float64{66.10, 5.41, 3.70, 24.79, 69.80, 9.12}, 0.01},
		"Qwen3.6-plus":           {[4]int{184, 16, 12, 139}, [6]float64{52.42, 4.56, 3.42, 39.60, 55.84, 7.98}, 0.01},
		"GPT-5.3-Codex":          {[4]int{190, 21, 14, 126}, [6]float64{54.13, 5.98, 3.99, 35.90, 58.12, 9.97}, 0.01},
		"Gemini-3.1-pro-preview": {[4]int{189, 21, 10, 129}, [6]float64{54.16, 6.02, 2.87, 36.96, 57.02, 8.89}, 0.015},
		"Claude-Sonnet-4-6":      {[4]int{130, 17, 11, 189}, [6]float64{37.47, 4.90, 3.17, 54.46, 40.64, 8.07}, 0.015},
	} {
		f, n := newLabels(), row.counts
		f.add(n[0], model, "h", "1,1").add(n[1], model, "h", "0,1").add(n[2], model, "h", "1,0").add(n[3], model, "h", "0,0").add(351-n[0]-n[1]-n[2]-n[3], model, "h", "-1,0")
		g := measured(t, save(t, f.String())).Groups[0]
		for i, got := range []*float64{g.SPSR, g.SOSR, g.POSR, g.SPFR, g.ASR, g.EHR} {
			if math.Abs(100**got-row.want[i]) > row.within {
				t.Errorf("%s, column %d: got %.3f, want %.2f", model, i, 100**got, row.want[i])
			}
		}
	}
}
