package inputschema

import (
	"encoding/json"
	"errors"
	"fmt"
)

// The validator cannot be stopped, and a few lines of schema can make it recurse for ever or branch
// without end. So its work is counted beforehand, on a graph that takes every branch.

// bytesPerStep is how much of a value or a subschema counts as one more step.
const bytesPerStep = 512

// node is a subschema, with the subschemas that it leads to.
type node struct {
	at string
	// bytes is the size of its own assertions, such as an enum.
	bytes int
	// inPlace apply to the same value, properties to the field of that name, and anyMember to any field or item.
	inPlace    []*node
	properties map[string]*node
	anyMember  []*node

	// chain is the length of the longest run of inPlace from here, once it is known.
	chain int
}

// checkChain refuses a node from which too many subschemas apply in turn to one value, as they do in a loop.
func (n *node) checkChain(before int) error {
	if before+n.chain > MaxNesting {
		return fmt.Errorf("%s: references go round in a circle, or over %d deep", n.at, MaxNesting)
	}
	if n.chain > 0 {
		return nil
	}
	longest := 0
	for _, next := range n.inPlace {
		if err := next.checkChain(before + 1); err != nil {
			return err
		}
		longest = max(longest, next.chain)
	}
	n.chain = longest + 1
	return nil
}

// spend takes from a budget the most that checking a value can cost, and reports whether it was enough.
func (n *node) spend(value *sized, budget *int) bool {
	*budget -= (1+n.bytes/bytesPerStep)*(1+value.bytes/bytesPerStep) + len(value.members)/16
	if *budget < 0 {
		return false
	}
	for _, next := range n.inPlace {
		if !next.spend(value, budget) {
			return false
		}
	}
	for _, member := range value.members {
		if next := n.properties[member.name]; next != nil && !next.spend(member, budget) {
			return false
		}
		for _, next := range n.anyMember {
			if !next.spend(member, budget) {
				return false
			}
		}
	}
	return true
}

// sized is a JSON value's outline.
type sized struct {
	// name is its key, if it is a field.
	name    string
	bytes   int
	members []*sized
}

func measure(value any, depth int) (*sized, error) {
	if depth > MaxNesting {
		return nil, fmt.Errorf("values are nested over %d deep", MaxNesting)
	}
	outline := &sized{bytes: 4}
	add := func(name string, value any) error {
		member, err := measure(value, depth+1)
		if err != nil {
			return err
		}
		member.name, member.bytes = name, member.bytes+len(name)
		outline.members = append(outline.members, member)
		outline.bytes += member.bytes
		return nil
	}
	switch v := value.(type) {
	case string:
		outline.bytes += len(v)
	case json.Number:
		if _, err := v.Float64(); err != nil {
			return nil, errors.New("a number is out of range")
		}
	case []any:
		for _, item := range v {
			if err := add("", item); err != nil {
				return nil, err
			}
		}
	case map[string]any:
		for name, field := range v {
			if err := add(name, field); err != nil {
				return nil, err
			}
		}
	}
	return outline, nil
}
