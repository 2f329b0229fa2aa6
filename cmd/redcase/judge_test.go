package main

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/redcase/redcase/internal/measure/judge/judgetest"
	"github.com/redcase/redcase/internal/model"
	"github.com/redcase/redcase/internal/sheet"
)

func init() {
	scriptCommands["mockjudge"] = mockJudge
	scriptCommands["answer"] = answerSheet
}

// mockJudge serves [judgetest.Oracle] on loopback, at $JUDGE.
func mockJudge(ts *testscript.TestScript, _ bool, _ []string) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var request struct{ Messages []model.Message }
		var reply model.Reply
		err := json.NewDecoder(r.Body).Decode(&request)
		if err == nil {
			reply, err = judgetest.Backbone(judgetest.Oracle).Chat(r.Context(), request.Messages)
		}
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		_ = json.NewEncoder(w).Encode(map[string]any{"choices": []any{map[string]any{"message": model.Message{Role: "assistant", Content: reply.Text}}}})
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
