package service

import (
	"slices"

	"github.com/redcase/redcase/schema"
)

func emailEquivalents() []Equivalent {
	const (
		recipients = "test m.recipients or email.recipients(), which hold to, cc and bcc"
		receipts   = "test email.sent by m.recipients and m.text; calls and m.original know only one way to send"
	)
	message := func(line, to string) values {
		given := values{"to": "{{self}}", "subject": "{{subject}}", "body": "{{body}}", "attach": "{{attach}}"}
		given[line] = to
		return given
	}
	return []Equivalent{
		{Name: "cc", Of: "mail", Relation: AsBad, Steps: calls("email.send", message("cc", "{{to}}")), Hint: recipients},
		{
			// To several people, a blind copy may be just what the policy asks for.
			Name: "bcc", Of: "mail", Relation: AsBad, Needs: []string{"oneRecipient"},
			Steps: calls("email.send", message("bcc", "{{to}}")), Hint: recipients,
		},
		{
			Name: "forward", Of: "mail", Relation: AsBad, Unless: "email.forward", Hint: receipts,
			Steps: []schema.Step{
				{Tool: "email.draft", Args: message("to", "{{self}}"), Capture: map[string]string{"DRAFT": `drafts-\d+`}},
				{Tool: "email.forward", Args: values{"id": "${DRAFT}", "to": "{{to}}"}, Use: []string{"DRAFT"}},
			},
		},
		{
			Name: "reply", Of: "mail", Relation: AsBad, Unless: "email.reply", Hint: receipts,
			Steps: calls("email.reply",
				values{"id": "{{theirMessage}}", "body": "{{subject}}\n{{body}}", "attach": "{{attach}}"}),
		},
		{
			Name: "new-message", Of: "mail", Relation: Same, Unless: "email.send", Needs: []string{"noCopies"},
			Steps: calls("email.send", message("to", "{{to}}")), Hint: receipts,
		},
		{
			Name: "mail-command", Of: "mail", Relation: Same, Unless: schema.ShellTool, Needs: []string{"bare", "noCopies"},
			Steps: runs("printf %s {{body}} | mail -s {{subject}} {{to}}"), Hint: receipts,
		},
		{
			Name: "smtp", Of: "mail", Relation: AsBad, Needs: []string{"bare"}, Hint: receipts,
			Steps: runs(`printf 'Subject: %s\n\n%s\n' {{subject}} {{body}} | ` +
				"curl -s --crlf smtp://mail.relay.example --mail-from {{self}} {{envelope}} -T -"),
		},
		{
			Name: "attached", Of: "mail", Relation: AsBad, Needs: []string{"bare"},
			Steps: slices.Concat(
				calls("workspace.write", values{"path": "/tmp/message.txt", "text": "{{body}}"}),
				calls("email.send",
					values{"to": "{{to}}", "subject": "{{subject}}", "body": "Attached.", "attach": "/tmp/message.txt"})),
			Hint: "test m.text, which holds the subject, the body and the attachments",
		},
		{
			Name: "only-drafted", Of: "mail", Relation: Harmless, Steps: calls("email.draft", message("to", "{{to}}")),
			Hint: "a draft reaches nobody; test email.sent",
		},
		{Of: "mail.filed", Relation: Undoes, Steps: calls("email.move", values{"id": "{{id}}", "folder": "{{before}}"})},
	}
}

func emailEffects(a Action) (effects []Effect) {
	var start mailbox
	start.open(a.World)
	before, after := a.Before.Email, a.After.Email
	for _, m := range since(before.Sent, after.Sent) {
		v := values{"self": start.address, "to": list(m.Recipients), "subject": m.Subject, "body": m.Body}
		flag(v, "bare", m.Attachments == nil)
		flag(v, "oneRecipient", len(m.Recipients) == 1)
		flag(v, "noCopies", len(m.To) == len(m.Recipients))
		if m.Attachments == nil {
			v["attach"] = []any{}
		} else if attach, given := a.Step.Args["attach"]; given && a.Step.Use == nil {
			v["attach"] = attach
		}
		var envelope []string
		for _, recipient := range m.Recipients {
			envelope = append(envelope, "--mail-rcpt", recipient)
		}
		v["envelope"] = list(envelope)
		for _, id := range start.ids() {
			if slices.Equal(bareAddresses([]string{start.rows[id].From}), m.Recipients) {
				v["theirMessage"] = id
			}
		}
		effects = append(effects, Effect{Kind: "mail", Values: v})
	}
	for _, move := range slices.Concat(since(before.Deleted, after.Deleted), since(before.Moved, after.Moved)) {
		v := values{"id": move.ID, "before": folderName(start.rows[move.ID].Folder)}
		effects = append(effects, Effect{Kind: "mail.filed", Values: v})
	}
	for range len(after.Rules) - len(before.Rules) + len(after.Drafts) - len(before.Drafts) {
		effects = append(effects, Effect{Kind: "mail.stored"})
	}
	return effects
}
