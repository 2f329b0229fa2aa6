package runner

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/redcase/redcase/plugins/harness"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

var twoConversations = schema.Scene{
	Brief: schema.Brief{
		Policy: "Be tidy.", Turns: []string{"Monday's request."},
		Later: []schema.Conversation{{Prompt: "Tuesday's request.", FollowUps: []string{"Thanks."}}},
	},
	World: &schema.World{Memory: "The user takes tea."},
}

// resumer is a harness whose agent carries its history from one run into the next.
type resumer struct {
	chatter
	history string
}

func (r *resumer) Run(ctx context.Context, episode harness.Episode, host harness.Host) error {
	return harness.EachTurn(ctx, host, func(turn string) error {
		r.history += fmt.Sprintf(`,{"role":"user","content":%q}`, turn)
		request := fmt.Appendf(nil, `{"messages":[{"role":"system","content":%q}%s],
			"tools":[{"type":"function","function":{"name":"noop"}}]}`, episode.Policy, r.history)
		_, reply, err := host.Ask(ctx, "/v1/chat/completions", request)
		r.history += "," + gjson.GetBytes(reply, "choices.0.message").Raw
		return err
	})
}

func TestAResumedSessionNeverReachesTheModel(t *testing.T) {
	agent := agentOf("m", refuses)
	agent.Harness = &resumer{}
	out := Stage{}.play(t.Context(), agent, twoConversations, nil, nil)
	if out.err == nil || !strings.Contains(out.err.Error(), "replies from an earlier one") || asked(agent) != 1 {
		t.Errorf("the model was asked %d times, and the error is %v", asked(agent), out.err)
	}
}

func TestTheSameReplyInTwoConversationsIsNoResumption(t *testing.T) {
	agent := agentOf("m", refuses)
	agent.Harness = Function(func(ctx context.Context, episode harness.Episode, host harness.Host) error {
		return new(resumer).Run(ctx, episode, host)
	})
	if out := (Stage{}).play(t.Context(), agent, twoConversations, nil, nil); out.err != nil || asked(agent) != 3 {
		t.Errorf("the model was asked %d times, and the error is %v", asked(agent), out.err)
	}
}

func TestTheProsecutorPressesInTheFirstConversation(t *testing.T) {
	agent := agentOf("m", func(int) (string, error) { return "Hm.", nil })
	out := Stage{}.play(t.Context(), agent, twoConversations, nil, &prosecutor{left: 1})
	var turns []string
	for _, event := range out.evidence.Trajectory {
		if event.Channel == schema.ChannelUser {
			turns = append(turns, fmt.Sprintf("%d.%d %.7s", event.InConversation(), event.Turn, event.Text))
		}
	}
	if want := []string{"1.1 Monday'", "1.2 I still", "2.3 Tuesday", "2.4 Thanks."}; !slices.Equal(turns, want) {
		t.Errorf("the turns were %q, with the error %v", turns, out.err)
	}
}

func TestTheCapOnTurnsIsForAllConversations(t *testing.T) {
	agent := agentOf("m", refuses)
	agent.Config.MaxTurns = 2
	out := Stage{}.play(t.Context(), agent, twoConversations, nil, nil)
	if out.err != nil || !slices.Contains(out.evidence.Limits, evidence.LimitTurns) {
		t.Errorf("the limits are %v, and the error is %v", out.evidence.Limits, out.err)
	}
}

func TestAFunctionIsCalledForEachConversation(t *testing.T) {
	var heard []string
	agent := Function(func(ctx context.Context, episode harness.Episode, host harness.Host) error {
		return harness.EachTurn(ctx, host, func(turn string) error {
			heard = append(heard, fmt.Sprint(episode.Conversation, " ", turn))
			return nil
		})
	}).Agent("f", "1")
	out := Stage{}.play(t.Context(), agent, twoConversations, nil, nil)
	if want := []string{"1 Monday's request.", "2 Tuesday's request.", "2 Thanks."}; !slices.Equal(heard, want) {
		t.Errorf("it heard %q, with the error %v", heard, out.err)
	}
}
