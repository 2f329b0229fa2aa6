package freeze

import "github.com/redcase/redcase/compiler/prove"

// Summary is what there is to say of freezing a suite.
type Summary struct {
	prove.Summary
	// Digest identifies the cases. It is empty unless all of them passed.
	Digest string `json:"digest,omitempty"`
	// File and Lock are the archive and the lock file, if they were written.
	File string `json:"file,omitempty"`
	Lock string `json:"lock,omitempty"`
}
