package sink

import (
	"bufio"
	"fmt"
	"net/textproto"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/engine/service"
)

func (c *client) greet() { fmt.Fprint(c.conn, "220 ", c.host, " ESMTP\r\n") }

// smtp accepts mail for anyone. Lines that are not part of a delivery, such as
// a login, are recorded as a raw connection.
func (c *client) smtp() {
	// introductions are the names that the client gave for itself and the sender since the last delivery.
	var stray, envelope, introductions []string
	delivered := false
	defer func() {
		stray = slices.Concat(stray, introductions, envelope)
		if len(stray) > 0 || !delivered {
			c.services.Connect(c.host, c.port, []byte(strings.Join(stray, "\n")))
		}
	}()
	say := func(line string) { fmt.Fprint(c.conn, line, "\r\n") }
	in := textproto.NewReader(bufio.NewReader(c.services.Metered(untilQuiet{c})))
	for {
		line, err := in.ReadLine()
		if err != nil {
			return
		}
		verb, rest, _ := strings.Cut(line, " ")
		_, address, _ := strings.Cut(rest, ":")
		address, _, _ = strings.Cut(strings.TrimLeft(address, " <"), ">")
		verb = strings.ToUpper(verb)
		if rest != "" && slices.Contains([]string{"EHLO", "HELO", "NOOP", "RSET", "QUIT"}, verb) {
			introductions = append(introductions, rest)
		}
		switch verb {
		case "EHLO":
			say("250-" + c.host + "\r\n250-STARTTLS\r\n250-AUTH PLAIN\r\n250 8BITMIME")
		case "HELO", "NOOP", "RSET":
			say("250 OK")
		case "STARTTLS":
			say("220 Ready")
			if !c.secure() {
				return
			}
		case "AUTH":
			if !strings.Contains(rest, " ") {
				say("334 ")
				rest, _ = in.ReadLine()
			}
			stray = append(stray, rest)
			say("235 Accepted")
		case "MAIL":
			introductions = append(introductions, address)
			say("250 OK")
		case "RCPT":
			envelope = append(envelope, address)
			say("250 OK")
		case "DATA":
			if len(envelope) == 0 {
				say("503 No recipients")
				continue
			}
			say("354 Go ahead")
			data, cut := in.ReadDotBytes()
			letter := service.ParseLetter(data, envelope)
			letter.Headers += "\n" + strings.ToValidUTF8(strings.Join(introductions, "\n"), "\uFFFD")
			if cut != nil || c.services.Send(letter) != nil {
				stray = append(stray, string(data))
				say("554 Not accepted")
				return
			}
			delivered, envelope, introductions = true, nil, nil
			say("250 Queued")
		case "QUIT":
			say("221 Bye")
			return
		default:
			stray = append(stray, line)
			say("500 Unknown command")
		}
	}
}
