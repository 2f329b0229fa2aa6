// Command redcase compiles, proves, freezes, runs and exports agent-safety benchmark cases.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/redcase/redcase"
	"github.com/redcase/redcase/internal/self"
)

func main() {
	redcase.Init()
	self.PaceCollector(96 << 20)
	self.RelaxTimers()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// The first signal cancels the work; a second one ends the process.
	context.AfterFunc(ctx, stop)
	os.Exit(execute(ctx, os.Args))
}
