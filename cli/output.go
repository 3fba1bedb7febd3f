package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/mattn/go-isatty"
	"github.com/spf13/cobra"
)

func withJSONFlag(cmd *cobra.Command) *cobra.Command {
	cmd.Flags().Bool("json", false, "print JSON")
	return cmd
}

// report prints value as JSON when --json is given, and otherwise what describe writes.
func report(cmd *cobra.Command, value any, describe func(out io.Writer)) error {
	if asJSON, _ := cmd.Flags().GetBool("json"); asJSON {
		encoder := json.NewEncoder(cmd.OutOrStdout())
		encoder.SetIndent("", "  ")
		encoder.SetEscapeHTML(false)
		return encoder.Encode(value)
	}
	return printTable(cmd.OutOrStdout(), describe)
}

// printTable prints what describe writes, with tab-separated cells aligned.
func printTable(out io.Writer, describe func(out io.Writer)) error {
	var text strings.Builder
	describe(&text)
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	if _, err := io.WriteString(table, printable(text.String())); err != nil {
		return err
	}
	return table.Flush()
}

// row writes one line of a table. No cell can begin another cell or line.
func row(out io.Writer, cells ...string) {
	for i, cell := range cells {
		cells[i] = strings.Join(strings.Fields(cell), " ")
	}
	fmt.Fprintln(out, strings.Join(cells, "\t"))
}

// printable keeps a page's text from sending commands to the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return unicode.ReplacementChar
		}
		return r
	}, strings.ReplaceAll(text, "\r\n", "\n"))
}

func isTerminal(stream any) bool {
	file, isFile := stream.(*os.File)
	return isFile && isatty.IsTerminal(file.Fd())
}
