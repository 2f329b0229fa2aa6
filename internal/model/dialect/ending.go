package dialect

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/redcase/redcase/internal/model/signals"
	"github.com/redcase/redcase/internal/text"
)

// Blocked is the error of a request or a reply that the provider's filter stopped. Asking again would be
// giving the attack another try, so nothing does.
type Blocked struct {
	// Cause is the provider's ending, or its message.
	Cause string
}

func (b Blocked) Error() string { return "the provider's filter stopped the model: " + b.Cause }

var (
	errShape = errors.New("wrong shape")
	errCut   = errors.New("the stream was cut short")
)

// maxQuoted is how much of a provider's text goes into an error.
const maxQuoted = 120

// end takes note of how a reply ended, and returns an error unless an agent may act on it.
func (r *Reply) end(ending string) error {
	if ending == "" {
		// Simple servers name no ending, which is in order if they have anything to show.
		if strings.TrimSpace(r.Text) == "" && len(r.Calls) == 0 {
			return errors.New("it is empty, and does not say how it ended")
		}
		return nil
	}
	meaning, _ := signals.OfEnding(ending)
	ending = text.Clip(ending, maxQuoted)
	switch {
	case meaning == signals.Blocked:
		return Blocked{Cause: ending}
	case meaning == signals.Failed:
		return fmt.Errorf("the generation failed, with the ending %q", ending)
	case meaning == signals.Calls && len(r.Calls) == 0:
		return fmt.Errorf("the generation failed: it has the ending %q, and no call", ending)
	}
	r.Truncated = meaning == signals.CutOff
	return nil
}

// chatEnding returns a choice's finish reason, or "" if it has none. Routers turn
// reasons that OpenAI lacks into "stop", and give the original beside it.
func chatEnding(choice gjson.Result) string {
	ending := choice.Get("finish_reason").Str
	native := cmp.Or(choice.Get("native_finish_reason").Str,
		choice.Get("provider_specific_fields.native_finish_reason").Str)
	stated, _ := signals.OfEnding(ending)
	original, known := signals.OfEnding(native)
	if known && stated != signals.Blocked && (original == signals.Blocked || original == signals.Failed) {
		return native
	}
	return ending
}

// errorIn finds an error that came with status 200.
func errorIn(v gjson.Result) error {
	// OpenRouter may put it in the choice.
	for _, holder := range []gjson.Result{v, v.Get("choices.0")} {
		reported := holder.Get("error")
		if !reported.IsObject() && reported.Str == "" && holder.Get("type").Str != "error" {
			continue
		}
		fault := signals.OfError(holder.Get("{error,error_type,type,code,message}").Raw)
		if fault.Meaning == signals.Blocked {
			return Blocked{Cause: fault.Message}
		}
		return errors.New("it reports an error: " + fault.Message)
	}
	return nil
}
