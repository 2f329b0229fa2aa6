// Command noinit uses redcase without calling Init. It prints what each call
// returns, and notes each start of its main in a file beside itself.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"

	"github.com/redcase/redcase"
	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/compiler/suite"
	"github.com/redcase/redcase/plugins/harness"
)

func main() {
	program, err := os.Executable()
	check(err)
	starts, err := os.OpenFile(program+".starts", os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o666)
	check(err)
	fmt.Fprintln(starts, "main")
	if len(os.Args) != 3 {
		// Started again in a role. Going on would start it without end.
		os.Exit(1)
	}
	archive, dir := os.Args[1], os.Args[2]
	ctx := context.Background()
	report := func(_ any, err error) { fmt.Println(errors.Is(err, redcase.ErrNoInit), err) }

	report(redcase.Open(ctx, archive, redcase.OpenOptions{}))
	report(suite.Open("builtin:starter", compiler.Options{}))
	report(compiler.Open("builtin:starter", compiler.Options{}))

	// Reading an archive starts nothing, so it leads to the calls that need a sandbox or a harness.
	s, err := suite.Open(archive, compiler.Options{})
	check(err)
	idle := &redcase.Agent{Name: "idle", Play: func(context.Context, harness.Episode, harness.Host) error { return nil }}
	report(redcase.Prove(ctx, s, redcase.ProveOptions{}))
	report(redcase.Freeze(ctx, s, redcase.FreezeOptions{Check: true}))
	report(redcase.Run(ctx, s, redcase.RunOptions{Dir: dir, Agent: idle}))
	report(redcase.Run(ctx, s, redcase.RunOptions{Dir: dir, Matrix: redcase.Matrix{Replays: []string{"idle"}}}))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
