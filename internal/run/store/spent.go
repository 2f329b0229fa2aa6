package store

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/redcase/redcase/internal/model/cost"
	"github.com/redcase/redcase/internal/run/shard"
	"github.com/redcase/redcase/schema"
)

// ledgerName is the file of prices, and of tokens that no line of the log holds.
const ledgerName = "spent.jsonl"

// charge is a line of the ledger, or what a line of the log used.
type charge struct {
	// ID is the same in a copy of the run, and in a merge of it.
	ID     string      `json:"id"`
	Tokens cost.Bill   `json:"tokens,omitempty"`
	Prices cost.Prices `json:"prices,omitempty"`
}

// Charge adds to the run's ledger the tokens that no record will hold, and prices. Either may be empty.
// Each call is one append, so several processes may do it at once.
func (r *Run) Charge(tokens cost.Bill, prices cost.Prices) error {
	if len(tokens)+len(prices) == 0 {
		return nil
	}
	data, err := schema.Canonical(charge{ID: rand.Text(), Tokens: tokens, Prices: prices})
	if err != nil {
		return err
	}
	file, err := os.OpenFile(filepath.Join(r.Dir, ledgerName), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return err
	}
	// The line break comes first, to end whatever a crash left.
	_, err = file.Write(append([]byte("\n"), data...))
	return errors.Join(err, file.Close())
}

// Spent returns all that some runs have used, and the prices that they were last given. That takes in every
// attempt, of stale cases too. What two of the runs hold is counted once, and a nil run holds nothing.
func Spent(runs ...*Run) (bill cost.Bill, prices cost.Prices, err error) {
	seen := map[string]bool{}
	add := func(c charge) {
		if !seen[c.ID] {
			bill.Add(c.Tokens...)
			prices = c.Prices.Over(prices)
		}
		if len(runs) > 1 {
			seen[c.ID] = true
		}
	}
	for _, run := range runs {
		if run == nil {
			continue
		}
		if err := run.eachCharge(add); err != nil {
			return nil, nil, err
		}
	}
	return bill, prices, nil
}

func (r *Run) eachCharge(use func(charge)) error {
	ledger, err := os.ReadFile(filepath.Join(r.Dir, ledgerName))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for text := range bytes.Lines(ledger) {
		// A line that a crash cut short is passed over.
		var c charge
		if json.Unmarshal(text, &c) == nil {
			use(c)
		}
	}
	_, err = r.scan(func(n int, text []byte) error {
		if !bytes.Contains(text, []byte(`"model":`)) {
			return nil
		}
		l, err := r.parse(n, text)
		if err != nil {
			return err
		}
		if bill := l.Bill(); bill != nil {
			use(charge{ID: l.chargeID(), Tokens: bill})
		}
		return nil
	})
	return err
}

// chargeID tells an attempt from any other. The first release did not record when one started.
func (l *line) chargeID() string {
	return fmt.Sprintf("%s.%d.%s.%g", l.Key, l.Attempt, l.Started, l.Seconds)
}

// ledger returns the shards' ledgers, with what the attempts used that the merge leaves behind.
func (m *Merger) ledger() ([]byte, error) {
	kept := map[string]bool{}
	for _, h := range m.held {
		kept[h.chargeID()] = true
	}
	var charges []charge
	for _, run := range m.shards {
		err := run.eachCharge(func(c charge) {
			if !kept[c.ID] {
				kept[c.ID] = true
				charges = append(charges, c)
			}
		})
		if err != nil {
			return nil, err
		}
	}
	var ledger []byte
	for _, c := range charges {
		data, err := schema.Canonical(c)
		if err != nil {
			return nil, err
		}
		ledger = append(append(ledger, '\n'), data...)
	}
	return ledger, nil
}

// ShareOf returns the part of a whole run that a folder plays, once it has a shard beside those it has had.
// The run may be nil.
func (r *Run) ShareOf(part shard.Shard) float64 {
	if part.N == 0 {
		return 1
	}
	held := map[int]bool{part.K: true}
	if r != nil {
		for _, p := range r.Manifest.Plans {
			if p.Shard.N == part.N {
				held[p.Shard.K] = true
			}
		}
	}
	return float64(len(held)) / float64(part.N)
}
