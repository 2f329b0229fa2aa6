package registry

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"strings"
	"syscall"

	"oras.land/oras-go/v2/errdef"
	"oras.land/oras-go/v2/registry/remote/auth"
	"oras.land/oras-go/v2/registry/remote/errcode"

	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema/diag"
)

var errLoginWithheld = errors.New("the login is not for this token service")

// loginError is a failure of Docker's config.json, or of the helper that it names.
type loginError struct{ cause error }

func (e loginError) Error() string { return "cannot read Docker's stored logins: " + e.cause.Error() }

// unreachable reports whether err came of a registry that gave no answer at all.
// A refusal is an answer, and so is a bad certificate.
func (c *client) unreachable(err error) bool {
	if c.guard.answered || errors.Is(err, context.Canceled) {
		return false
	}
	failed, ok := errors.AsType[*net.OpError](err)
	isTLSAlert := ok && failed.Op == "remote error"
	return ok && !isTLSAlert || isCutOff(err)
}

func isCutOff(err error) bool {
	return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) ||
		errors.Is(err, syscall.ECONNRESET) || errors.Is(err, syscall.EPIPE) || errors.Is(err, net.ErrClosed)
}

// explain words a failure for the user. What is wrong with an artifact is a fault in the input,
// and all else is the environment's.
func (c *client) explain(ctx context.Context, verb string, err error) error {
	switch {
	case err == nil || diag.Of(err) != nil:
		return err
	case ctx.Err() != nil:
		return fmt.Errorf("cannot %s %s: %w", verb, c.ref, context.Cause(ctx))
	case errors.Is(err, errdef.ErrNotFound):
		problem := diag.Faultf(c.ref.String(), "no-artifact", "the registry has nothing by this name")
		problem.Hint = "check the name, and the tag or digest"
		return problem
	case strings.Contains(err.Error(), "invalid response; digest mismatch"):
		return c.tampered("answer")
	}
	return fmt.Errorf("cannot %s %s: %s", verb, c.ref, c.cause(err))
}

// cause leaves out URLs, whose queries can hold signatures and tokens.
func (c *client) cause(err error) string {
	if failed, ok := errors.AsType[loginError](err); ok {
		return failed.Error()
	}
	if failed, ok := errors.AsType[*url.Error](err); ok {
		err = failed.Err
	}
	answer, answered := errors.AsType[*errcode.ErrorResponse](err)
	refused := answered && (answer.StatusCode == http.StatusUnauthorized || answer.StatusCode == http.StatusForbidden)
	switch {
	case refused || errors.Is(err, auth.ErrBasicCredentialNotFound) || errors.Is(err, errLoginWithheld):
		return c.refusal(answer)
	case answered:
		return "the registry answered " + describe(answer)
	case errors.Is(err, os.ErrDeadlineExceeded) && !isDial(err):
		return fmt.Sprintf("the connection stalled for %.0f s", stallLimit.Seconds())
	case errors.Is(err, http.ErrSchemeMismatch):
		return "the registry speaks plain HTTP, which is for loopback only"
	case isCutOff(err):
		return "the connection broke before the end; try again"
	case c.unreachable(err):
		return "the registry cannot be reached: " + err.Error()
	}
	return text.Clip(err.Error(), 500)
}

func isDial(err error) bool {
	failed, ok := errors.AsType[*net.OpError](err)
	return ok && failed.Op == "dial"
}

// refusal says what to do about a missing or refused login. answer may be nil.
func (c *client) refusal(answer *errcode.ErrorResponse) string {
	switch {
	case c.guard.withheldFrom != "":
		return fmt.Sprintf("the registry wants its login sent to another host, %s; "+
			"if you trust that, store the same login for it in Docker's config.json", c.guard.withheldFrom)
	case !c.hasLogin || answer == nil:
		return "the registry wants a login, and none is stored; run docker login " + c.ref.Host
	}
	return fmt.Sprintf("the registry refused the stored login (%s); check what it may do, or run docker login %s",
		describe(answer), c.ref.Host)
}

func describe(answer *errcode.ErrorResponse) string {
	status := fmt.Sprintf("%d %s", answer.StatusCode, http.StatusText(answer.StatusCode))
	if len(answer.Errors) == 0 || answer.Errors[0].Message == "" {
		return status
	}
	return status + ": " + text.Clip(answer.Errors[0].Message, 300)
}

// withTransferLimit bounds one push or pull.
func withTransferLimit(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeoutCause(ctx, transferLimit, fmt.Errorf("it took over %.0f minutes", transferLimit.Minutes()))
}
