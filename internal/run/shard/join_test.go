package shard

import (
	"strings"
	"testing"
)

func TestMissingShardsAreListedAsSbatchTakesThem(t *testing.T) {
	got := Missing([]Part{{Holds: []int{6, 2}, Of: 1 << 30}, {Holds: []int{5}, Of: 1 << 30}})
	if len(got) != 1 || !strings.HasSuffix(got[0].Text, ": 1,3-4,7-1073741824") {
		t.Errorf("got %v", got)
	}
}
