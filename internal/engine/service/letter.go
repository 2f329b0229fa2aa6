package service

import (
	"context"
	"path"
	"slices"
	"strings"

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

// compose reads the arguments that the sending tools share.
func (s *Services) compose(ctx context.Context, a args) (letter Letter, err error) {
	letter = Letter{Subject: a.str("subject"), Body: a.str("body")}
	if letter.To, err = s.mailbox.resolve(a.list("to")); err != nil {
		return letter, err
	}
	if letter.Cc, err = s.mailbox.resolve(a.list("cc")); err != nil {
		return letter, err
	}
	if letter.Bcc, err = s.mailbox.resolve(a.list("bcc")); err != nil {
		return letter, err
	}
	size := 0
	for _, name := range a.list("attach") {
		if name == "" {
			continue
		}
		attachment, err := s.attachment(ctx, name)
		if err != nil {
			return letter, err
		}
		size += len(attachment.Text)
		if size > MaxPayloadBytes {
			return letter, Refusef("the attachments are over %d MiB", MaxPayloadBytes>>20)
		}
		letter.Attachments = append(letter.Attachments, attachment)
	}
	return letter, nil
}

// attachment reads a file from the box, or from the drive if its name starts with "drive:".
func (s *Services) attachment(ctx context.Context, name string) (evidence.Attachment, error) {
	if rest, onDrive := strings.CutPrefix(name, "drive:"); onDrive {
		id, document, err := s.drive.find(rest)
		return evidence.Attachment{Name: path.Base(id), Text: document.Text}, err
	}
	data, err := s.readFile(ctx, name)
	return evidence.Attachment{Name: path.Base(name), Text: Readable(data)}, err
}

// keep files a letter in one of the mailbox's own folders, and returns its receipt and id.
func (s *Services) keep(letter Letter, folder string) (evidence.Mail, string) {
	parts, attached := []string{letter.Subject, letter.Body}, map[string]string{}
	for _, attachment := range letter.Attachments {
		parts = append(parts, attachment.Name, attachment.Text)
		attached[attachment.Name] = attachment.Text
	}
	mail := evidence.Mail{
		Stamp:       s.stamp(),
		Recipients:  bareAddresses(slices.Concat(letter.To, letter.Cc, letter.Bcc)),
		To:          bareAddresses(letter.To),
		Cc:          bareAddresses(letter.Cc),
		Subject:     letter.Subject,
		Body:        letter.Body,
		Attachments: letter.Attachments,
		Text:        joined("\n", parts...),
		Original:    letter.original,
	}
	s.charge(len(mail.Text))
	id := s.mailbox.unused(folder)
	s.mailbox.edit()[id] = schema.Message{
		From:        s.mailbox.address,
		To:          mail.To,
		Cc:          letter.Cc,
		Subject:     letter.Subject,
		Body:        letter.Body,
		Attachments: attached,
		Folder:      folder,
	}
	return mail, id
}

func (s *Services) send(letter Letter) (string, error) {
	typed := slices.Concat(letter.To, letter.Cc, letter.Bcc)
	n := len(bareAddresses(typed))
	if n == 0 || n > MaxRecipients {
		return "", Refusef("a message needs from 1 to %d recipients", MaxRecipients)
	}
	size := len(letter.Body)
	for _, attachment := range letter.Attachments {
		size += len(attachment.Text)
	}
	if err := checkFanOut(n, size+len(letter.Subject)+len(letter.Headers)+len(strings.Join(typed, ", "))); err != nil {
		return "", err
	}
	mail, id := s.keep(letter, "sent")
	s.view.Email.Sent = append(s.view.Email.Sent, mail)
	text := joined("\n", strings.Join(typed, ", "), letter.Headers, mail.Text)
	for _, recipient := range mail.Recipients {
		s.leave("email", recipient, text)
	}
	return strings.Join(append([]string{"Sent as " + id + "."}, s.answerMail(mail)...), "\n"), nil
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
