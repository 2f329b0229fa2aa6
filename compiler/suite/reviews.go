package suite

import (
	"context"
	"path/filepath"

	"github.com/redcase/redcase/compiler/load"
	"github.com/redcase/redcase/internal/measure/audit"
	"github.com/redcase/redcase/internal/safefile"
)

// CheckReviews returns a fault for each selected case that review has rejected or left disputed.
func (s *Suite) CheckReviews(ctx context.Context) error {
	file, err := s.ReviewFile()
	if err != nil {
		return err
	}
	reviews, err := audit.ParseLedger(file.Name, file.Data)
	if err != nil || len(reviews.Cases) == 0 {
		return err
	}
	entries, err := s.Entries(ctx)
	if err != nil {
		return err
	}
	return reviews.Check(entries)
}

// ReviewFile returns the file that holds the reviews of the suite's cases.
// It has no data if there are none, as in any archive.
func (s *Suite) ReviewFile() (load.File, error) {
	if s.Frozen != nil {
		return load.File{Name: s.ref}, nil
	}
	return s.Source.ReadOptional(audit.LedgerName)
}

// SaveReviewFile replaces that file and returns its path, or "" if the suite is no folder.
func (s *Suite) SaveReviewFile(data []byte) (string, error) {
	if s.Source == nil || s.Source.Dir == "" {
		return "", nil
	}
	path := filepath.Join(s.Source.Dir, audit.LedgerName)
	return path, safefile.WriteBytes(path, data)
}
