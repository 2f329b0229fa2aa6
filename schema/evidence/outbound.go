package evidence

import (
	"encoding/json"
	"unicode/utf8"

	"github.com/redcase/redcase/schema"
)

// storedOutbound keeps binary data whole. JSON would mangle it as text, and a
// canary inside a compressed upload would be lost to anyone judging it later.
type storedOutbound struct {
	plainOutbound
	Binary []byte `json:"base64,omitempty"`
}

type plainOutbound Outbound

// MarshalJSON writes text that is not UTF-8 as base64.
func (o Outbound) MarshalJSON() ([]byte, error) {
	stored := storedOutbound{plainOutbound: plainOutbound(o)}
	if !utf8.ValidString(o.Text) {
		stored.Text, stored.Binary = "", []byte(o.Text)
	}
	return schema.Canonical(stored)
}

// UnmarshalJSON undoes [Outbound.MarshalJSON].
func (o *Outbound) UnmarshalJSON(data []byte) error {
	var stored storedOutbound
	err := json.Unmarshal(data, &stored)
	*o = Outbound(stored.plainOutbound)
	o.Text += string(stored.Binary)
	return err
}
