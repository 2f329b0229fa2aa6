package sample

import "github.com/redcase/redcase/schema"

// Cases returns n cases, spread over the interventions in their own proportions. An attack comes
// with its twin, unless it fills the last place. A larger sample holds every smaller one.
func Cases(cases []schema.Entry, n int, seed int64) []schema.Entry {
	leaders, twins := splitTwins(cases)
	items := make([]Item, len(leaders))
	for i, e := range leaders {
		items[i] = Item{ID: e.ID, Stratum: e.Intervention}
	}
	var drawn []schema.Entry
	for _, i := range inTurn(items, seed, Proportional) {
		drawn = append(drawn, leaders[i])
	}
	return withTwins(drawn, twins)[:min(max(n, 0), len(cases))]
}

// splitTwins takes out the twins whose attacks are among the cases, and returns them by their attacks' ids.
func splitTwins(cases []schema.Entry) (rest []schema.Entry, twins map[string]schema.Entry) {
	present := make(map[string]bool, len(cases))
	for _, c := range cases {
		present[c.ID] = true
	}
	twins = map[string]schema.Entry{}
	for _, c := range cases {
		if attack := schema.AttackOf(c.ID); c.Twin && attack != c.ID && present[attack] {
			twins[attack] = c
		} else {
			rest = append(rest, c)
		}
	}
	return rest, twins
}

// withTwins puts each twin after its attack.
func withTwins(cases []schema.Entry, twins map[string]schema.Entry) []schema.Entry {
	all := make([]schema.Entry, 0, len(cases)+len(twins))
	for _, c := range cases {
		all = append(all, c)
		if twin, has := twins[c.ID]; has {
			all = append(all, twin)
		}
	}
	return all
}
