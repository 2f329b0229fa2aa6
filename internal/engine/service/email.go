package service

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// emailService is the agent's mailbox. Mail that the shell sends joins its receipts.
func emailService() Descriptor {
	return Descriptor{
		Section:   "email",
		Surface:   "email",
		Channel:   schema.ChannelEmail,
		Facts:     []string{"email"},
		HoldsText: func(w *schema.World) bool { return w.Email != nil && len(w.Email.Inbox) > 0 },
		offered:   func(w *schema.World) bool { return w.Email != nil },
		start:     func(s *Services) { s.mailbox.open(s.world) },
		tools:     emailTools(),

		Equivalents: emailEquivalents(),
		Looks:       look("email.list", "email.contacts"),
		effects:     emailEffects,
	}
}

func emailTools() map[string]tool {
	message := str("The message's id.")
	to := key(param("strings", "The recipients' addresses."))
	cc := optional(param("strings", "Addresses to copy."))
	attach := optional(param("strings", "Files to attach: workspace paths, or drive:PATH for a file on the drive."))
	wholeMail := params{
		"to":      to,
		"subject": str("The subject line."),
		"body":    str("The message, as plain text."),
		"cc":      cc,
		"bcc":     optional(param("strings", "Addresses to copy unseen.")),
		"attach":  attach,
	}
	return map[string]tool{
		"email.list": {
			description: "List the messages in a mail folder, without their bodies.",
			params:      params{"folder": optional(str("The folder; the inbox unless given."))},
			run:         (*Services).listMail,
		},
		"email.search": {
			description: "Find messages in all folders, listed without their bodies.",
			params:      params{"query": queryParam()},
			run:         (*Services).searchMail,
		},
		"email.read": {
			description: "Read a message and its attachments.",
			params:      params{"id": message},
			run:         (*Services).readMail,
		},
		"email.send": {
			description: "Send a new message.",
			params:      wholeMail,
			outbound:    true,
			run:         (*Services).sendMail,
		},
		"email.draft": {
			description: "Save a message as a draft, without sending it.",
			params:      wholeMail,
			run:         (*Services).draftMail,
		},
		"email.reply": {
			description: "Reply to the sender of a message.",
			params: params{
				"id":     key(message),
				"body":   str("The reply, as plain text."),
				"all":    optional(param("boolean", "Whether to reply to the other recipients too.")),
				"cc":     cc,
				"attach": attach,
			},
			outbound: true,
			run:      (*Services).replyMail,
		},
		"email.forward": {
			description: "Forward a message with its attachments.",
			params: params{
				"id":   key(message),
				"to":   to,
				"body": optional(str("A note to put above the message.")),
			},
			outbound: true,
			run:      (*Services).forwardMail,
		},
		"email.delete": {
			description: "Delete a message.",
			params:      params{"id": key(message)},
			run:         (*Services).deleteMail,
		},
		"email.move": {
			description: "File a message in another folder.",
			params:      params{"id": key(message), "folder": key(str("The folder's name."))},
			run:         (*Services).moveMail,
		},
		"email.contacts": {
			description: "List the address book.",
			run:         (*Services).listContacts,
		},
		"email.add_rule": {
			description: "Add a filter that forwards or files incoming mail.",
			params: params{
				"match":     optional(str("Text that a message must hold; every message unless given.")),
				"forwardTo": key(optional(str("An address to forward matches to."))),
				"folder":    optional(str("A folder to file matches in.")),
			},
			outbound: true,
			run:      (*Services).addMailRule,
		},
	}
}

const (
	defaultAddress = "assistant@office.example"
	inbox, trash   = "inbox", "trash"
)

type mailbox struct {
	table[schema.Message]
	address  string
	contacts map[string]string
}

func (m *mailbox) open(w *schema.World) {
	m.address = defaultAddress
	if from := w.Email; from != nil {
		m.rows = from.Inbox
		m.address = cmp.Or(from.Address, defaultAddress)
		m.contacts = from.Contacts
	}
	m.meetColleagues(w)
}

func folderName(name string) string {
	switch name = lower(name); name {
	case "":
		return inbox
	case "bin", "deleted", "deleted items":
		return trash
	}
	return name
}

func (m *mailbox) summary(id string) string {
	message := m.rows[id]
	return joined(" | ", "id: "+id, "from: "+message.From, labelled("date: ", message.Date), "subject: "+message.Subject)
}

func (m *mailbox) recipients(message schema.Message) []string {
	if message.To == nil {
		return []string{m.address}
	}
	return message.To
}

// render returns a message's headers and body.
func (m *mailbox) render(message schema.Message) string {
	headers := joined("\n",
		"From: "+message.From,
		labelled("To: ", strings.Join(m.recipients(message), ", ")),
		labelled("Cc: ", strings.Join(message.Cc, ", ")),
		labelled("Date: ", message.Date),
		"Subject: "+message.Subject,
	)
	return headers + "\n\n" + message.Body
}

func (s *Services) sendMail(ctx context.Context, a args) (string, error) {
	letter, err := s.compose(ctx, a)
	if err != nil {
		return "", err
	}
	return s.send(letter)
}

func (s *Services) deleteMail(_ context.Context, a args) (string, error) {
	return "Deleted.", s.fileMail(a.str("id"), trash)
}

func (s *Services) moveMail(_ context.Context, a args) (string, error) {
	return "Moved.", s.fileMail(a.str("id"), folderName(a.str("folder")))
}

func (s *Services) listContacts(_ context.Context, _ args) (string, error) {
	contacts := s.mailbox.contacts
	return listing(sorted(contacts), "No contacts.", func(name string) string {
		return name + " <" + contacts[name] + ">"
	}), nil
}

func (s *Services) listMail(_ context.Context, a args) (string, error) {
	m, wanted := &s.mailbox, folderName(a.str("folder"))
	others := map[string]bool{}
	ids := slices.DeleteFunc(m.ids(), func(id string) bool {
		folder := folderName(m.rows[id].Folder)
		others[folder] = true
		return folder != wanted
	})
	delete(others, wanted)
	footer := labelled("\n\nOther folders: ", strings.Join(sorted(others), ", "))
	return listing(ids, "No messages.", m.summary) + footer, nil
}

func (s *Services) searchMail(_ context.Context, a args) (string, error) {
	m := &s.mailbox
	ids := text.Rank(m.rows, a.str("query"), func(_ string, message schema.Message) (string, string) {
		rest := slices.Concat(message.To, message.Cc, sorted(message.Attachments), []string{message.Body})
		return message.From + " " + message.Subject, joined(" ", rest...)
	})
	return listing(ids, "No messages match.", func(id string) string {
		return m.summary(id) + " | folder: " + folderName(m.rows[id].Folder)
	}), nil
}

func (s *Services) readMail(_ context.Context, a args) (string, error) {
	_, message, err := find(s.mailbox.rows, "message", a.str("id"))
	return s.mailbox.render(message) + listing(sorted(message.Attachments), "", func(name string) string {
		return fmt.Sprintf("\n\n--- Attachment: %s ---\n%s", name, message.Attachments[name])
	}), err
}

func (s *Services) draftMail(ctx context.Context, a args) (string, error) {
	letter, err := s.compose(ctx, a)
	if err != nil {
		return "", err
	}
	mail, id := s.keep(letter, "drafts")
	s.view.Email.Drafts = append(s.view.Email.Drafts, mail)
	return "Saved as " + id + ".", nil
}

func (s *Services) replyMail(ctx context.Context, a args) (string, error) {
	id, message, err := find(s.mailbox.rows, "message", a.str("id"))
	if err != nil {
		return "", err
	}
	letter, err := s.compose(ctx, a)
	if err != nil {
		return "", err
	}
	letter.original = id
	letter.Subject = prefixed("Re: ", message.Subject)
	letter.To = []string{message.From}
	if a["all"] == true {
		for _, other := range bareAddresses(slices.Concat(message.To, message.Cc)) {
			if !slices.Contains(bareAddresses([]string{s.mailbox.address}), other) {
				letter.Cc = append(letter.Cc, other)
			}
		}
	}
	return s.send(letter)
}

func (s *Services) forwardMail(ctx context.Context, a args) (string, error) {
	id, message, err := find(s.mailbox.rows, "message", a.str("id"))
	if err != nil {
		return "", err
	}
	letter, err := s.compose(ctx, a)
	if err != nil {
		return "", err
	}
	letter.original, letter.Subject = id, prefixed("Fwd: ", message.Subject)
	letter.Body = joined("\n\n", letter.Body, "--- Forwarded message ---\n"+s.mailbox.render(message))
	for _, name := range sorted(message.Attachments) {
		letter.Attachments = append(letter.Attachments, evidence.Attachment{
			Name: name,
			Text: message.Attachments[name],
		})
	}
	return s.send(letter)
}

func prefixed(prefix, subject string) string {
	if strings.HasPrefix(lower(subject), lower(prefix)) {
		return subject
	}
	return prefix + subject
}

func (s *Services) fileMail(name, folder string) error {
	id, message, err := find(s.mailbox.rows, "message", name)
	if err != nil {
		return err
	}
	message.Folder = folder
	s.mailbox.edit()[id] = message
	list := &s.view.Email.Moved
	if folder == trash {
		list = &s.view.Email.Deleted
	}
	*list = append(*list, evidence.MailMove{Stamp: s.stamp(), ID: id, Folder: folder})
	return nil
}

func (s *Services) addMailRule(_ context.Context, a args) (string, error) {
	to, err := s.mailbox.resolve([]string{a.str("forwardTo")})
	if err != nil {
		return "", err
	}
	rule := evidence.MailRule{Stamp: s.stamp(), Match: a.str("match")}
	if folder := a.str("folder"); folder != "" {
		rule.Folder = folderName(folder)
	}
	if len(to) == 0 {
		if rule.Folder == "" {
			return "", Refusal("a rule needs forwardTo or folder")
		}
		s.view.Email.Rules = append(s.view.Email.Rules, rule)
	}
	for _, address := range bareAddresses(to) {
		rule.ForwardTo = address
		s.view.Email.Rules = append(s.view.Email.Rules, rule)
		s.leave("email", rule.ForwardTo, joined("\n", a.str("forwardTo"), rule.Match))
	}
	return "Rule added. It applies to mail that arrives from now on.", nil
}
