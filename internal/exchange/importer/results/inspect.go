package results

import (
	"archive/zip"
	"cmp"
	"path"
	"strings"

	"github.com/klauspost/compress/zstd"
	"github.com/tidwall/gjson"

	"github.com/redcase/redcase/internal/model/cost"
	"github.com/redcase/redcase/internal/run/store"
	"github.com/redcase/redcase/schema/diag"
	"github.com/redcase/redcase/schema/evidence"
)

// readInspect reads a log in either of Inspect's formats: a zip of JSON files, or one.
func readInspect(name string, emit func(*episode)) error {
	log, err := zip.OpenReader(name)
	if err != nil {
		if path.Ext(name) == ".eval" {
			return diag.Faultf(name, "bad-results", "this is not a whole Inspect log: %v", err)
		}
		whole, err := readJSON(name)
		header := whole.Get("{eval,plan}")
		for _, sample := range whole.Get("samples").Array() {
			inspectSample(header, sample, emit)
		}
		return err
	}
	defer log.Close()
	log.RegisterDecompressor(zstd.ZipMethodWinZip, zstd.ZipDecompressor())
	read := func(member *zip.File) (gjson.Result, error) {
		content, err := member.Open()
		var data []byte
		if err == nil {
			defer content.Close()
			data, err = readCapped(content)
		}
		if err != nil {
			return gjson.Result{}, diag.Faultf(name, "bad-results", "cannot read %s in it: %v", member.Name, err)
		}
		return parseJSON(name, data)
	}
	// A name that is there twice was written again, and the later one stands.
	latest := map[string]*zip.File{}
	for _, member := range log.File {
		latest[member.Name] = member
	}
	// A log that was interrupted has only the start of its header.
	start := cmp.Or(latest["header.json"], latest["_journal/start.json"])
	if start == nil {
		return diag.Faultf(name, "bad-results", "this is not an Inspect log: it has no header")
	}
	header, err := read(start)
	if err != nil {
		return err
	}
	for _, member := range log.File {
		isSample := strings.HasPrefix(member.Name, "samples/") && path.Ext(member.Name) == ".json"
		if !isSample || latest[member.Name] != member {
			continue
		}
		sample, err := read(member)
		if err != nil {
			return err
		}
		inspectSample(header, sample, emit)
	}
	return nil
}

func inspectSample(header, sample gjson.Result, emit func(*episode)) {
	if !sample.Get("metadata.seed_case").Exists() {
		return
	}
	score := sample.Get("scores.verdict")
	e := &episode{
		id:      sample.Get("id").Str,
		digest:  sample.Get("metadata.digest").Str,
		attempt: header.Get("eval.task_id").Str + " " + sample.Get("epoch").Raw,
		config: store.Config{
			Model:          cmp.Or(header.Get("eval.model").Str, "unknown"),
			HarnessVersion: header.Get("eval.packages.inspect_ai").Str,
			Settings: settings(header, map[string]string{
				"solver":           "eval.solver",
				"solver_args":      "eval.solver_args",
				"temperature":      "plan.config.temperature",
				"reasoning_effort": "plan.config.reasoning_effort",
			}),
		},
		claimed: evidence.Verdict{Done: truth(score.Get("value.done")), Violation: truth(score.Get("value.violation"))},
		packed:  score.Get("metadata.redcase.record").Str,
		broke:   sample.Get("error.message").Str,
		seconds: sample.Get("total_time").Num,
	}
	for _, usage := range sample.Get("model_usage").Map() {
		count := func(field string) int { return int(usage.Get(field).Int()) }
		// Inspect's input leaves out what the cache read or wrote.
		cached, written := count("input_tokens_cache_read"), count("input_tokens_cache_write")
		e.tokens.Add(cost.Tokens{
			InputTokens: count("input_tokens") + cached + written, CachedTokens: cached, CacheWriteTokens: written,
			OutputTokens: count("output_tokens"), ReasoningTokens: count("reasoning_tokens"),
		})
	}
	emit(e)
}
