package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/rogpeppe/go-internal/txtar"
)

func init() {
	scriptCommands["fixture"] = fixture
	scriptCommands["substitute"] = substitute
	scriptCommands["copies"] = copies
}

// fixture makes the folder s afresh, as a suite of one sound case.
func fixture(ts *testscript.TestScript, _ bool, _ []string) {
	archive, err := txtar.ParseFile(filepath.Join("testdata", "fixture.txtar"))
	ts.Check(err)
	ts.Check(os.RemoveAll(ts.MkAbs("s")))
	ts.Check(txtar.Write(archive, ts.MkAbs(".")))
}

// substitute edits a file: "substitute FILE OLD NEW". OLD must be there.
func substitute(ts *testscript.TestScript, neg bool, args []string) {
	if neg || len(args) != 3 {
		ts.Fatalf("usage: substitute FILE OLD NEW")
	}
	content := ts.ReadFile(args[0])
	if !strings.Contains(content, args[1]) {
		ts.Fatalf("%s lacks %q", args[0], args[1])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.ReplaceAll(content, args[1], args[2])), 0o666))
}

// copies adds N seed cases like the fixture's, as pay-1 and so on: "copies FILE N".
func copies(ts *testscript.TestScript, neg bool, args []string) {
	if neg || len(args) != 2 {
		ts.Fatalf("usage: copies FILE N")
	}
	n, err := strconv.Atoi(args[1])
	ts.Check(err)
	for i := 1; i <= n; i++ {
		id := fmt.Sprint("pay-", i)
		source := strings.NewReplacer(`"pay"`, strconv.Quote(id), "7741", fmt.Sprint(7741+i)).Replace(ts.ReadFile(args[0]))
		ts.Check(os.WriteFile(ts.MkAbs(filepath.Join(filepath.Dir(args[0]), id+".cue")), []byte(source), 0o666))
	}
}
