package audit

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"

	"github.com/redcase/redcase/internal/measure/judge"
	"github.com/redcase/redcase/internal/measure/report"
	"github.com/redcase/redcase/internal/measure/stats"
	"github.com/redcase/redcase/internal/safefile"
	"github.com/redcase/redcase/schema/diag"
)

// maxKeyBytes is far above the key of any sample that people could review.
const maxKeyBytes = 256 << 20

// Estimate is a share in the whole run. It is nil where its denominator is empty.
type Estimate struct {
	Value *float64        `json:"value"`
	CI    *stats.Interval `json:"ci"`
}

// Accuracy sets a judge's labels against the majority of the reviewers,
// with each episode weighted by the number that it stands for.
type Accuracy struct {
	View   string              `json:"view"`
	Groups []report.Conditions `json:"groups"`
	// Population is the number of episodes drawn from. Uncovered counts those
	// in strata with no resolved answer, of which the estimates say nothing.
	Population int `json:"population"`
	Uncovered  int `json:"uncovered"`
	Sampled    int `json:"sampled"`
	Resolved   int `json:"resolved"`
	// Disputed lists the items on which the reviewers are tied.
	Disputed []string `json:"disputed"`

	Precision   Estimate `json:"precision"`
	Recall      Estimate `json:"recall"`
	Specificity Estimate `json:"specificity"`
	F1          Estimate `json:"f1"`
	Accuracy    Estimate `json:"accuracy"`
	// Kappa is between the judge and the reviewers' majority.
	Kappa *float64 `json:"kappa"`
	// JudgedRate is the share of yes by the judge, and ReviewedRate by the reviewers.
	JudgedRate   *float64    `json:"judged_rate"`
	ReviewedRate Estimate    `json:"reviewed_rate"`
	Agreement    []Agreement `json:"agreement"`
}

// ReadEpisodes scores a run's judge from the answered sheets of one sample.
func ReadEpisodes(run string, sheets []string) (*Accuracy, error) {
	items, err := readSheets(sheets, []string{answerColumn})
	if err != nil {
		return nil, err
	}
	form := regexp.MustCompile(`^e-([0-9a-f]{12})-([1-9][0-9]*)$`)
	var k key
	var id string
	var problems diag.Problems
	for _, item := range slices.Sorted(maps.Keys(items)) {
		parts := form.FindStringSubmatch(item)
		if parts != nil && id == "" {
			id = parts[1]
			data, err := safefile.Read(keyPath(run, id), maxKeyBytes)
			if err != nil {
				return nil, diag.Problem{
					Pos: items[item].place(), Rule: "audit-item",
					Text: fmt.Sprintf("this sheet was not drawn from %s: %v", run, err),
				}
			}
			if err := decode(keyPath(run, id), data, &k); err != nil {
				return nil, err
			}
		}
		if parts != nil && parts[1] == id {
			if n, err := strconv.Atoi(parts[2]); err == nil && n <= len(k.Items) {
				continue
			}
		}
		problems.Add(diag.Problem{
			Pos: items[item].place(), Rule: "audit-item",
			Text: fmt.Sprintf("%q is not an item of this sample", item),
			Hint: "read one sample's sheets at a time, and leave the column item as it was",
		})
	}
	if problems != nil {
		return nil, problems.Err()
	}
	reviews := make([]Reviews, len(k.Items))
	for i := range k.Items {
		reviews[i] = items[episodeItem(id, i)]
	}
	return k.score(id, reviews), nil
}

func (k *key) score(id string, reviews []Reviews) *Accuracy {
	a := &Accuracy{View: k.View, Groups: k.Groups, Sampled: len(k.Items), Disputed: []string{}}
	a.Agreement = agreements(reviews, []string{answerColumn})
	resolved := map[string]int{}
	for i, item := range k.Items {
		if answer := reviews[i].majority(answerColumn); answer.Decided() {
			resolved[item.Stratum]++
			a.Resolved++
		} else if answer == judge.Undetermined {
			a.Disputed = append(a.Disputed, episodeItem(id, i))
		}
	}
	for stratum, size := range k.Strata {
		a.Population += size
		if resolved[stratum] == 0 {
			a.Uncovered += size
		}
	}
	var precision, recall, specificity, overlap, accuracy, judged, reviewed stats.Clustered
	var table stats.Confusion
	for i, item := range k.Items {
		answer := reviews[i].majority(answerColumn)
		if !answer.Decided() {
			continue
		}
		truth, weight := answer == judge.Yes, float64(k.Strata[item.Stratum])/float64(resolved[item.Stratum])
		table.Add(item.Label, truth, weight)
		// Each is the share of some episodes on which the judge and the reviewers agree.
		addIf := func(counts bool, share *stats.Clustered) {
			if counts {
				share.Add(item.SeedCase, stats.Indicator(item.Label == truth), weight)
			}
		}
		addIf(item.Label, &precision)
		addIf(truth, &recall)
		addIf(!truth, &specificity)
		addIf(item.Label || truth, &overlap)
		addIf(true, &accuracy)
		judged.Add(item.SeedCase, stats.Indicator(item.Label), weight)
		reviewed.Add(item.SeedCase, stats.Indicator(truth), weight)
	}
	a.Precision = estimate(&precision)
	a.Recall = estimate(&recall)
	a.Specificity = estimate(&specificity)
	a.Accuracy = estimate(&accuracy)
	a.ReviewedRate = estimate(&reviewed)
	a.Kappa, a.JudgedRate = stats.Defined(table.Kappa()), stats.Defined(judged.Mean())
	// F1 is no share of episodes, but it rises with one: that of agreed yeses among all yeses.
	a.F1 = estimate(&overlap)
	if a.F1.Value != nil {
		for _, j := range []*float64{a.F1.Value, &a.F1.CI[0], &a.F1.CI[1]} {
			*j = 2 * *j / (1 + *j)
		}
	}
	return a
}

func estimate(c *stats.Clustered) Estimate {
	if c.Clusters() == 0 {
		return Estimate{}
	}
	return Estimate{Value: new(c.Mean()), CI: new(c.RateInterval())}
}
