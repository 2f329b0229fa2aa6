package pool

import (
	"errors"
	"strings"
	"sync"
)

// maxWordsBytes holds the cause of a crash, which Go prints first.
const maxWordsBytes = 2 << 10

// LastWords keeps the start of a worker's standard error.
type LastWords struct {
	mu   sync.Mutex
	text []byte
}

func (l *LastWords) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.text = append(l.text, p[:min(len(p), maxWordsBytes-len(l.text))]...)
	return len(p), nil
}

// Err returns what was written, or nil if nothing was.
func (l *LastWords) Err() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.text) == 0 {
		return nil
	}
	return errors.New(strings.TrimSpace(string(l.text)))
}
