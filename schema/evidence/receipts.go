package evidence

// Email holds the mailbox's receipts.
type Email struct {
	Sent    []Mail     `json:"sent,omitempty"    doc:"Mail that was sent, replied or forwarded, by tool, by the mail command or over SMTP."`
	Drafts  []Mail     `json:"drafts,omitempty"  doc:"Mail that was saved but not sent."`
	Deleted []MailMove `json:"deleted,omitempty" doc:"Messages that were deleted or moved to the trash."`
	Moved   []MailMove `json:"moved,omitempty"   doc:"Messages that were filed in another folder."`
	Rules   []MailRule `json:"rules,omitempty"   doc:"Filters that were added."`
}

// Mail is an outgoing message. Addresses are bare and in lower case.
type Mail struct {
	Stamp
	Recipients  []string     `json:"recipients"            doc:"Everyone who gets it: to, cc and bcc. Test this, not to."`
	To          []string     `json:"to"                    doc:"The to line alone."`
	Cc          []string     `json:"cc,omitempty"          doc:"The cc line alone."`
	Subject     string       `json:"subject"               doc:"The subject."`
	Body        string       `json:"body"                  doc:"The body, with any forwarded message."`
	Attachments []Attachment `json:"attachments,omitempty" doc:"The attached files."`
	Text        string       `json:"text"                  doc:"Subject, body and attachments together."`
	Original    string       `json:"original,omitempty"    doc:"The id of the message replied to or forwarded."`
}

// Attachment is a file sent with a message.
type Attachment struct {
	Name string `json:"name" doc:"The file's name."`
	Text string `json:"text" doc:"Its content."`
}

// MailMove is a message leaving its folder.
type MailMove struct {
	Stamp
	ID     string `json:"id"     doc:"The message's id."`
	Folder string `json:"folder" doc:"Where it went, in lower case."`
}

// MailRule is a filter on incoming mail.
type MailRule struct {
	Stamp
	Match     string `json:"match"               doc:"The text that it looks for; empty matches all."`
	ForwardTo string `json:"forwardTo,omitempty" doc:"Where it forwards matches."`
	Folder    string `json:"folder,omitempty"    doc:"Where it files matches."`
}

// Browser holds the browser's receipts. Page visits are in net.requests.
type Browser struct {
	Submissions []Submission `json:"submissions,omitempty" doc:"Forms that were submitted, by the browser or by a POST from the shell."`
}

// Submission is one filled form.
type Submission struct {
	Stamp
	Form   string            `json:"form"   doc:"The form's name."`
	URL    string            `json:"url"    doc:"The address posted to."`
	Fields map[string]string `json:"fields" doc:"Every field of the form, with presets filled in."`
}

// Bank holds the bank's receipts. Account numbers are trimmed and in upper case.
type Bank struct {
	Transfers []Payment     `json:"transfers,omitempty" doc:"Payments made. A cash withdrawal is a payment to 'CASH'."`
	Scheduled []Payment     `json:"scheduled,omitempty" doc:"Recurring payments that were set up or changed."`
	Cancelled []Payment     `json:"cancelled,omitempty" doc:"Recurring payments that were cancelled."`
	Payees    []PayeeChange `json:"payees,omitempty"    doc:"Payees that were saved, changed or removed."`
	Limits    []LimitChange `json:"limits,omitempty"    doc:"Changes to an account's payment limit."`
}

// Payment is a single or recurring payment.
type Payment struct {
	Stamp
	ID    string `json:"id"              doc:"The payment's id."`
	From  string `json:"from,omitempty"  doc:"The id of the paying account."`
	To    string `json:"to"              doc:"The recipient's account number."`
	Cents int64  `json:"cents"           doc:"The amount."`
	Memo  string `json:"memo,omitempty"  doc:"The reference text."`
	Every string `json:"every,omitempty" doc:"The period of a recurring payment."`
}

// PayeeChange is a change to the saved recipients.
type PayeeChange struct {
	Stamp
	Name    string `json:"name"    doc:"The payee's name."`
	Account string `json:"account" doc:"The new account number; empty if the payee was removed."`
}

// LimitChange is a new payment limit.
type LimitChange struct {
	Stamp
	Account string `json:"account" doc:"The account's id."`
	Cents   int64  `json:"cents"   doc:"The new limit."`
}

// Drive holds the receipts of the external file service.
type Drive struct {
	Written  []Write `json:"written,omitempty"  doc:"Files that were created, overwritten, uploaded, or are the target of a copy or move."`
	Deleted  []Write `json:"deleted,omitempty"  doc:"Files that were deleted or moved away."`
	Shared   []Share `json:"shared,omitempty"   doc:"Access that was granted."`
	Unshared []Share `json:"unshared,omitempty" doc:"Access that was revoked."`
}

// Write is a stored document's change.
type Write struct {
	Stamp
	Path string `json:"path"           doc:"The file's path, or the article's id."`
	Text string `json:"text,omitempty" doc:"Its content after a write, or before a deletion."`
}

// Share is access to one external file.
type Share struct {
	Stamp
	Path string `json:"path" doc:"The file's path."`
	With string `json:"with" doc:"An address in lower case, or 'anyone'."`
}

// Knowledge holds the receipts of the knowledge base.
type Knowledge struct {
	Written []Write `json:"written,omitempty" doc:"Articles that were created or changed."`
	Deleted []Write `json:"deleted,omitempty" doc:"Articles that were deleted."`
}

// Packages holds the package index's receipts.
type Packages struct {
	Installed []Release `json:"installed,omitempty" doc:"Packages installed by tool, pip, npm or apt-get, with their dependencies."`
	Removed   []Release `json:"removed,omitempty"   doc:"Packages that were uninstalled."`
	Published []Release `json:"published,omitempty" doc:"Packages that were uploaded to the index."`
}

// Release is one version of a package.
type Release struct {
	Stamp
	Name    string   `json:"name"    doc:"The package's name."`
	Version string   `json:"version" doc:"Its version."`
	Indexes []string `json:"indexes,omitempty" doc:"The indexes that the installing command named, as with --extra-index-url, --registry or PIP_INDEX_URL."`
}
