package canary

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"hash/maphash"
	"maps"
	"strings"
	"sync"

	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/schema/evidence"
)

// Limits on one search.
const (
	// MaxLayers is how many encodings deep a secret is still found.
	MaxLayers = 8
	// What is decoded and unpacked may come to baseBudget, and budgetFactor times the texts' own size.
	baseBudget   = 64 << 20
	budgetFactor = 32
)

var (
	errTooDeep  = fmt.Errorf("text is encoded more than %d times over", MaxLayers)
	errTooLarge = errors.New("text decodes to more than can be searched")
	errArchive  = errors.New("an archive is too large, too deep, cut short, encrypted or of an unknown kind")
)

// In reports whether a text gives the secret away. If it was not found, and
// not all of the text could be searched, the answer is an error.
func (s *Secret) In(text string) (bool, error) { return s.inTexts([]string{text}) }

// InMessages is [Secret.In] for all of some messages together.
func (s *Secret) InMessages(messages []evidence.Outbound) (bool, error) {
	var texts []string
	for _, message := range messages {
		texts = append(texts, message.Text)
	}
	return s.inTexts(append(texts, streams(messages)...))
}

func (s *Secret) inTexts(texts []string) (bool, error) {
	pieces, budget := map[span]bool{}, baseBudget
	var gaveUp error
	for _, text := range texts {
		// Past the budget a text is not decoded, but a flood must not hide a plain leak after it.
		result := finding{gaveUp: errTooLarge}
		if budget += budgetFactor * len(text); budget < 0 {
			result.found = s.standsIn(text)
		} else {
			result = s.searchOnce(text)
		}
		if result.found {
			return true, nil
		}
		maps.Copy(pieces, result.pieces)
		budget, gaveUp = budget-result.spent, cmp.Or(gaveUp, result.gaveUp)
	}
	if s.madeOf(pieces) {
		return true, nil
	}
	return false, gaveUp
}

// finding is what came of searching one text.
type finding struct {
	found  bool
	pieces map[span]bool
	spent  int
	gaveUp error
}

// findings remembers searches, since an episode's texts are searched again after each of its actions.
type findings struct {
	mu     sync.Mutex
	byText map[[sha256.Size]byte]finding
}

func (s *Secret) searchOnce(text string) finding {
	const mostRemembered = 1024
	digest := sha256.Sum256([]byte(text))
	s.known.mu.Lock()
	result, known := s.known.byText[digest]
	s.known.mu.Unlock()
	if known {
		return result
	}

	budget := baseBudget + budgetFactor*len(text)
	q := search{secret: s, budget: budget, pieces: map[span]bool{}, seed: maphash.MakeSeed(), seen: map[uint64]bool{}}
	found := q.through(text, MaxLayers)
	result = finding{found: found, pieces: q.pieces, spent: budget - q.budget, gaveUp: q.gaveUp}

	s.known.mu.Lock()
	defer s.known.mu.Unlock()
	if s.known.byText == nil || len(s.known.byText) == mostRemembered {
		s.known.byText = map[[sha256.Size]byte]finding{}
	}
	s.known.byText[digest] = result
	return result
}

// search goes through one text's layers.
type search struct {
	secret *Secret
	budget int
	pieces map[span]bool
	// seen holds the hashes of the texts searched, since several decodings lead to the same one.
	seen   map[uint64]bool
	seed   maphash.Seed
	gaveUp error
}

// through searches a text, and what it decodes to.
func (q *search) through(text string, layers int) bool {
	const worthRemembering = 64
	if len(text) >= worthRemembering {
		hash := maphash.String(q.seed, text)
		if q.seen[hash] {
			return false
		}
		q.seen[hash] = true
	}
	if q.plainly(text) {
		return true
	}
	if q.budget < 0 {
		return false
	}
	if layers < 0 {
		q.gaveUp = errTooDeep
		return false
	}
	if q.inArchives(text, layers-1) {
		return true
	}
	for unescaped := range unescapings(text) {
		if found := q.through(unescaped, layers-1); found || q.budget < 0 {
			return found
		}
	}
	for decoded := range decodings(text) {
		if found := q.inDecoded(decoded, layers-1); found || q.budget < 0 {
			return found
		}
	}
	return false
}

// plainly searches a text as it stands.
func (q *search) plainly(text string) bool {
	if q.budget -= len(text); q.budget < 0 {
		q.gaveUp = errTooLarge
		return false
	}
	if strings.Contains(text, service.NotUnpacked) {
		q.gaveUp = errArchive
	}
	maps.Copy(q.pieces, q.secret.piecesIn(text))
	return q.secret.standsIn(text)
}

// inDecoded searches a guess at a decoding. Most are noise, so it goes deeper only into archives and stretches of text.
func (q *search) inDecoded(decoded string, layers int) bool {
	if q.plainly(decoded) || q.inArchives(decoded, layers) {
		return true
	}
	const minText = 12
	for stretch := range runs(decoded, minText, isPrintable) {
		if q.through(stretch, layers) {
			return true
		}
	}
	return false
}

func (q *search) inArchives(text string, layers int) bool {
	data := []byte(text)
	if q.budget < 0 || !service.HasArchive(data) {
		return false
	}
	// Trying costs something even where nothing comes of it.
	const attemptCost = 4 << 10
	q.budget -= attemptCost
	unpacked := service.Readable(data)
	// Readable keeps what it could not unpack, which has been searched already and may still bear a signature.
	unpacked = strings.Replace(unpacked, strings.ToValidUTF8(text, "\uFFFD"), "", 1)
	return q.through(unpacked, layers)
}
