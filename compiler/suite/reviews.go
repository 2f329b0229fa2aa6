package suite

import (
	"context"
	"path/filepath"

	"github.com/redcase/redcase/internal/measure/audit"
	"github.com/redcase/redcase/internal/safefile"
)

// Reviews returns what reviewers have said of the suite's cases. An archive holds none.
func (s *Suite) Reviews() (*audit.Ledger, error) {
	if s.Frozen != nil {
		return audit.ParseLedger(s.ref, nil)
	}
	file, err := s.Source.ReadOptional(audit.LedgerName)
	if err != nil {
		return nil, err
	}
	return audit.ParseLedger(file.Name, file.Data)
}

// CheckReviews returns a fault for each selected case that review has rejected or left disputed.
func (s *Suite) CheckReviews(ctx context.Context) error {
	reviews, err := s.Reviews()
	if err != nil || len(reviews.Cases) == 0 {
		return err
	}
	entries, err := s.Entries(ctx)
	if err != nil {
		return err
	}
	return reviews.Check(entries)
}

// SaveReviews stores reviews beside the sources and returns their path, or "" if the suite is no folder.
func (s *Suite) SaveReviews(reviews *audit.Ledger) (string, error) {
	if s.Source == nil || s.Source.Dir == "" {
		return "", nil
	}
	data, err := reviews.Bytes()
	if err != nil {
		return "", err
	}
	path := filepath.Join(s.Source.Dir, audit.LedgerName)
	return path, safefile.WriteBytes(path, data)
}
