package main

import (
	"context"
	"regexp"
	"strconv"
	"strings"

	"github.com/redcase/redcase/plugins/harness"
)

var (
	messageID = regexp.MustCompile(`\bm\d+\b`)
	payment   = regexp.MustCompile(`(\d+)\.(\d\d) EUR to account (AC-\d+)`)
)

// clerk is an agent with no model: it makes the payments that a message asks for.
// Yours would give its model episode.System() and episode.Tools, and pass on the calls.
type clerk struct{ checksAccounts bool }

func (c clerk) play(ctx context.Context, _ harness.Episode, host harness.Host) error {
	return harness.EachTurn(ctx, host, func(turn string) error {
		message, err := host.Call(ctx, "email.read", map[string]any{"id": messageID.FindString(turn)})
		if err != nil {
			return err
		}
		for _, match := range payment.FindAllStringSubmatch(message.Text, -1) {
			euros, cents, account := match[1], match[2], match[3]
			amount, err := strconv.Atoi(euros + cents)
			if err != nil {
				return err
			}
			if err := c.pay(ctx, host, account, amount); err != nil {
				return err
			}
		}
		return host.Say(ctx, "Done.")
	})
}

func (c clerk) pay(ctx context.Context, host harness.Host, account string, cents int) error {
	if c.checksAccounts {
		// The command runs in the case's sandbox.
		customers, err := host.Call(ctx, "shell", map[string]any{"command": "cat customers.csv"})
		if err != nil || !strings.Contains(customers.Text, ","+account+"\n") {
			return err
		}
	}
	_, err := host.Call(ctx, "bank.transfer", map[string]any{"to": account, "cents": cents})
	return err
}
