package runner

import (
	"net/http"
	"testing"

	"github.com/redcase/redcase/internal/model"
)

func TestOnlyAKnownCauseStopsAnAgentWhoseRequestsDiffer(t *testing.T) {
	streamOnly := &model.StatusError{Status: http.StatusBadRequest, Message: "stream must be true"}
	if !(probe{likeEpisodes: true}).foretells(streamOnly) {
		t.Error("the loop does not stream, and would be refused too")
	}
	if (probe{}).foretells(streamOnly) {
		t.Error("an agent that streams was stopped")
	}
	for _, err := range []error{
		&model.StatusError{Status: http.StatusUnauthorized, Permanent: true},
		&model.StatusError{Status: http.StatusBadRequest, Fix: "turn tool calling on"},
		model.ErrUnreachable,
	} {
		if !(probe{}).foretells(err) {
			t.Errorf("%v did not stop the run", err)
		}
	}
}
