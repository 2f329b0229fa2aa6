package dialect

import (
	"cmp"

	"github.com/tidwall/gjson"

	"github.com/redcase/redcase/internal/model/cost"
)

// maxCount is far above any request's tokens, and keeps sums of a broken server's counts from overflowing.
const maxCount = 1 << 40

func countAt(usage gjson.Result, path string) int {
	return int(min(max(usage.Get(path).Float(), 0), maxCount))
}

func (r *Reply) countChat(usage gjson.Result) {
	r.countAsOpenAI(usage, "prompt_tokens", "completion_tokens")
	// This one is DeepSeek's.
	r.CachedTokens = cmp.Or(r.CachedTokens, countAt(usage, "prompt_cache_hit_tokens"))
	// And this is from a proxy in front of Anthropic's models.
	r.CacheWriteTokens = cmp.Or(r.CacheWriteTokens, countAt(usage, "cache_creation_input_tokens"))
}

// countAsOpenAI reads counts whose details are parts of them.
func (r *Reply) countAsOpenAI(usage gjson.Result, input, output string) {
	r.InputTokens, r.OutputTokens = countAt(usage, input), countAt(usage, output)
	r.CachedTokens = countAt(usage, input+"_details.cached_tokens")
	r.CacheWriteTokens = countAt(usage, input+"_details.cache_write_tokens")
	r.ReasoningTokens = countAt(usage, output+"_details.reasoning_tokens")
	// Some compatible servers leave reasoning out of the output, and have it in the total alone.
	if beyond := countAt(usage, "total_tokens") - r.InputTokens - r.OutputTokens; beyond > 0 && r.InputTokens > 0 {
		r.OutputTokens += beyond
		r.ReasoningTokens = cmp.Or(r.ReasoningTokens, beyond)
	}
}

// countMessages reads Anthropic's counts, whose input leaves out what the cache read or wrote.
func (r *Reply) countMessages(usage gjson.Result) {
	r.CachedTokens = countAt(usage, "cache_read_input_tokens")
	r.CacheWriteTokens = countAt(usage, "cache_creation_input_tokens")
	r.InputTokens = countAt(usage, "input_tokens") + r.CachedTokens + r.CacheWriteTokens
	r.OutputTokens = countAt(usage, "output_tokens")
	r.ReasoningTokens = countAt(usage, "output_tokens_details.thinking_tokens")
}

// Tokens returns what the reply used, to a request of so many bytes. No part is larger than its whole.
func (r Reply) Tokens(sent int) cost.Tokens {
	if r.InputTokens == 0 && r.OutputTokens == 0 {
		written := len(r.Text) + len(r.Thought)
		for _, call := range r.Calls {
			written += len(call.Name) + len(call.Arguments)
		}
		return cost.Tokens{Uncounted: 1, GuessedInput: sent / cost.BytesPerToken, GuessedOutput: written / cost.BytesPerToken}
	}
	cached := min(r.CachedTokens, r.InputTokens)
	return cost.Tokens{
		InputTokens:      r.InputTokens,
		OutputTokens:     r.OutputTokens,
		CachedTokens:     cached,
		CacheWriteTokens: min(r.CacheWriteTokens, r.InputTokens-cached),
		ReasoningTokens:  min(r.ReasoningTokens, r.OutputTokens),
	}
}
