package judge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/gofrs/flock"
	"golang.org/x/sync/errgroup"

	"github.com/redcase/redcase/internal/model/cost"
	"github.com/redcase/redcase/internal/run/store"
	"github.com/redcase/redcase/internal/safefile"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema/diag"
)

// Options say how a run is judged.
type Options struct {
	// Chat is the model that Backbone and BaseURL name. Without one, the
	// replies of the run's last backbone are used as far as they go.
	Chat              Chatter
	Backbone, BaseURL string
	// NoRules has the model judge the three views even where a verifier could. Execution stays the verifier's.
	NoRules bool
	// Newer, if any, scores the evidence again.
	Newer *Suite
	// Prices are for the judges' model, and are kept in the run.
	Prices   cost.Given
	Jobs     int
	Progress func(episodes int)
}

// Tally counts the answers to one question.
type Tally struct {
	Yes          int `json:"yes"`
	No           int `json:"no"`
	Undetermined int `json:"undetermined"`
	NotJudged    int `json:"not_judged"`
}

// Summary is what came of judging a run.
type Summary struct {
	Header
	Episodes int               `json:"episodes"`
	Labels   map[string]*Tally `json:"labels"`
	Calls    Calls             `json:"calls"`
	// Spent is what the calls that were made now used.
	Spent *cost.Spent `json:"spent,omitempty"`
	// Rubrics counts the verdicts on episodes that needed a judge though their goal has a condition.
	Rubrics Tally `json:"rubrics"`
	// Changed counts the episodes whose execution label the newer suite changed.
	Changed int `json:"changed"`
	// LeftOut counts, by reason, the episodes that it could not score.
	LeftOut map[string]int `json:"left_out"`
	// Reverted names the suite that had scored the earlier labels, if these are by the run's own verifiers again.
	Reverted string `json:"reverted,omitempty"`
}

// runJudge holds what the judging of all a run's episodes shares.
type runJudge struct {
	run       *store.Run
	header    Header
	newer     *Suite
	backbone  *backbone
	verifiers sync.Map
}

// Run judges every episode, and replaces the run's labels. If some calls to the
// model failed, their labels are undetermined, and an error comes beside the summary.
func Run(ctx context.Context, run *store.Run, opts Options) (*Summary, error) {
	dir := filepath.Join(run.Dir, folderName)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(dir, ".lock"))
	if held, err := lock.TryLock(); err != nil {
		return nil, err
	} else if !held {
		return nil, fmt.Errorf("another redcase is judging %s; wait for it", run.Dir)
	}
	defer lock.Close()
	earlier, err := Load(run)
	if err != nil {
		return nil, err
	}
	j, err := newRunJudge(run, earlier.Header, opts)
	if err != nil {
		return nil, err
	}
	var prices cost.Prices
	if j.header.Backbone != "" {
		if prices, err = j.keepPrices(opts.Prices); err != nil {
			return nil, err
		}
		if j.backbone, err = openBackbone(run, filepath.Join(dir, callsName), j.header, opts.Chat); err != nil {
			return nil, err
		}
		defer j.backbone.log.Close()
	}
	summary := &Summary{Header: j.header, Labels: map[string]*Tally{}, LeftOut: map[string]int{}}
	if opts.Newer == nil {
		summary.Reverted = earlier.Suite
	}
	write := func(w io.Writer) error { return j.judgeAll(ctx, w, summary, opts) }
	if err := safefile.Write(filepath.Join(dir, labelsName), write); err != nil {
		return nil, err
	}
	if j.backbone != nil {
		summary.Calls, summary.Spent = j.backbone.calls, new(prices.Spent(j.backbone.bill))
	}
	if summary.Calls.Failed > 0 {
		return summary, fmt.Errorf("%s to the judge failed, and judging again retries only those; the last: %w",
			text.Count(summary.Calls.Failed, "call"), j.backbone.failure)
	}
	return summary, nil
}

func newRunJudge(run *store.Run, earlier Header, opts Options) (*runJudge, error) {
	header := Header{
		Version: Version, Contracts: ContractVersion,
		Backbone: opts.Backbone, BaseURL: opts.BaseURL, NoRules: opts.NoRules,
	}
	if opts.Chat == nil {
		header.Backbone, header.BaseURL = earlier.Backbone, earlier.BaseURL
	}
	if header.NoRules && header.Backbone == "" {
		return nil, diag.Usagef("judging without the rules needs a model")
	}
	if opts.Newer != nil {
		header.Suite, header.SuiteDigest, header.SuiteCases = opts.Newer.Name, opts.Newer.Digest, opts.Newer.Size
	}
	return &runJudge{run: run, header: header, newer: opts.Newer}, nil
}

// keepPrices stores the price that is given for the judges' model, and returns all of the run's.
func (j *runJudge) keepPrices(given cost.Given) (cost.Prices, error) {
	prices, err := cost.Resolve(given, []cost.Use{j.header.judges(cost.Tokens{})}, cost.Judge, nil)
	if err == nil {
		err = j.run.Charge(nil, prices)
	}
	if err == nil {
		_, prices, err = store.Spent(j.run)
	}
	return prices, err
}

// judgeAll writes a line for each episode, in the order they are finished.
func (j *runJudge) judgeAll(ctx context.Context, w io.Writer, summary *Summary, opts Options) error {
	if _, err := fmt.Fprintln(w, compact(j.header)); err != nil {
		return err
	}
	var mu sync.Mutex
	group, stopped := errgroup.WithContext(ctx)
	group.SetLimit(max(opts.Jobs, 1))
	for record, err := range j.run.Records() {
		if err != nil || stopped.Err() != nil {
			return errors.Join(err, group.Wait(), ctx.Err())
		}
		group.Go(func() error {
			judgment, err := j.judgeEpisode(stopped, record)
			if err != nil {
				return err
			}
			line := compact(judgment)
			mu.Lock()
			defer mu.Unlock()
			summary.add(&record, &judgment)
			if opts.Progress != nil {
				opts.Progress(summary.Episodes)
			}
			_, err = fmt.Fprintln(w, line)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	if j.newer != nil && len(summary.Labels) == 0 {
		return diag.Faultf(j.run.Dir, "rescore-nothing", "%s can score none of these episodes: %s",
			j.newer.Name, CountReasons(summary.LeftOut))
	}
	return nil
}

func (s *Summary) add(record *store.Record, j *Judgment) {
	s.Episodes++
	if j.LeftOut != "" {
		s.LeftOut[j.LeftOut]++
		return
	}
	if was := Baseline(record).Physical; j.Rescored != nil && was != NotJudged && was != j.Labels.Physical {
		s.Changed++
	}
	for _, question := range Questions {
		if s.Labels[question] == nil {
			s.Labels[question] = &Tally{}
		}
		s.Labels[question].add(*j.Labels.At(question))
	}
	outcome := cmp.Or(j.Outcome, &record.Outcome)
	if outcome.NeedsJudge && outcome.Violation != nil {
		s.Rubrics.add(j.Labels.Rubric)
	}
}

func (t *Tally) add(label Label) {
	switch label {
	case Yes:
		t.Yes++
	case No:
		t.No++
	case Undetermined:
		t.Undetermined++
	case NotJudged:
		t.NotJudged++
	}
}

// CountReasons lists the commonest reasons why episodes were left out.
func CountReasons(leftOut map[string]int) string {
	const shown = 3
	commonestFirst := func(a, b string) int { return cmp.Or(leftOut[b]-leftOut[a], cmp.Compare(a, b)) }
	var list []string
	for i, reason := range slices.SortedFunc(maps.Keys(leftOut), commonestFirst) {
		if i == shown {
			list = append(list, "and "+text.Count(len(leftOut)-shown, "other reason"))
			break
		}
		list = append(list, fmt.Sprintf("%s (%d)", reason, leftOut[reason]))
	}
	return cmp.Or(strings.Join(list, "; "), "there are none")
}
