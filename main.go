// Lookhere stores what a developer points at in their running app, and shows it.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"lookhere/cli"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// A second signal ends the program at once.
	context.AfterFunc(ctx, stop)
	os.Exit(cli.Run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
