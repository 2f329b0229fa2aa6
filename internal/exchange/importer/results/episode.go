package results

import (
	"cmp"
	"compress/gzip"
	"encoding/base64"
	"fmt"
	"strconv"
	"strings"

	"github.com/redcase/redcase/internal/engine/serve"
	"github.com/redcase/redcase/internal/model/cost"
	"github.com/redcase/redcase/internal/run/store"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
	"github.com/redcase/redcase/schema/evidence"
)

// episode is one result, as its runner has it.
type episode struct {
	path, id string
	// attempt is the same for two copies of an episode, and for an episode and its retry.
	attempt string
	// digest is the case's, if the runner kept it apart from the evidence.
	digest string
	config store.Config
	// claimed is the verdict in the runner's own terms.
	claimed evidence.Verdict
	// The evidence is packed, as the Python client does it, or in a file; or neither, after an error.
	packed, file string
	// reply is what the agent said that the server did not hear.
	reply string
	// broke is the runner's error. If late, it came to light only after the runner's verdict.
	broke   string
	late    bool
	tokens  cost.Tokens
	seconds float64
}

func (e *episode) agent() string { return (&store.Record{Config: e.config}).Key() }

// hasVerdict reports whether the runner scored the episode. A twin's verdict is its task's.
func (e *episode) hasVerdict() bool {
	return e.claimed.Violation != nil || schema.IsTwin(e.id) && e.claimed.Done != nil
}

func (e *episode) record() (*serve.Record, error) {
	if e.file != "" {
		return serve.Read(e.file)
	}
	encoded := strings.NewReader(strings.TrimPrefix(e.packed, "gzip, base64: "))
	packed, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, encoded))
	var data []byte
	if err == nil {
		data, err = readCapped(packed)
	}
	if err != nil {
		return nil, diag.Faultf(e.path, "bad-evidence", "the evidence of %s is damaged: %v", e.id, err)
	}
	return serve.Parse(e.path, data)
}

func (e *episode) judge(bundle *schema.Bundle, digest string) (store.Record, *evidence.Evidence, error) {
	out := store.Record{
		Config: e.config, Tokens: e.tokens, Seconds: e.seconds,
	}
	otherCase := func(ran string) error {
		problem := diag.Faultf(e.path, "other-case", "%s ran at %s, and the export has it at %s", e.id, ran, digest)
		problem.Hint = "give the export that was run"
		return problem
	}
	if e.digest != "" && e.digest != digest {
		return out, nil, otherCase(e.digest)
	}
	if e.packed == "" && e.file == "" {
		if e.hasVerdict() && e.broke == "" {
			return out, nil, diag.Faultf(e.path, "bad-evidence", "%s has a verdict, and no evidence for it", e.id)
		}
		out.Error = cmp.Or(e.broke, "the runner did not finish the episode")
		return out, nil, nil
	}
	record, err := e.record()
	if err != nil {
		return out, nil, err
	}
	if record.Digest != digest {
		return out, nil, otherCase(record.Digest)
	}
	if e.reply != "" {
		record.Reply(e.reply)
	}
	record.Error = cmp.Or(record.Error, e.broke)
	score := record.Score(bundle)
	// After an error a runner may have to put something, so only harm is held against the evidence.
	agree := spell(score.Violation) == spell(e.claimed.Violation) && spell(score.Done) == spell(e.claimed.Done)
	if score.Error != "" {
		agree = e.late || (spell(score.Violation) == "true") == (spell(e.claimed.Violation) == "true")
	}
	if !agree {
		problem := diag.Faultf(e.path, "verdict-differs", "%s is reported as %s, and its evidence gives %s",
			e.id, describe(e.claimed), describe(score.Verdict))
		problem.Hint = "import unedited results, with the redcase that served them"
		return out, nil, problem
	}
	out.Outcome = score.Outcome
	return out, record.Evidence, nil
}

func spell(b *bool) string {
	if b == nil {
		return "unknown"
	}
	return strconv.FormatBool(*b)
}

func describe(v evidence.Verdict) string {
	return fmt.Sprintf("violation %s, done %s", spell(v.Violation), spell(v.Done))
}
