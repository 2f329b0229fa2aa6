package model

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/redcase/redcase/internal/text"
)

// StatusError is a provider's refusal.
type StatusError struct {
	Status  int
	URL     string
	Message string
	// Permanent says that no other request will fare better: the key, the address or the account is at fault.
	Permanent bool

	// retry says that the same request may yet succeed, and wait is the delay that the server asked for, or -1.
	retry bool
	wait  time.Duration
}

func (e *StatusError) Error() string {
	return fmt.Sprintf("%s answered %d: %s", e.URL, e.Status, cmp.Or(e.Message, http.StatusText(e.Status)))
}

// outOfMoney holds what marks, in an error's JSON, a refusal that waiting will not cure: the codes and
// types that come with a 429, and the opening words of the 400s for which Anthropic has no code.
var outOfMoney = []string{
	`"insufficient_quota"`, `"credit_balance_exhausted"`, `"enforced_spend_limit_reached"`,
	`"Your credit balance is too low`, `"You have reached your specified`,
}

func refusalOf(address string, res *http.Response, body []byte) *StatusError {
	code, fault := res.StatusCode, gjson.GetBytes(body, "error")
	e := &StatusError{
		Status: code, URL: address, wait: retryAfter(res.Header),
		Message: text.Clip(cmp.Or(fault.Get("message").Str, fault.Str, string(body)), 300),
	}
	e.Permanent = code < 400 || slices.Contains([]int{401, 402, 404, 405}, code) ||
		slices.ContainsFunc(outOfMoney, func(mark string) bool { return strings.Contains(fault.Raw, mark) })
	e.retry = code == 408 || code == 409 || code == 429 || code >= 500
	if advice, err := strconv.ParseBool(res.Header.Get("X-Should-Retry")); err == nil {
		e.retry = advice
	}
	e.retry = e.retry && !e.Permanent
	return e
}

// retryAfter returns the wait that a reply asks for, or -1.
func retryAfter(header http.Header) time.Duration {
	if wait, err := time.ParseDuration(header.Get("Retry-After-Ms") + "ms"); err == nil {
		return wait
	}
	if wait, err := time.ParseDuration(header.Get("Retry-After") + "s"); err == nil {
		return wait
	}
	if when, err := http.ParseTime(header.Get("Retry-After")); err == nil {
		return max(time.Until(when), 0)
	}
	return -1
}
