package mcpserver

import (
	"context"
	"io"
	"slices"
	"testing"
)

// received returns how many messages come of output that arrives in pieces of a size, and why they ended.
func received(output []byte, size int) (count int, cause string) {
	s := newStdio(context.WithCancelCause(context.Background()))
	go func() {
		for piece := range slices.Chunk(output, size) {
			_ = s.takeOutput(piece)
		}
		s.finish(io.EOF)
	}()
	for {
		if _, err := s.Read(context.Background()); err != nil {
			return count, err.Error()
		}
		count++
	}
}

func FuzzOutputReadsAlikeInAnyPieces(f *testing.F) {
	const answer = `{"jsonrpc":"2.0","id":1,"result":{}}`
	f.Add([]byte(answer+"\r\n\n"+answer), uint8(0))
	f.Add([]byte(answer+"\nready\n"+answer+"\n"), uint8(6))
	f.Add([]byte(answer+"\n"+answer[:9]), uint8(40))
	f.Fuzz(func(t *testing.T, output []byte, size uint8) {
		wantCount, wantCause := received(output, len(output)+1)
		if count, cause := received(output, int(size)+1); count != wantCount || cause != wantCause {
			t.Errorf("got %d messages and %q; in one piece, %d and %q", count, cause, wantCount, wantCause)
		}
	})
}
