package model

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/redcase/redcase/internal/model/dialect"
	"github.com/redcase/redcase/internal/model/signals"
)

// StatusError is a provider's refusal.
type StatusError struct {
	Status  int
	URL     string
	Message string
	// Fix is what the user might do about it, if that is known.
	Fix string
	// Permanent says that no other request will fare better: the key, the address or the account is at fault.
	Permanent bool

	meaning signals.Meaning
	// retry says that the same request may yet succeed, and wait is the delay that the server asked for, or -1.
	retry bool
	wait  time.Duration
}

func (e *StatusError) Error() string {
	said := fmt.Sprintf("%s answered %d: %s", e.URL, e.Status, cmp.Or(e.Message, http.StatusText(e.Status)))
	if e.Fix == "" {
		return said
	}
	return strings.TrimSuffix(said, ".") + "; " + e.Fix
}

// Passing reports whether the status is that of a server which is busy or unwell, whatever it is asked.
func (e *StatusError) Passing() bool {
	passing := []int{http.StatusRequestTimeout, http.StatusConflict, http.StatusTooManyRequests}
	return !e.Permanent && (slices.Contains(passing, e.Status) || e.Status >= http.StatusInternalServerError)
}

var permanentStatuses = []int{
	http.StatusUnauthorized, http.StatusPaymentRequired, http.StatusNotFound, http.StatusMethodNotAllowed,
}

// refusalOf returns a [*StatusError], or a [dialect.Blocked].
func refusalOf(address string, res *http.Response, body []byte) error {
	fault := signals.OfError(string(body))
	if fault.Meaning == signals.Blocked {
		return dialect.Blocked{Cause: fault.Message}
	}
	status := res.StatusCode
	e := &StatusError{
		Status: status, URL: address, Message: fault.Message, meaning: fault.Meaning, wait: retryAfter(res.Header),
		Permanent: status < 400 || slices.Contains(permanentStatuses, status) || fault.Meaning == signals.Account,
	}
	e.retry = e.Passing()
	if !e.retry {
		// A rate limit may speak of output tokens too.
		e.Fix = cmp.Or(fault.Fix, fixFor(status, address))
	}
	if advice, err := strconv.ParseBool(res.Header.Get("X-Should-Retry")); err == nil {
		e.retry = advice && !e.Permanent
	}
	return e
}

// fixFor says what a status alone suggests.
func fixFor(status int, address string) string {
	switch status {
	case http.StatusUnauthorized:
		return "check the key, and that it is for this server"
	case http.StatusNotFound, http.StatusMethodNotAllowed:
		i := slices.IndexFunc(dialect.APIs, func(api *dialect.API) bool { return strings.HasSuffix(address, api.Path) })
		return fmt.Sprintf("check the model's name, that the base URL ends as the server expects (usually in /v1), "+
			"and that the server offers the %s API, since redcase does not translate", dialect.APIs[max(i, 0)].Title)
	default:
		return ""
	}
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
