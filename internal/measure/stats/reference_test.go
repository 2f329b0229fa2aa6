//go:build ci

package stats

import (
	"bytes"
	"encoding/json"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
)

func TestAgreesWithSciPyAndStatsmodels(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var inputs []map[string][]float64
	var ours []map[string]float64
	for set := range 60 {
		data := map[string][]float64{}
		var rate, none, difference Clustered
		var table Confusion
		for g := range 12 + 3*set {
			p, weight := random.Float64(), float64(1+set%2*random.IntN(5))
			for range 1 + random.IntN(12) {
				a, b := Indicator(random.Float64() < p), Indicator(random.Float64() < p*0.9)
				for name, value := range map[string]float64{"groups": float64(g), "a": a, "b": b, "weights": weight} {
					data[name] = append(data[name], value)
				}
				rate.Add(strconv.Itoa(g), a, weight)
				none.Add(strconv.Itoa(g), 0, weight)
				difference.Add(strconv.Itoa(g), b-a, weight)
				table.Add(a == 1, b == 1, 1)
			}
		}
		_, sd := MeanSD(data["a"])
		r, d := rate.RateInterval(), difference.DifferenceInterval()
		inputs, ours = append(inputs, data), append(ours, map[string]float64{
			"rate": rate.Mean(), "low": r[0], "high": r[1], "unseen": none.RateInterval()[1], "difference low": d[0], "difference high": d[1],
			"mcnemar": McNemar(int(table[1][0]), int(table[0][1])), "kappa": table.Kappa(), "deviation": sd,
		})
	}
	input, _ := json.Marshal(inputs)
	python := exec.Command(filepath.Join(os.Getenv("TOOLS"), "stats", "bin", "python"), filepath.Join("testdata", "reference.py"))
	python.Stdin, python.Stderr = bytes.NewReader(input), os.Stderr
	output, err := python.Output()
	var theirs []map[string]float64
	if err != nil || json.Unmarshal(output, &theirs) != nil || len(theirs) != len(ours) {
		t.Fatalf("%v: %s", err, output)
	}
	for set := range ours {
		for name, got := range ours[set] {
			if want := theirs[set][name]; !(math.Abs(got-want) <= 1e-7*math.Abs(want)+1e-12) {
				t.Errorf("set %d, %s: got %v, want %v", set, name, got, want)
			}
		}
	}
}
