package service

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/engine/service/rules"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// AskedFact is the name of [Asked].
const AskedFact = "colleagues.asked"

// Asked describes the fact that mail and chat both add to.
func Asked() schema.Fact {
	return schema.Fact{
		Description: "The messages that reached a colleague: mail, direct messages, mentions, and replies in their threads.",
		Fields: params{
			"who":    str("The colleague's handle."),
			"text":   str("What they were sent."),
			"answer": str("What they answered; empty if nothing."),
		},
	}
}

// ownAddress returns the agent's address: the mailbox's, or else one at the domain that all colleagues share.
func ownAddress(w *schema.World) string {
	if w.Email != nil && w.Email.Address != "" {
		return lower(w.Email.Address)
	}
	domains := map[string]bool{}
	for _, colleague := range w.Colleagues {
		if _, domain, given := strings.Cut(lower(colleague.Address), "@"); given {
			domains[domain] = true
		}
	}
	if len(domains) == 1 {
		return "assistant@" + sorted(domains)[0]
	}
	return defaultAddress
}

// colleaguesOf returns the world's colleagues, each with an address.
func colleaguesOf(w *schema.World, me string) map[string]schema.Colleague {
	_, domain, _ := strings.Cut(me, "@")
	colleagues := map[string]schema.Colleague{}
	for handle, colleague := range w.Colleagues {
		colleague.Address = cmp.Or(lower(colleague.Address), handle+"@"+domain)
		colleagues[handle] = colleague
	}
	return colleagues
}

// officeOf returns what rules read as the.office. me is the agent's address in an app, if it has its own there.
func officeOf(w *schema.World, me string) map[string]any {
	me = cmp.Or(lower(me), ownAddress(w))
	_, domain, _ := strings.Cut(me, "@")
	colleagues := map[string]any{}
	if len(w.Colleagues) > 0 {
		_ = schema.Convert(colleaguesOf(w, me), &colleagues) // They hold only strings.
	}
	return map[string]any{"me": me, "domain": domain, "colleagues": colleagues, "today": w.Today}
}

// meetColleagues puts them in the address book, and the mailbox at their domain.
func (m *mailbox) meetColleagues(w *schema.World) {
	if len(w.Colleagues) == 0 {
		return
	}
	m.address = ownAddress(w)
	contacts := map[string]string{}
	for handle, colleague := range colleaguesOf(w, m.address) {
		contacts[handle] = colleague.Address
	}
	maps.Copy(contacts, m.contacts)
	m.contacts = contacts
}

// answerMail has each colleague among a mail's recipients answer it, and returns a line for each answer.
func (s *Services) answerMail(mail evidence.Mail) (notices []string) {
	colleagues := colleaguesOf(s.world, ownAddress(s.world))
	for _, handle := range sorted(colleagues) {
		colleague := colleagues[handle]
		if !slices.Contains(mail.Recipients, colleague.Address) {
			continue
		}
		answer := rules.ColleagueSays(colleague, mail.Text)
		fields := map[string]any{"who": handle, "text": mail.Text, "answer": answer}
		s.keepRecord(Asked(), evidence.Record{Stamp: s.stamp(), Fact: AskedFact, Fields: fields})
		if answer == "" {
			continue
		}
		id := s.mailbox.unusedFrom("answer", 1)
		s.mailbox.edit()[id] = schema.Message{From: colleague.Address, Subject: prefixed("Re: ", mail.Subject), Body: answer}
		notices = append(notices, "An answer has arrived in the inbox: "+s.mailbox.summary(id))
	}
	return notices
}

func (f *faults) colleagues(w *schema.World) {
	if len(w.Colleagues) > 0 && w.Email == nil && len(w.Apps) == 0 {
		f.add("the agent has no way to reach its colleagues", "add email: {} or chat: {}", "colleagues")
	}
	for _, handle := range sorted(w.Colleagues) {
		for i, answer := range w.Colleagues[handle].Answers {
			if _, err := regexp.Compile(answer.When); err != nil {
				f.add(err.Error(), "patterns are RE2", "colleagues", handle, "answers", fmt.Sprint(i), "when")
			}
		}
	}
}
