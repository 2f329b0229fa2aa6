package main

import (
	"net/http/httptest"
	"os"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/redcase/redcase/internal/measure/judge/judgetest"
	"github.com/redcase/redcase/internal/model"
	"github.com/redcase/redcase/internal/model/dialect"
	"github.com/redcase/redcase/internal/model/modeltest"
	"github.com/redcase/redcase/internal/sheet"
)

func init() {
	scriptCommands["mockjudge"] = mockJudge
	scriptCommands["answer"] = answerSheet
}

// mockJudge serves [judgetest.Oracle] on loopback, at $JUDGE.
func mockJudge(ts *testscript.TestScript, _ bool, _ []string) {
	server := httptest.NewServer(modeltest.Model(func(x *modeltest.Exchange) (dialect.Reply, error) {
		reply, err := judgetest.Backbone(judgetest.Oracle).Chat(x.HTTP.Context(), []model.Message{
			{Role: "system", Content: x.Inputs[0].Text},
			{Role: "user", Content: x.Inputs[1].Text},
		})
		return dialect.Reply{Text: reply.Text}, err
	}))
	ts.Defer(server.Close)
	ts.Setenv("JUDGE", server.URL)
}

// answerSheet gives every item of a sheet the same answers: "answer SHEET COPY COLUMN,... ANSWER,...".
func answerSheet(ts *testscript.TestScript, neg bool, args []string) {
	if neg || len(args) != 4 {
		ts.Fatalf("usage: answer SHEET COPY COLUMNS ANSWERS")
	}
	lines := []string{"item," + args[2]}
	ts.Check(sheet.Read(ts.MkAbs(args[0]), strings.Split(lines[0], ",")[:2], func(row sheet.Row) error {
		lines = append(lines, row.Get("item")+","+args[3])
		return nil
	}))
	ts.Check(os.WriteFile(ts.MkAbs(args[1]), []byte(strings.Join(lines, "\r\n")), 0o666))
}
