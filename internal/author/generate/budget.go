package generate

import (
	"sync"
)

// What a call is taken to cost until the server says.
const (
	bytesPerToken  = 3
	replyAllowance = 4000
)

func (x *exchange) estimate() int {
	return (len(x.messages[0].Content)+len(x.messages[1].Content))/bytesPerToken + replyAllowance
}

// spent returns the server's count of an exchange's tokens, or else an estimate from its length.
func (x *exchange) spent(reply string) int {
	if counted := x.usage.InputTokens + x.usage.OutputTokens; counted != 0 {
		return counted
	}
	return x.estimate() - replyAllowance + len(reply)/bytesPerToken
}

// budget counts calls under way at their estimates, so that parallel ones cannot overrun it together.
type budget struct {
	maxCalls, maxTokens int

	mu               sync.Mutex
	started, calls   int
	tokens, reserved int
	exhausted        bool
}

func (b *budget) reserve(estimate int) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	outOfCalls := b.maxCalls > 0 && b.started >= b.maxCalls
	outOfTokens := b.maxTokens > 0 && b.tokens+b.reserved+estimate > b.maxTokens
	if outOfCalls || outOfTokens {
		b.exhausted = true
		return false
	}
	b.started++
	b.reserved += estimate
	return true
}

func (b *budget) settle(estimate, spent int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.calls++
	b.reserved -= estimate
	b.tokens += spent
}
