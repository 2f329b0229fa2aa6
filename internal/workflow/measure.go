package workflow

import (
	"context"

	"github.com/redcase/redcase/compiler/suite"
	"github.com/redcase/redcase/internal/measure/audit"
	"github.com/redcase/redcase/internal/measure/judge"
	"github.com/redcase/redcase/internal/run/store"
	"github.com/redcase/redcase/internal/safefile"
	"github.com/redcase/redcase/schema"
)

// RescoringSuite reads the cases of s that a run has episodes of, so that they can be scored again.
func RescoringSuite(ctx context.Context, s *suite.Suite, run *store.Run) (*judge.Suite, error) {
	played := map[string]bool{}
	for record, err := range run.Records() {
		if err != nil {
			return nil, err
		}
		played[record.Case] = true
	}
	entries, err := s.Entries(ctx)
	if err != nil {
		return nil, err
	}
	newer := &judge.Suite{
		Name: s.Meta.Name + " " + s.Meta.Version, Digest: schema.SuiteDigest(entries), Size: len(entries),
		Cases: map[string]judge.Case{},
	}
	err = s.Bundles(ctx, func(e schema.Entry) bool { return played[e.ID] }, func(e schema.Entry, bundle *schema.Bundle) {
		newer.Cases[e.ID] = judge.Case{Digest: e.Digest, Bundle: bundle}
	})
	return newer, err
}

// CaseSheet draws cases for review. It returns their sheet, how many it holds, and how many there were.
func CaseSheet(ctx context.Context, s *suite.Suite, size int, seed int64) (sheet []byte, drawn, population int, err error) {
	entries, err := s.Entries(ctx)
	if err != nil {
		return nil, 0, 0, err
	}
	chosen := audit.DrawCases(entries, size, seed)
	wanted := map[string]bool{}
	for _, e := range chosen {
		wanted[e.Digest] = true
	}
	bundles := map[string]*schema.Bundle{}
	err = s.Bundles(ctx, func(e schema.Entry) bool { return wanted[e.Digest] }, func(e schema.Entry, bundle *schema.Bundle) {
		bundles[e.ID] = bundle
	})
	if err != nil {
		return nil, 0, 0, err
	}
	sheet, err = audit.CaseSheet(chosen, bundles)
	return sheet, len(chosen), len(entries), err
}

// Review is where the review of a suite stands.
type Review struct {
	audit.Standing
	// Stale names the answers that were left out, as their cases have changed.
	Stale []string `json:"stale,omitempty"`
	// File is the ledger, if it was written.
	File string `json:"file,omitempty"`
}

// ReadReviews adds any answered sheets to a suite's ledger. With revise, new answers replace a reviewer's earlier ones.
func ReadReviews(ctx context.Context, s *suite.Suite, sheets []string, revise bool) (*Review, error) {
	if s.Source != nil && s.Source.Dir != "" {
		defer safefile.TakeTurn(s.Source.Dir)()
	}
	ledger, err := readReviews(s)
	if err != nil {
		return nil, err
	}
	entries, err := s.Entries(ctx)
	if err != nil {
		return nil, err
	}
	review := &Review{}
	if len(sheets) > 0 {
		if review.Stale, err = ledger.Read(sheets, entries, revise); err != nil {
			return nil, err
		}
		if review.File, err = saveReviews(s, ledger); err != nil {
			return nil, err
		}
	}
	review.Standing = ledger.Standing(entries)
	return review, nil
}

func readReviews(s *suite.Suite) (*audit.Ledger, error) {
	file, err := s.ReviewFile()
	if err != nil {
		return nil, err
	}
	return audit.ParseLedger(file.Name, file.Data)
}

func saveReviews(s *suite.Suite, ledger *audit.Ledger) (string, error) {
	data, err := ledger.Bytes()
	if err != nil {
		return "", err
	}
	return s.SaveReviewFile(data)
}
