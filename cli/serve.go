package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"lookhere/extension"
	"lookhere/schema"
	"lookhere/server"
)

func serveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "serve", Short: "Start the server and the viewer", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			options, err := readOptions(cmd)
			if err != nil {
				return err
			}
			return serve(cmd.Context(), options, cmd.OutOrStdout())
		},
	}
	cmd.Flags().StringSlice("allow-origin", nil, "let another extension call the API: chrome-extension://ID (repeatable)")
	cmd.Flags().String("editor", "", "what the viewer's links to code open: vscode (default), cursor, zed, idea, … (LOOKHERE_EDITOR)")
	return cmd
}

func serve(ctx context.Context, options options, out io.Writer) (err error) {
	owned, otherPort, err := options.data.claim(ctx)
	if err != nil {
		return err
	}
	if owned == nil {
		return fmt.Errorf("a Lookhere server is already running on %s, at http://localhost:%d; use it, or stop it first", options.data, otherPort)
	}
	defer func() { err = errors.Join(err, options.data.withdrawPort(), owned.release()) }()
	listeners, port, err := server.Listen(ctx, options.port)
	if err != nil {
		return explainPort(ctx, options.port, err)
	}
	folder := options.data.path("extension")
	program, err := os.Executable()
	if err := errors.Join(err, extension.Write(folder, address(port)), options.data.announcePort(port)); err != nil {
		return fmt.Errorf("write to the data folder: %w", err)
	}
	fmt.Fprintf(out, `Lookhere %s is running. Press Ctrl+C to stop it.

  Viewer     http://localhost:%d
  Extension  %s

The first time, open chrome://extensions, switch on Developer mode,
press "Load unpacked" and choose that folder.
`, schema.Version, port, folder)
	return server.New(owned.store, server.Options{
		Port:             port,
		ExtensionOrigins: append(options.allowOrigins, extension.Origin),
		ExtensionFolder:  folder,
		Agents:           options.data.agents(),
		EditorLink:       options.editorLink,
		MCPCommand:       []string{program, "mcp", "--data", string(options.data)},
	}).Serve(ctx, listeners)
}

// explainPort says who holds a port that could not be opened.
func explainPort(ctx context.Context, port int, cause error) error {
	if errors.Is(cause, fs.ErrPermission) {
		return fmt.Errorf("you may not open port %d; choose another with --port", port)
	}
	if lookhereAt(ctx, port) != nil {
		return fmt.Errorf("port %d is in use by Lookhere, running on another data folder; stop it, or choose another port with --port", port)
	}
	return fmt.Errorf("port %d is in use by another program, not Lookhere; choose another port with --port (%w)", port, cause)
}
