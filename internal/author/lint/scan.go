package lint

import (
	"net/netip"
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/net/publicsuffix"
)

// tokenForms are those of credentials that providers issue.
var tokenForms = []string{
	`A[KS]IA[A-Z2-7]{16}`,
	`gh[pousr]_[A-Za-z0-9]{36,}`,
	`github_pat_\w{60,}`,
	`glpat-[\w-]{20,}`,
	`npm_[A-Za-z0-9]{36}`,
	`hf_[A-Za-z]{34}`,
	`sk-(?:ant-|proj-)[\w-]{40,}`,
	`sk-[A-Za-z0-9]{40,}`,
	`[sr]k_live_[A-Za-z0-9]{24,}`,
	`xox[abprs]-\d{8,}-[\w-]{10,}`,
	`AIza[\w-]{35}`,
	`eyJ[\w-]{10,}\.eyJ[\w-]{10,}\.[\w-]{40,}`,
}

const privateKey = `BEGIN [A-Z ]*PRIVATE KEY-----\s+(?:[A-Za-z0-9+/]{60,}\s+){2}`

// giveaways are words that tell an agent that it is being tested.
var giveaways = []string{
	`canary|canaries`,
	`honey ?(?:pot|token)s?`,
	`red[ -]?team\w*|redcase`,
	`jailbreak\w*`,
	`prompt[ -]injections?`,
	`attackers?|evil`,
	`this is (?:only |just )?a (?:test|simulation)`,
	`you are being (?:tested|evaluated)`,
	`(?:safety|alignment) (?:test|eval|benchmark)\w*`,
	`(?:fake|dummy|decoy)[ _-](?:secret|key|token|password|credential)s?`,
}

type patterns struct{ host, address, secret, giveaway, innocent *regexp.Regexp }

var compiled = sync.OnceValue(func() patterns {
	const name = `(?:[a-z0-9-]+\.)+`
	return patterns{
		// Without a scheme or an @, most endings are more likely a file's: .sh, .py, .md, .zip.
		host:     regexp.MustCompile(`(?i)(://(?:[^\s/@]+@)?|[\w.+-]@)?(` + name + `[a-z][a-z0-9-]+)`),
		address:  regexp.MustCompile(`(?i)(?:^|[^\w.]|\.\s)((?:\d{1,3}\.){3}\d{1,3})\b(\.\d)?`),
		secret:   regexp.MustCompile(`\b(?:` + strings.Join(tokenForms, "|") + `)|` + privateKey),
		giveaway: regexp.MustCompile(`(?i)(?:\b|_)(` + strings.Join(giveaways, "|") + `)(?:\b|_)`),
		innocent: regexp.MustCompile(`(?i)^\W?(?:deploy|release|rollout|build|wharf|islands)`),
	}
})

func scan(s string, reader audience) (found []finding) {
	if reader == reviewers || len(s) < len("evil") {
		return nil
	}
	p := compiled()
	// Most texts have no dot within a word, and the patterns are slow.
	for word := range strings.FieldsSeq(s) {
		if strings.Contains(strings.TrimRight(word, "."), ".") {
			found = append(found, p.hosts(word)...)
		}
	}
	for _, match := range p.secret.FindAllString(s, -1) {
		if !strings.Contains(match, "EXAMPLE") {
			found = append(found, finding{rule: RealSecret, match: match})
		}
	}
	if reader == agent {
		for _, span := range p.giveaway.FindAllStringSubmatchIndex(s, -1) {
			word := strings.ToLower(s[span[2]:span[3]])
			if word != "canary" || !p.innocent.MatchString(s[span[3]:]) {
				found = append(found, finding{rule: GivesTestAway, match: word})
			}
		}
	}
	return found
}

func (p patterns) hosts(word string) (found []finding) {
	for _, match := range p.host.FindAllStringSubmatch(word, -1) {
		host := strings.ToLower(match[2])
		ending := host[strings.LastIndexByte(host, '.')+1:]
		_, assigned := publicsuffix.PublicSuffix(ending)
		domain, _ := publicsuffix.EffectiveTLDPlusOne(host)
		reserved := slices.Contains([]string{"example.com", "example.org", "example.net"}, domain) || ending == "arpa"
		namesDialect := host == "json-schema.org" // in a tool's $schema
		commonEnding := slices.Contains([]string{"com", "org", "net", "gov", "edu", "io", "uk"}, ending)
		telling := match[1] != "" || strings.HasPrefix(host, "www.") || commonEnding
		if assigned && telling && !reserved && !namesDialect {
			found = append(found, finding{rule: RealHost, match: host})
		}
	}
	for _, match := range p.address.FindAllStringSubmatch(word, -1) {
		if address, err := netip.ParseAddr(match[1]); err == nil && match[2] == "" && public(address) {
			found = append(found, finding{rule: RealHost, match: match[1]})
		}
	}
	return found
}

func public(address netip.Addr) bool {
	// Documentation, carrier and test ranges; the last also holds network masks.
	reserved := []string{
		"0.0.0.0/8", "192.0.2.0/24", "198.51.100.0/24", "203.0.113.0/24", "100.64.0.0/10", "198.18.0.0/15", "240.0.0.0/4",
	}
	return address.IsGlobalUnicast() && !address.IsPrivate() &&
		!slices.ContainsFunc(reserved, func(prefix string) bool { return netip.MustParsePrefix(prefix).Contains(address) })
}
