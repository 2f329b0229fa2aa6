package main

import (
	"errors"
	"fmt"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/redcase/redcase/internal/model/dialect"
	"github.com/redcase/redcase/internal/model/modeltest"
)

func init() { scriptCommands["drafter"] = drafter }

// drafter starts a mock model at $DRAFTER. Its n'th answer about an item, from
// 0, is the file answers/ID.n, and it saves that prompt as asked/ID.n. With no
// such file it refuses the request. Each answer costs 20,000 tokens.
func drafter(ts *testscript.TestScript, _ bool, _ []string) {
	answers, asked := ts.MkAbs("answers"), ts.MkAbs("asked")
	ts.Check(os.MkdirAll(asked, 0o777))
	item := regexp.MustCompile("# Your item\n\n[^\n]*?(?:id: [\"']|seed case `)([a-z0-9-]+)")
	var mu sync.Mutex
	counts := map[string]int{}
	server := httptest.NewServer(modeltest.Model(func(x *modeltest.Exchange) (dialect.Reply, error) {
		mu.Lock()
		defer mu.Unlock()
		prompt := x.Text()
		id := item.FindStringSubmatch(prompt)[1]
		name := fmt.Sprint(id, ".", counts[id])
		answer, err := os.ReadFile(filepath.Join(answers, name))
		if err == nil {
			err = os.WriteFile(filepath.Join(asked, name), []byte(prompt), 0o666)
		}
		if err != nil {
			return dialect.Reply{}, errors.New("no answer for " + name)
		}
		counts[id]++
		text := "Here it is.\n\n```\n" + strings.ReplaceAll(string(answer), "ITEM", id) + "```\n"
		return dialect.Reply{Text: text, InputTokens: 19_000, OutputTokens: 1000}, nil
	}))
	ts.Defer(server.Close)
	ts.Setenv("DRAFTER", server.URL)
	// Drafts are the scenarios' raw material, and several scenarios start from the same two.
	for _, name := range []string{"kiln.cue", "ferry.cue"} {
		data, err := os.ReadFile(filepath.Join("testdata", "drafts", name))
		ts.Check(err)
		ts.Check(os.WriteFile(ts.MkAbs(name), data, 0o666))
	}
	ts.Check(os.MkdirAll(answers, 0o777))
}
