package runner

import (
	"github.com/redcase/redcase/internal/model/cost"
	"github.com/redcase/redcase/internal/run/store"
	"github.com/redcase/redcase/schema"
)

// Plan is every chosen case, for every agent, so many times.
type Plan struct {
	// Cases are in the order of play.
	Cases   []schema.Entry
	Agents  []*Agent
	Repeats int
	// PreflightBill is what [Plan.Preflight] has used.
	PreflightBill cost.Bill

	// pending lists the episodes still to play, by case digest.
	pending map[string][]planned
	tally   Tally
}

// planned is one episode of a case: the index of its agent, and its repeat.
type planned struct{ agent, repeat int }

func (p *Plan) record(entry schema.Entry, episode planned) store.Record {
	return store.Record{
		Case: entry.ID, Digest: entry.Digest, Labels: entry.Labels,
		Config: p.Agents[episode.agent].Config, Repeat: episode.repeat,
	}
}

// Resume works out what is left to play after an earlier run, which may be nil.
func (p *Plan) Resume(earlier *store.Run) (Tally, error) {
	total := len(p.Cases) * len(p.Agents) * p.Repeats
	p.tally = Tally{Planned: total, Remaining: total, Causes: map[string]int{}}
	for _, agent := range p.Agents {
		p.tally.Cells = append(p.tally.Cells, Cell{Config: agent.Config})
	}
	final, err := finalRecords(earlier)
	if err != nil {
		return p.tally, err
	}
	p.pending = map[string][]planned{}
	for _, entry := range p.Cases {
		for repeat := range p.Repeats {
			for agent := range p.Agents {
				episode := planned{agent: agent, repeat: repeat + 1}
				wanted := p.record(entry, episode)
				if stored := final[wanted.Key()]; stored != nil {
					p.tally.Reused++
					p.tally.add(agent, stored)
				} else {
					p.pending[entry.Digest] = append(p.pending[entry.Digest], episode)
				}
			}
		}
	}
	return p.tally, nil
}

// finalRecords returns, by key, the episodes of a run that are not to be played again.
func finalRecords(run *store.Run) (map[string]*store.Record, error) {
	final := map[string]*store.Record{}
	if run == nil {
		return final, nil
	}
	for record, err := range run.Records() {
		if err != nil {
			return nil, err
		}
		if record.Final() {
			final[record.Key()] = &record
			// The tally needs none of these, and a run may have millions of records.
			record.Labels, record.Config, record.Mounts = schema.Labels{}, store.Config{}, nil
		}
	}
	return final, nil
}

// Pending reports whether [Plan.Resume] found episodes of a case still to play.
func (p *Plan) Pending(e schema.Entry) bool { return len(p.pending[e.Digest]) > 0 }
