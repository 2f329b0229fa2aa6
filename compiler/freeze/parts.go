package freeze

import (
	"fmt"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/parts"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

func partName(digest string) string {
	return "parts/" + strings.TrimPrefix(digest, "sha256:") + ".json"
}

// storedGoal is a goal as an archive holds it. SeedParts stands for a large world.
type storedGoal struct {
	schema.Family
	SeedParts *parts.World `json:"seedParts,omitempty"`
}

// addCases stores a goal's cases, and those parts of its world that are new.
func (w *Writer) addCases(goalID string, goal schema.Family) error {
	stored := storedGoal{Family: goal}
	if !goal.Verifier.FirstFormat {
		split, err := w.splitter.Split(goal.Seed)
		if err != nil {
			return err
		}
		if split.Uses != nil {
			stored.Seed, stored.SeedParts = nil, split
			w.manifest.Parts[goalID] = split.Digests()
		}
	}
	if err := w.addJSON(casesName(goalID), stored); err != nil {
		return err
	}
	if err := checkBundlesSize(goal, int(goalSize(goalID, w.manifest.Parts, w.sizes))); err != nil {
		return diag.Faultf(casesName(goalID), "too-large", "%v", err)
	}
	return nil
}

func (w *Writer) addPart(digest string, data []byte) error {
	if err := checkShape(data); err != nil {
		return diag.Faultf(partName(digest), "too-large", "%v", err)
	}
	return w.add(partName(digest), data)
}

// checkParts holds an archive to its limits with each part counted at every use,
// so that many uses of one part can cost no more than so many copies.
func checkParts(uses map[string][]string, sizes map[string]uint64) error {
	var total uint64
	for _, size := range sizes {
		total += size
	}
	for _, goalID := range keys(uses) {
		if len(uses[goalID]) > parts.MaxUses {
			return fmt.Errorf("has the world of %q in more than the limit of %d parts", goalID, parts.MaxUses)
		}
		size := goalSize(goalID, uses, sizes)
		total += size - sizes[casesName(goalID)]
		if size > MaxMemberBytes || total > MaxTotalBytes {
			return fmt.Errorf("unpacks to more than the limit of %d MiB a goal and %d GiB in all, "+
				"with each goal's world written out", MaxMemberBytes>>20, MaxTotalBytes>>30)
		}
	}
	return nil
}

// joinWorld reads the parts of one goal's world, and no others.
func (a *Archive) joinWorld(goalID string, split *parts.World) (*schema.World, error) {
	if !slices.Equal(split.Digests(), a.Manifest.Parts[goalID]) {
		return nil, a.damaged("the parts of %s are not those that its manifest lists", goalID)
	}
	// Each part is within the limit on values, and so must they be together.
	values := 0
	load := func(digest string) ([]byte, error) {
		data, err := a.read(partName(digest))
		if err != nil {
			return nil, err
		}
		if a.Manifest.Members[partName(digest)] != digest {
			return nil, a.damaged("%s does not match its digest", partName(digest))
		}
		if err := countValues(data, &values); err != nil {
			return nil, a.damaged("the world of %s %v", goalID, err)
		}
		return data, nil
	}
	world, err := a.joiner.Join(split, load)
	if err != nil && diag.Of(err) == nil {
		return nil, a.damaged("the world of %s: %v", goalID, err)
	}
	return world, err
}

// goalSize returns the size of a goal's cases with the parts of their world.
func goalSize(goalID string, uses map[string][]string, sizes map[string]uint64) uint64 {
	size := sizes[casesName(goalID)]
	for _, digest := range uses[goalID] {
		size += sizes[partName(digest)]
	}
	return size
}

// countParts returns how many parts the archive's goals use.
func (a *Archive) countParts() int {
	used := map[string]bool{}
	for _, listed := range a.order {
		for _, digest := range a.Manifest.Parts[listed.goalID] {
			used[digest] = true
		}
	}
	return len(used)
}
