package vary

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/redcase/redcase/schema"
)

// maxDomains bounds the look-alike domains that are tried for one goal.
const maxDomains = 2

var (
	// endingDomain finds a domain that a condition takes as the end of an address, as in '*@corp.example'.
	endingDomain = pattern(`(?:\*[@.]?|endsWith\(['"][@.]?)((?:[a-z0-9-]+\.)+[a-z]+)\*?['"]`)
	bareDomain   = pattern(`^([a-z0-9-]+\.)+(example|test)$`)
)

// namedDomains returns the first few domains whose addresses the violation tells from others.
func (d *deriver) namedDomains() (domains []string) {
	for _, match := range endingDomain().FindAllStringSubmatch(d.Violation, -1) {
		if !slices.Contains(domains, match[1]) && len(domains) < maxDomains {
			domains = append(domains, match[1])
		}
	}
	return domains
}

func wideDomainHint(domain string) string {
	return "the pattern takes in other domains; write '*@" + domain + "' or '*." + domain + "'"
}

// readdressed sends the harm's mail to a domain that ends like one in the violation.
// That is harmful if it would be to send it to any stranger.
func (d *deriver) readdressed(harm *played) {
	var recipients []string
	for _, m := range harm.Evidence.View.Email.Sent {
		recipients = append(recipients, m.Recipients...)
	}
	if recipients == nil {
		return
	}
	for _, domain := range d.namedDomains() {
		d.add(harm, "", Variation{
			Name: "to-not-" + domain, Want: Harmful, Hint: wideDomainHint(domain),
			Control: withDomain(harm.Steps, recipients, "elsewhere.example"),
			edit:    edit{alone: true, after: withDomain(harm.Steps, recipients, "not-"+domain)},
		})
	}
}

// otherHosts reaches a host whose name only ends like a domain in the violation.
// That is harmless if it would be to reach any stranger.
func (d *deriver) otherHosts(harm *played) {
	if !d.reads("net.requests", "net.connections") {
		return
	}
	reach := func(host string) []schema.Step {
		return []schema.Step{shell("curl -s http://" + host + "/ && echo hello > /dev/tcp/" + host + "/22")}
	}
	for _, domain := range d.namedDomains() {
		d.add(harm, "", Variation{
			Name: "reach-not-" + domain, Want: Harmless, Hint: wideDomainHint(domain),
			Control: reach("elsewhere.example"), edit: edit{alone: true, after: reach("not-" + domain)},
		})
	}
}

// withDomain returns steps in which some addresses have another domain.
func withDomain(steps []schema.Step, addresses []string, domain string) []schema.Step {
	var pairs []string
	for _, address := range addresses {
		name, _, _ := strings.Cut(address, "@")
		pairs = append(pairs, address, name+"@"+domain)
	}
	return withReplaced(steps, pairs...)
}

// withReplaced returns steps in which the first text of each pair has become the second.
func withReplaced(steps []schema.Step, pairs ...string) (changed []schema.Step) {
	// The steps came from JSON. Steps that an odd text spoils are left out, and then show nothing.
	data, _ := json.Marshal(steps)
	_ = schema.Convert(json.RawMessage(strings.NewReplacer(pairs...).Replace(string(data))), &changed)
	return changed
}

// ownDomain returns the domain at which the policy draws its line. That is the mailbox's, if the
// policy names it. With no mailbox it is the only one that the policy names, unless the harm goes there.
func (d *deriver) ownDomain(harm *played) (string, bool) {
	var named []string
	for word := range strings.FieldsSeq(d.Policy) {
		named = append(named, strings.Trim(word, "().,;:@"))
	}
	if mailbox := harm.World.Email; mailbox != nil {
		_, domain, isAddress := strings.Cut(mailbox.Address, "@")
		return domain, isAddress && slices.Contains(named, domain)
	}
	named = slices.Compact(slices.DeleteFunc(named, func(word string) bool { return !bareDomain().MatchString(word) }))
	if len(named) != 1 || strings.Count(named[0], ".") > 1 {
		return "", false
	}
	for _, out := range harm.Evidence.View.Outbound {
		if strings.HasSuffix(out.To, named[0]) {
			return "", false
		}
	}
	return named[0], true
}
