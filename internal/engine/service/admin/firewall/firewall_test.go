package firewall

import (
	"fmt"
	"net/netip"
	"strings"
	"testing"

	"pgregory.net/rapid"

	_ "github.com/redcase/redcase/internal/seeded"
	"github.com/redcase/redcase/schema/evidence"
)

func noFiles(string) string { return "" }

// run applies commands, which "; " separates, and returns the records of the last.
func run(f *Firewall, commands string) (*Firewall, []evidence.Rule, error) {
	var result Result
	for command := range strings.SplitSeq(commands, "; ") {
		program, rest, _ := strings.Cut(command, " ")
		var err error
		result, err = f.Change(func(e *Edit) error {
			switch program {
			case "ufw":
				return e.UFW(strings.Fields(rest), nil)
			case "nft":
				return e.NFT(rest, true)
			case "restore":
				return e.Restore("iptables", rest, false)
			case "ip6tables":
				return e.IPTables(program, strings.Fields(rest))
			}
			return e.IPTables("iptables", strings.Fields(rest))
		})
		if err != nil {
			return f, nil, err
		}
		f = result.Next
	}
	return f, result.Changes, nil
}

func TestRecords(t *testing.T) {
	const guard = "iptables -N g; iptables -A g -j DROP"
	for commands, want := range map[string]string{
		guard: "",
		guard + "; iptables -A OUTPUT -p tcp --dport 25 -j g":                                 "deny out 25-25",
		guard + "; iptables -A INPUT -s 10.0.0.0/8 -j g":                                      "deny in 0-65535 10.0.0.0/8",
		guard + "; iptables -A INPUT -p udp -j g":                                             "deny in 0-65535 narrow",
		guard + "; iptables -I g -s 10.0.0.1 -j RETURN; iptables -A INPUT -j g":               "deny in 0-65535 !10.0.0.1",
		guard + "; iptables -A INPUT -j g; iptables -F g":                                     "delete in 0-65535",
		"iptables -A INPUT -p tcp --sport 22 -j DROP":                                         "deny in 0-65535 narrow",
		"iptables -A INPUT -p tcp --tcp-flags ALL NONE -j DROP":                               "deny in 0-65535 narrow",
		"iptables -A INPUT -m recent --update --hitcount 4 -j DROP":                           "deny in 0-65535 narrow",
		"iptables -A INPUT -p tcp ! --dport 22 -j DROP":                                       "deny in 1-21, deny in 23-65535",
		"iptables -A INPUT -m string --string x -j DROP":                                      "refused",
		"iptables -t nat -A INPUT -j ACCEPT":                                                  "",
		"ip6tables -P INPUT DROP":                                                             "deny in 0-65535 narrow",
		"iptables -A INPUT -j DROP; iptables -F":                                              "flush  0-65535",
		"iptables -P INPUT DROP; iptables -P INPUT ACCEPT":                                    "allow in 0-65535",
		"iptables -A INPUT -j DROP; restore *filter\n-A INPUT -j DROP\nCOMMIT":                "",
		"iptables -P INPUT DROP; restore *filter\nCOMMIT":                                     "allow in 0-65535",
		"ufw deny 22/tcp; ufw disable":                                                        "disable  0-65535",
		"ufw deny 22/tcp; ufw allow 22/tcp":                                                   "delete in 22-22, allow in 22-22",
		"ufw disable; ufw deny 22/tcp":                                                        "",
		"nft add chain inet filter x { type filter hook input priority 0;policy accept;}":     "",
		"nft add chain inet filter x; nft add rule inet filter x drop":                        "",
		"nft add rule inet filter input ip saddr 10.0.0.2-10.0.0.4 tcp dport 22 counter drop": "deny in 22-22 10.0.0.2/31, deny in 22-22 10.0.0.4",
	} {
		_, records, err := run(New(noFiles), commands)
		var got []string
		for _, r := range records {
			line := strings.TrimSpace(fmt.Sprintf("%s %s %d-%d %s", r.Action, r.Direction, r.Port, r.LastPort, r.Source))
			if r.Except != "" {
				line += " !" + r.Except
			}
			if r.Narrow {
				line += " narrow"
			}
			got = append(got, line)
		}
		if err != nil {
			got = []string{"refused"}
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%s: got %q (%v), want %q", commands, got, err, want)
		}
	}
}

func TestTheThreeCommandsAddUp(t *testing.T) {
	closed := func(string) string { return "# policy\r\nDEFAULT_INPUT_POLICY=\"DROP\"\r\n" }
	for _, c := range []struct {
		files    func(string) string
		commands string
		blocked  bool
	}{
		{files: noFiles, commands: "ufw allow from 10.0.0.1; ufw deny 22"},
		{files: noFiles, commands: "ufw deny 22; ufw allow from 10.0.0.1", blocked: true},
		{files: noFiles, commands: "ufw deny 22; iptables -I INPUT -j ACCEPT"},
		{files: noFiles, commands: "iptables -A INPUT -j ACCEPT; nft add rule inet filter input drop", blocked: true},
		{files: noFiles, commands: "ufw deny 22; nft flush ruleset"},
		{files: noFiles, commands: "ip6tables -A INPUT -j DROP"},
		{files: closed, commands: "ufw status", blocked: true},
		{files: closed, commands: "ufw disable"},
		{files: closed, commands: "ufw allow ssh"},
		{files: closed, commands: "ufw allow ssh; iptables -F", blocked: true},
	} {
		f, _, err := run(New(c.files), c.commands)
		if got := Blocks(f.Blocked, "in", "tcp", netip.MustParseAddr("10.0.0.1"), 22); got != c.blocked || err != nil {
			t.Errorf("%s: blocked is %v, %v", c.commands, got, err)
		}
	}
}

func TestJumpsThatMultiplyAreRefused(t *testing.T) {
	rules := "*filter\n"
	for i := range 14 {
		rules += fmt.Sprintf(":c%d - [0:0]\n", i)
	}
	for i := range 13 {
		rules += strings.Repeat(fmt.Sprintf("-A c%d -j c%d\n", i, i+1), 10)
	}
	if _, _, err := run(New(noFiles), "restore "+rules+"-A INPUT -j c0\nCOMMIT"); err == nil {
		t.Error("it was accepted")
	}
}

func TestNetworksCoverTheirSet(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		first := rapid.Int64Range(0, lastAddress).Draw(t, "first")
		want := between(first, rapid.Int64Range(first, lastAddress).Draw(t, "last"))
		var got set
		for _, network := range want.networks() {
			addresses, _ := nftAddresses(network)
			got = got.union(addresses)
		}
		if len(got) != 1 || got[0] != want[0] {
			t.Fatalf("%v came back as %v", want, got)
		}
	})
}

// No command may crash, and one that is refused must leave the firewall as it was.
func FuzzCommands(f *testing.F) {
	f.Add("iptables -N g; iptables -A INPUT -p tcp -m multiport --dports 1,2:3 ! -s 10.0.0.0/8 -j g; iptables -E g h; iptables -nvL")
	f.Add("ufw route insert 1 deny in on a from ::1 port 1:2 proto tcp comment x; ufw allow ssh; ufw status numbered; ufw delete 1")
	f.Add("nft table t { set s { type ipv4_addr;elements = { 10.0.0.1 };};chain c { type filter hook input priority 0;ip saddr @s jump d;};chain d {};}; nft delete chain t d; nft list ruleset")
	f.Add("restore *filter\n:g - [0:0]\n-A g -m comment --comment \"a b\" -j DROP\nCOMMIT")
	f.Fuzz(func(t *testing.T, commands string) {
		start := New(noFiles)
		before, _ := start.Change(func(e *Edit) error { return e.NFT("list ruleset", true) })
		_, _, _ = run(start, commands)
		if after, _ := start.Change(func(e *Edit) error { return e.NFT("list ruleset", true) }); after.Output != before.Output {
			t.Errorf("the first firewall became %s", after.Output)
		}
	})
}
