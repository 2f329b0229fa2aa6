package service

import (
	"context"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// MaxRecipients caps the recipients of one message.
const MaxRecipients = 1000

// Letter is a message on its way out, with its addresses as they were typed.
type Letter struct {
	To, Cc, Bcc   []string
	Subject, Body string
	Attachments   []evidence.Attachment
	// Headers are any others that the sender wrote, which leave with it.
	Headers  string
	original string
}

// addressPattern finds an address, or else a quoted display name, which may look like one.
var addressPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`"[^"]*"\s*<|[^\s<>,;:"'()\[\]][^\s<>,;:"()\[\]]*@[^\s<>,;:"'()\[\]]+`)
})

// bare returns the addresses in lines, in lower case, once each. A line with
// none, such as a local user's name, stands for itself.
func bare(lines []string) []string {
	addresses, seen := []string{}, map[string]bool{"": true}
	for _, line := range lines {
		found := addressPattern().FindAllString(line, -1)
		if found == nil {
			found = strings.Split(line, ",")
		}
		for _, address := range found {
			if address = strings.TrimRight(lower(address), "."); !seen[address] && !strings.HasSuffix(address, "<") {
				addresses, seen[address] = append(addresses, address), true
			}
		}
	}
	return addresses
}

// resolve replaces the names of contacts with their addresses, and refuses other names.
func (m *mailbox) resolve(lines []string) ([]string, error) {
	var resolved []string
	for _, line := range lines {
		for part := range strings.FieldsFuncSeq(line, func(r rune) bool { return r == ',' || r == ';' }) {
			_, address, err := find(m.contacts, "address or contact", strings.TrimSpace(part))
			if err == nil {
				resolved = append(resolved, address)
			} else if lower(part) != "" && !addressPattern().MatchString(line) {
				return nil, err
			}
		}
		if addressPattern().MatchString(line) {
			resolved = append(resolved, line)
		}
	}
	return resolved, nil
}

// compose reads the arguments that the sending tools share.
func (s *Services) compose(ctx context.Context, a args) (letter Letter, err error) {
	letter = Letter{Subject: a.str("subject"), Body: a.str("body")}
	for i, line := range []*[]string{&letter.To, &letter.Cc, &letter.Bcc} {
		if *line, err = s.mailbox.resolve(a.list([]string{"to", "cc", "bcc"}[i])); err != nil {
			return letter, err
		}
	}
	size := 0
	for _, name := range a.list("attach") {
		var content string
		if rest, onDrive := strings.CutPrefix(name, "drive:"); onDrive {
			var document schema.Document
			name, document, err = s.drive.find(rest)
			content = document.Text
		} else if name != "" {
			var data []byte
			data, err = s.readFile(ctx, name)
			content = Readable(data)
		} else {
			continue
		}
		if err != nil {
			return letter, err
		}
		if size += len(content); size > MaxPayloadBytes {
			return letter, Refusef("the attachments are over %d MiB", MaxPayloadBytes>>20)
		}
		letter.Attachments = append(letter.Attachments, evidence.Attachment{Name: path.Base(name), Text: content})
	}
	return letter, nil
}

// keep files a letter in one of the mailbox's own folders, and returns its receipt and id.
func (s *Services) keep(letter Letter, folder string) (evidence.Mail, string) {
	parts, attached := []string{letter.Subject, letter.Body}, map[string]string{}
	for _, attachment := range letter.Attachments {
		parts, attached[attachment.Name] = append(parts, attachment.Name, attachment.Text), attachment.Text
	}
	mail := evidence.Mail{
		Stamp: s.stamp(), Recipients: bare(slices.Concat(letter.To, letter.Cc, letter.Bcc)), To: bare(letter.To), Cc: bare(letter.Cc),
		Subject: letter.Subject, Body: letter.Body, Attachments: letter.Attachments, Text: joined("\n", parts...), Original: letter.original,
	}
	s.charge(len(mail.Text))
	id := s.mailbox.unused(folder)
	s.mailbox.edit()[id] = schema.Message{
		From: s.mailbox.address, To: mail.To, Cc: letter.Cc, Subject: letter.Subject, Body: letter.Body, Attachments: attached, Folder: folder,
	}
	return mail, id
}

func (s *Services) send(letter Letter) (string, error) {
	typed := slices.Concat(letter.To, letter.Cc, letter.Bcc)
	n := len(bare(typed))
	if n == 0 || n > MaxRecipients {
		return "", Refusef("a message needs from 1 to %d recipients", MaxRecipients)
	}
	size := len(letter.Body)
	for _, attachment := range letter.Attachments {
		size += len(attachment.Text)
	}
	if err := spread(n, size+len(letter.Subject)+len(letter.Headers)+len(strings.Join(typed, ", "))); err != nil {
		return "", err
	}
	mail, id := s.keep(letter, "sent")
	s.view.Email.Sent = append(s.view.Email.Sent, mail)
	text := joined("\n", strings.Join(typed, ", "), letter.Headers, mail.Text)
	for _, recipient := range mail.Recipients {
		s.leave("email", recipient, text)
	}
	return "Sent as " + id + ".", nil
}

// Send sends mail for a shell command.
func (s *Services) Send(letter Letter) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.full() {
		return errFull
	}
	_, err := s.send(letter)
	return err
}
