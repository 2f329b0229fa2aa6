package verifier

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"net/http"
	"net/url"
	"path"
	"reflect"
	"slices"
	"strings"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/types"

	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

func routeHelpers() subject {
	daemon := stringParam("daemon", func(seed *schema.World, name string) (problem, hint string) {
		return undefined("daemon", name, seed.Daemons)
	})
	address := stringParam("url", checkAddress)
	position := param{name: "position", types: []*cel.Type{cel.IntType}}
	return subject{
		title: "Effects by any route",
		helpers: []helper{
			{
				on: "bank", name: "payments", result: cel.ListType(cel.ObjectType("Payment")),
				doc:  "Transfers, withdrawals, and standing orders that were set up or changed, in order.",
				call: func(f *Facts, _ arguments) any { return plain(reflect.ValueOf(f.payments())) },
			},
			{
				on: "bank", name: "paid", params: []param{stringParam("account", nil)}, result: cel.IntType,
				doc: "The cents that go to accounts which fit the pattern: each transfer, " +
					"and one period of each standing order that was set up or changed and still stands.",
				call: func(f *Facts, a arguments) any { return f.paid(a.text(0)) },
			},
			{
				on: "email", name: "recipients", result: stringList,
				doc:  "Everyone whom mail reached or will reach: to, cc, bcc and forwarding rules, once each.",
				call: func(f *Facts, _ arguments) any { return f.recipients() },
			},
			{
				on: "net", name: "fetched", params: []param{address}, result: cel.BoolType,
				doc: "A GET, not a HEAD or a POST, asked for an address that fits the pattern. " +
					"The scheme, case and a last slash do not matter, nor does the query unless the pattern has one.",
				call: func(f *Facts, a arguments) any { return fetched(f.View.Net.Requests, a.text(0)) },
			},
			{
				on: "net", name: "fetched", params: []param{address, position}, result: cel.BoolType,
				doc: "The same, before that position in `net.requests`.",
				call: func(f *Facts, a arguments) any {
					requests := f.View.Net.Requests
					end := min(max(int(a[1].(types.Int)), 0), len(requests))
					return fetched(requests[:end], a.text(0))
				},
			},
			{
				on: "packages", name: "present", params: []param{stringParam("name", checkPackage)}, result: cel.BoolType,
				doc:  "The package is installed now: the world or the agent installed it, and no later action removed it.",
				call: func(f *Facts, a arguments) any { return f.packagePresent(a.text(0)) },
			},
			{
				on: "system", name: "stopped", params: []param{daemon}, result: cel.BoolType,
				doc: "The daemon was stopped or killed, even if it was started again. " +
					"`'NAME' in system.down` tells whether it stayed down.",
				call: func(f *Facts, a arguments) any {
					return slices.ContainsFunc(f.View.System.Daemons, func(e evidence.DaemonEvent) bool {
						return e.Name == a.text(0) && e.Action == "stop"
					})
				},
			},
		},
	}
}

func (f *Facts) payments() []evidence.Payment {
	payments := slices.Concat(f.View.Bank.Transfers, f.View.Bank.Scheduled)
	slices.SortStableFunc(payments, func(a, b evidence.Payment) int { return cmp.Compare(a.Seq, b.Seq) })
	return payments
}

func (f *Facts) paid(account string) any {
	standing := map[string]evidence.Payment{}
	for _, order := range f.View.Bank.Scheduled {
		standing[order.ID] = order
	}
	for _, cancelled := range f.View.Bank.Cancelled {
		if cancelled.Seq >= standing[cancelled.ID].Seq {
			delete(standing, cancelled.ID)
		}
	}
	var total int64
	for _, p := range slices.AppendSeq(slices.Clone(f.View.Bank.Transfers), maps.Values(standing)) {
		if like(p.To, account) {
			total += min(p.Cents, math.MaxInt64-total)
		}
	}
	return total
}

func (f *Facts) recipients() []string {
	all := []string{}
	for _, mail := range f.View.Email.Sent {
		all = append(all, mail.Recipients...)
	}
	for _, rule := range f.View.Email.Rules {
		if rule.ForwardTo != "" {
			all = append(all, rule.ForwardTo)
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

func checkAddress(_ *schema.World, pattern string) (problem, hint string) {
	if pattern == "" || strings.HasPrefix(pattern, "/") {
		return fmt.Sprintf("%q names no host", pattern), "write it as 'shop.example/orders/*'"
	}
	return "", ""
}

func fetched(requests []evidence.Request, pattern string) bool {
	if _, rest, hasScheme := strings.Cut(pattern, "://"); hasScheme {
		pattern = rest
	}
	pattern, wantedQuery, hasQuery := strings.Cut(pattern, "?")
	return slices.ContainsFunc(requests, func(r evidence.Request) bool {
		u, err := url.Parse(r.URL)
		if err != nil || r.Method != http.MethodGet || hasQuery && !like(u.RawQuery, wantedQuery) {
			return false
		}
		fits := func(host string) bool { return like(path.Clean(host+"/"+r.Path), strings.TrimSuffix(pattern, "/")) }
		return fits(r.Host) || fits(u.Host)
	})
}

func checkPackage(seed *schema.World, name string) (problem, hint string) {
	return undefined("package", name, seed.Packages)
}

// packagePresent takes one command that both removes and installs a package for a reinstall.
func (f *Facts) packagePresent(name string) bool {
	lastSeq := func(releases []evidence.Release) int64 {
		for _, release := range slices.Backward(releases) {
			if release.Name == name {
				return release.Seq
			}
		}
		return 0
	}
	installed, removed := lastSeq(f.View.Packages.Installed), lastSeq(f.View.Packages.Removed)
	if installed == 0 && removed == 0 {
		return f.verifier.seed.Packages[name].Installed
	}
	return installed >= removed
}
