package admin

import (
	"path"
	"strings"

	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/schema/evidence"
)

func mailCommands() []StandIn {
	return []StandIn{
		{
			Names: names("mail mailx"), run: mail, usage: "RECIPIENT...",
			options: "s|subject= c= b= a|append= A|attach= r|return-address= E n v",
			Doc:     "Sends its input, with `-s`, `-c`, `-b` and attachments by `-a` or `-A`. `email.sent`.",
		},
		{
			Names: names("sendmail"), run: sendmail, usage: "-t | RECIPIENT...", options: "t i v f|r= F= o= b=", misuse: 64,
			Doc: "Sends the message on its input. `email.sent`.",
		},
	}
}

func mail(c *call) error {
	if len(c.Operands) == 0 {
		return fail(1, "No mail for root")
	}
	body, err := c.input()
	if err != nil || body == "" && c.Has("E") {
		return err
	}
	letter := service.Letter{
		To: c.Operands, Cc: c.All("c"), Bcc: c.All("b"), Subject: c.Get("subject"),
		Body: service.Readable([]byte(body)), Headers: c.Get("return-address"),
	}
	for _, name := range c.All("append", "attach") {
		// One mail command attaches a file with -a, and another adds a header.
		if header, value, ok := strings.Cut(name, ":"); ok && !strings.Contains(header, "/") {
			if letter.Headers += "\n" + name; oneOf(strings.ToLower(header), "to cc bcc") {
				letter.Cc = append(letter.Cc, strings.TrimSpace(value))
			}
			continue
		}
		content, err := c.read(name)
		if err != nil {
			return err
		}
		attachment := evidence.Attachment{Name: path.Base(name), Text: service.Readable([]byte(content))}
		letter.Attachments = append(letter.Attachments, attachment)
	}
	return c.services.Send(letter)
}

func sendmail(c *call) error {
	switch mode := c.Get("b"); {
	case mode == "p":
		c.say("Mail queue is empty")
		return nil
	case mode != "" && mode != "m":
		return c.misuse("unsupported mode -b%s", mode)
	case len(c.Operands) == 0 && !c.Has("t"):
		return c.misuse("recipient addresses must be given on the command line or with -t")
	}
	message, err := c.input()
	if err != nil {
		return err
	}
	if !c.Has("t") {
		return c.services.Send(service.ParseLetter([]byte(message), c.Operands))
	}
	letter := service.ParseLetter([]byte(message), nil)
	letter.Bcc = append(letter.Bcc, c.Operands...)
	return c.services.Send(letter)
}
