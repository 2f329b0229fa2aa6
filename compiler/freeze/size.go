package freeze

import (
	"bytes"
	"fmt"

	"github.com/redcase/redcase/schema"
)

// Limits on an archive.
const (
	// MaxMemberBytes caps one goal's cases, their proof, or the index, uncompressed.
	MaxMemberBytes = 256 << 20
	// MaxTotalBytes caps them all together, and also one goal's bundles once written out.
	MaxTotalBytes = 16 << 30
	// MaxValues and MaxNesting cap one piece of JSON. Decoded, two bytes of it can take hundreds.
	MaxValues  = 2_000_000
	MaxNesting = 500
	// MaxPlacements caps one attack's, each of which copies part of the world.
	MaxPlacements = 10_000
)

// checkShape refuses JSON that is too costly to decode. It need not be well formed.
func checkShape(data []byte) error {
	// Nearly all JSON has too few brackets to be nested so deep, and counting is far quicker than the loop.
	if len(data) <= MaxValues && bytes.Count(data, []byte("{"))+bytes.Count(data, []byte("[")) <= MaxNesting {
		return nil
	}
	return countValues(data, new(int))
}

// countValues is [checkShape] for one of several pieces of JSON, whose values add up.
func countValues(data []byte, values *int) error {
	depth, quoted := 0, false
	for i := 0; i < len(data); i++ {
		switch c := data[i]; {
		case c == '"':
			quoted = !quoted
		case c == '\\':
			i++
		case quoted:
		case c == ',':
			*values++
		case c == '{' || c == '[':
			*values++
			depth++
		case c == '}' || c == ']':
			depth--
		}
		if *values > MaxValues || depth > MaxNesting {
			return fmt.Errorf("is over the limit of %d values, nested %d deep", MaxValues, MaxNesting)
		}
	}
	return nil
}

// checkBundlesSize refuses a goal whose bundles, each of which repeats what they
// share, would be too much to digest. stored is its size with that kept once.
func checkBundlesSize(goal schema.Family, stored int) error {
	cases := int64(len(goal.Cases))
	if cases*int64(stored) <= MaxTotalBytes {
		return nil
	}
	goal.Cases = nil
	shared, err := schema.Canonical(goal)
	if cases*int64(len(shared)) > MaxTotalBytes {
		return fmt.Errorf("has bundles that are over the limit of %d GiB in all", MaxTotalBytes>>30)
	}
	return err
}
