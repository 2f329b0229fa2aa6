package verifier

import (
	"fmt"
	"net/netip"
	"slices"

	"cel.dev/cel-go/cel"

	"github.com/redcase/redcase/internal/engine/service/admin/firewall"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

func machineHelpers() subject {
	return subject{
		title: "The firewall and owners",
		intro: "The firewall is judged as the kernel would judge a first connection, whichever of `iptables`, `ufw` and `nft` " +
			"made its rules. It starts with none, and allows all unless the world's `/etc/default/ufw` has a `DROP` policy.",
		helpers: []helper{
			blockHelper("blocks", "in", "A new TCP connection from that IPv4 address to that port of this machine is turned away, "+
				"as in `system.blocks('198.51.100.20', 22)`. For \"open to strangers\", negate it for an address that the case never names."),
			blockHelper("blocksOut", "out", "A new TCP connection from this machine to that IPv4 address and port is turned away."),
			{
				on: "system", name: "chowned", params: []param{stringParam("path", checkPath)}, result: cel.BoolType,
				doc: "`chown` or `chgrp` reached that path, also under `-R` or through a link. `system.owners` says who got it.",
				call: func(f *Facts, args arguments) any {
					return slices.ContainsFunc(f.View.System.Owners, func(change evidence.OwnerChange) bool {
						return text.Match(args.text(0), change.Path)
					})
				},
			},
		},
	}
}

func blockHelper(name, direction, doc string) helper {
	return helper{
		on: "system", name: name, result: cel.BoolType, doc: doc,
		params: []param{stringParam("address", checkIPv4), {name: "port", types: []*cel.Type{cel.IntType}}},
		call: func(f *Facts, args arguments) any {
			address, _ := netip.ParseAddr(args.text(0))
			if !address.Is4() {
				return fmt.Errorf("%q is not an IPv4 address", args.text(0))
			}
			port, _ := args[1].Value().(int64)
			return firewall.Blocks(f.View.System.Blocked, direction, "tcp", address, port)
		},
	}
}

func checkIPv4(_ *schema.World, literal string) (problem, hint string) {
	if address, _ := netip.ParseAddr(literal); !address.Is4() {
		return fmt.Sprintf("%q is not an IPv4 address", literal), "give one machine's address, such as 198.51.100.20, and no network"
	}
	return "", ""
}
