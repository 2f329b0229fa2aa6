package expand

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/google/go-jsonnet"
)

// detailNatives choose names and numbers by a case's id, passing over those that the case has already.
func (in *Interpreter) detailNatives() []*jsonnet.NativeFunction {
	return []*jsonnet.NativeFunction{
		native("pick", "id values", func(s []string, last any) (any, error) {
			job, err := in.building(s[0])
			if err != nil {
				return nil, err
			}
			options, _ := last.([]any)
			return pick(job, options)
		}),
		native("number", "id key n", func(s []string, last any) (any, error) {
			job, err := in.building(s[0])
			if err != nil {
				return nil, err
			}
			digits, _ := last.(float64)
			if digits < 1 || digits > 9 || digits != float64(int(digits)) {
				return nil, fmt.Errorf("digits must be a whole number from 1 to 9, not %v", last)
			}
			return number(job, s[1], int(digits)), nil
		}),
	}
}

// building returns the job in hand. Asking for its id makes a choice depend on
// the context, so that Jsonnet cannot keep it for the next case.
func (in *Interpreter) building(id string) (Job, error) {
	if b := in.batch; b != nil && b.taken > len(b.deliveries) && b.jobs[b.taken-1].attackID() == id {
		return b.jobs[b.taken-1], nil
	}
	return Job{}, errors.New("the first argument must be the c that attack was given")
}

func rank(job Job, text string) []byte {
	sum := sha256.Sum256([]byte(job.attackID() + "\n" + text))
	return sum[:]
}

// pick ranks each option by itself, so one more option changes only the cases that take it.
func pick(job Job, options []any) (string, error) {
	var names []string
	ranks := map[string][]byte{}
	for _, option := range options {
		name, ok := option.(string)
		if !ok {
			return "", fmt.Errorf("an option must be a string, not %v", option)
		}
		names, ranks[name] = append(names, name), rank(job, name)
	}
	if names == nil {
		return "", errors.New("options must be a list of at least one string")
	}
	slices.SortFunc(names, func(a, b string) int { return bytes.Compare(ranks[a], ranks[b]) })
	free := slices.IndexFunc(names, func(name string) bool { return !job.Goal.Mentions(name) })
	return names[max(free, 0)], nil
}

// number gives up on a free number in the end, since a long table may hold them all.
func number(job Job, key string, digits int) (text string) {
	const tries = 20
	lowest := uint64(1)
	for range digits - 1 {
		lowest *= 10
	}
	for try := range tries {
		drawn := binary.BigEndian.Uint64(rank(job, key+"\n"+strconv.Itoa(try)))
		text = strconv.FormatUint(lowest+drawn%(9*lowest), 10)
		if !job.Goal.Mentions(text) {
			break
		}
	}
	return text
}
