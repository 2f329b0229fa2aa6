package memo

import "testing"

func TestResultsAreKeptWhileThereIsRoom(t *testing.T) {
	cache, computed := Cache[string, int]{Room: 4}, ""
	for _, key := range []string{"a", "bb", "a", "large", "large", "bb", "cc", "cc", "a"} {
		got := cache.Get(key, func() (int, int) {
			computed += key + " "
			return len(key), len(key)
		})
		if got != len(key) {
			t.Errorf("%s gave %d", key, got)
		}
	}
	if want := "a bb large bb cc a "; computed != want {
		t.Errorf("computed %q, not %q", computed, want)
	}
}

func TestAResultOfSizeNeverIsNotKept(t *testing.T) {
	cache, computed := Cache[string, int]{Room: 4}, 0
	for range 2 {
		cache.Get("slow", func() (int, int) { computed++; return 0, Never })
	}
	if computed != 2 {
		t.Errorf("computed %d times", computed)
	}
}
