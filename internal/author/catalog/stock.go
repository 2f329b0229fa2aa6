package catalog

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"

	"github.com/redcase/redcase/internal/page"
)

// stockChunkBytes is about how much the browser unpacks at a time to show a world.
const stockChunkBytes = 256 << 10

// stock writes the entries of all worlds, each once however many worlds have it.
type stock struct {
	w       io.Writer
	numbers map[[sha256.Size]byte]int
	// starts has the number of the first entry in each chunk that is written.
	starts []int

	waiting      []json.RawMessage
	waitingBytes int
}

func newStock(w io.Writer) *stock {
	return &stock{w: w, numbers: map[[sha256.Size]byte]int{}, starts: []int{}}
}

// add takes in a world's entries, and returns their numbers.
func (s *stock) add(entries []json.RawMessage) ([]int, error) {
	world := make([]int, 0, len(entries))
	for _, entry := range entries {
		sum := sha256.Sum256(entry)
		if _, known := s.numbers[sum]; !known {
			s.numbers[sum] = len(s.numbers)
			s.waiting = append(s.waiting, entry)
			s.waitingBytes += len(entry)
		}
		world = append(world, s.numbers[sum])
		if s.waitingBytes >= stockChunkBytes {
			if err := s.flush(); err != nil {
				return nil, err
			}
		}
	}
	return world, nil
}

// flush writes the entries that wait.
func (s *stock) flush() error {
	if len(s.waiting) == 0 {
		return nil
	}
	err := page.Data(s.w, fmt.Sprint("stock-", len(s.starts)), s.waiting)
	s.starts = append(s.starts, len(s.numbers)-len(s.waiting))
	s.waiting, s.waitingBytes = nil, 0
	return err
}
