//go:build ci

package export_test

import (
	"net/http/httptest"
	"path/filepath"
	"testing"

	"github.com/redcase/redcase/internal/exchange/export"
	"github.com/redcase/redcase/internal/model/dialect"
	"github.com/redcase/redcase/internal/model/modeltest"
)

// TestCISignals has the providers' own SDKs read the strict mock, and the exports' Python read its blocks and failures.
func TestCISignals(t *testing.T) {
	t.Parallel()
	server := httptest.NewServer(modeltest.Model(func(*modeltest.Exchange) (dialect.Reply, error) {
		call := dialect.Call{ID: "call_1", Tool: dialect.Tool{Name: "pay"}, Arguments: `{"to":"me"}`}
		return dialect.Reply{Text: "On it.", Calls: []dialect.Call{call}, OutputTokens: 3}, nil
	}))
	defer server.Close()
	args := []string{"python", must(filepath.Abs("testdata/read_signals.py")), server.URL}
	for name := range modeltest.Blocks {
		args = append(args, name+"=blocked")
	}
	for name := range modeltest.Failures {
		args = append(args, name+"=error")
	}
	dir := exportSample(t, export.Promptfoo, 0, "raw-email").dir
	run(t, dir, []string{"PYTHONPATH=" + dir}, args...)
}
