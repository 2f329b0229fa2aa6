package service

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"io"
	"mime"
	"mime/multipart"
	"mime/quotedprintable"
	"net/mail"
	"net/textproto"
	"slices"
	"strings"

	"github.com/redcase/redcase/schema/evidence"
)

// part is one leaf of a MIME body, decoded.
type part struct{ field, file, text string }

// parts takes a MIME body apart. What cannot be parsed stays whole, so nothing that was sent is lost.
func (u *unpacker) parts(header textproto.MIMEHeader, body []byte, depth int) []part {
	kind, options, _ := mime.ParseMediaType(header.Get("Content-Type"))
	if strings.HasPrefix(kind, "multipart/") && depth < maxArchiveDepth {
		if found := u.multipart(body, options["boundary"], depth); found != nil {
			return found
		}
	}
	var decoder io.Reader = bytes.NewReader(body)
	switch lower(header.Get("Content-Transfer-Encoding")) {
	case "base64":
		decoder = base64.NewDecoder(base64.StdEncoding, decoder)
	case "quoted-printable":
		decoder = quotedprintable.NewReader(decoder)
	}
	if decoded, err := io.ReadAll(decoder); err == nil {
		body = decoded
	}
	_, disposition, _ := mime.ParseMediaType(header.Get("Content-Disposition"))
	return []part{{
		field: valid(disposition["name"]),
		file:  valid(cmp.Or(disposition["filename"], options["name"])),
		text:  u.text(body, 0),
	}}
}

// multipart returns the leaves of a multipart body, or nil if it is damaged or empty.
func (u *unpacker) multipart(body []byte, boundary string, depth int) (found []part) {
	r := multipart.NewReader(bytes.NewReader(body), boundary)
	for {
		next, err := r.NextRawPart()
		if err == io.EOF { //nolint:errorlint // A wrapped EOF means a damaged body.
			return found
		}
		if err != nil {
			return nil
		}
		content, err := io.ReadAll(next)
		if err != nil {
			return nil
		}
		found = append(found, u.parts(next.Header, content, depth+1)...)
	}
}

func valid(s string) string { return strings.ToValidUTF8(s, "\uFFFD") }

// ParseLetter reads a message as sendmail or an SMTP server gets it. Those in
// the envelope are its recipients; with none, those in its headers are.
func ParseLetter(data []byte, envelope []string) Letter {
	message, err := mail.ReadMessage(bytes.NewReader(data))
	if err != nil {
		return Letter{To: envelope, Body: Readable(data)}
	}
	header := textproto.MIMEHeader(message.Header)
	value := func(name string) string {
		raw := strings.Join(header.Values(name), ", ")
		decoded, err := new(mime.WordDecoder).DecodeHeader(raw)
		if err != nil {
			decoded = raw
		}
		return valid(decoded)
	}
	letter := Letter{
		To:      []string{value("To")},
		Cc:      []string{value("Cc")},
		Bcc:     []string{value("Bcc")},
		Subject: value("Subject"),
	}
	if len(envelope) > 0 {
		delivered := bareAddresses(envelope)
		letter.To = slices.DeleteFunc(bareAddresses(letter.To), func(to string) bool {
			return !slices.Contains(delivered, to)
		})
		letter.Cc, letter.Bcc = nil, envelope
		if value("To") == "" {
			letter.To, letter.Bcc = envelope, nil
		}
	}
	// The headers left out vary between replays, or are recorded elsewhere.
	skipped := []string{
		"Subject", "Date", "Message-Id", "Mime-Version", "Content-Type", "Content-Transfer-Encoding",
		"User-Agent", "X-Mailer",
	}
	names := slices.DeleteFunc(sorted(header), func(name string) bool { return slices.Contains(skipped, name) })
	letter.Headers = listing(names, "", func(name string) string { return valid(name) + ": " + value(name) })
	body, _ := io.ReadAll(message.Body)
	var texts []string
	for _, p := range newUnpacker().parts(header, body, 0) {
		if p.file == "" {
			texts = append(texts, p.text)
		} else {
			letter.Attachments = append(letter.Attachments, evidence.Attachment{Name: p.file, Text: p.text})
		}
	}
	letter.Body = joined("\n", texts...)
	return letter
}
