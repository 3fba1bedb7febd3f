package cli

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"lookhere/schema"
)

const clientsPath = "/internal/remote/clients"

func remoteCommand() *cobra.Command {
	named := func(verb, short string, run func(*cobra.Command, client, credential) error) *cobra.Command {
		return &cobra.Command{Use: verb + " NAME", Short: short, Args: cobra.ExactArgs(1), RunE: withAPI(func(cmd *cobra.Command, api client, args []string) error {
			own, err := credentialOf(cmd, args[0])
			if err != nil {
				return err
			}
			return run(cmd, api, own)
		})}
	}
	add := withJSONFlag(named("add", "Make a token for an agent on another machine", addClient))
	add.Flags().StringArray("project", nil, "a project whose sessions it may read (repeatable; default: none)")
	rotate := withJSONFlag(named("rotate", "Replace a client's token", rotateClient))
	for _, cmd := range []*cobra.Command{add, rotate} {
		cmd.Flags().Int("days", 90, "how long the token works, from 1 to 365")
	}
	return group("remote", "Let agents on other machines in, through your own tunnel",
		add, rotate, named("revoke", "End a client's access", revokeClient),
		withJSONFlag(&cobra.Command{Use: "clients", Short: "List the clients", Args: cobra.NoArgs, RunE: withAPI(listClients)}),
		withJSONFlag(&cobra.Command{Use: "status", Short: "Say whether the remote port is open", Args: cobra.NoArgs, RunE: withAPI(remoteStatus)}),
		configCommand(), checkCommand(),
	)
}

// credential is a client's name, and the file that holds its token.
type credential struct{ name, file string }

var clientName = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]{0,63}$`)

func credentialOf(cmd *cobra.Command, typed string) (credential, error) {
	name := strings.ToLower(strings.TrimSpace(typed))
	if !clientName.MatchString(name) {
		return credential{}, fmt.Errorf("the name %.80q must be up to 64 letters, digits, - and _, beginning with a letter or digit", typed)
	}
	options, err := readOptions(cmd)
	return credential{name, options.data.path("remote/" + name + ".token")}, err
}

func (c credential) token() (string, error) {
	content, err := os.ReadFile(c.file)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("there is no token at %s; make one with lookhere remote add or rotate", c.file)
	}
	return strings.TrimSpace(string(content)), err
}

func addClient(cmd *cobra.Command, api client, own credential) error {
	names, err := cmd.Flags().GetStringArray("project")
	if err != nil {
		return err
	}
	var ids []string
	for _, name := range names {
		project, err := api.findProject(cmd.Context(), name)
		if err != nil {
			return err
		}
		ids = append(ids, project.ID)
	}
	return issueToken(cmd, api, http.MethodPost, own, ids)
}

func rotateClient(cmd *cobra.Command, api client, own credential) error {
	return issueToken(cmd, api, http.MethodPut, own, nil)
}

// issueToken puts the file in place only once the server has the hash, so a refusal leaves the old token whole.
func issueToken(cmd *cobra.Command, api client, method string, own credential, projectIDs []string) error {
	days, _ := cmd.Flags().GetInt("days")
	if days < 1 || days > 365 {
		return fmt.Errorf("--days %d must be from 1 to 365", days)
	}
	token, draft := "lookhere_"+rand.Text()+rand.Text(), own.file+"."+rand.Text()
	defer os.Remove(draft)
	if err := errors.Join(os.MkdirAll(filepath.Dir(draft), 0o700), os.WriteFile(draft, []byte(token+"\n"), 0o600)); err != nil {
		return err
	}
	expires := time.Now().AddDate(0, 0, days).UTC().Truncate(time.Second)
	issued := schema.RemoteClient{Name: own.name, ProjectIDs: projectIDs, ExpiresAt: expires, TokenHash: schema.HashToken(token)}
	if err := api.call(cmd.Context(), method, clientsPath, issued, nil); err != nil {
		return err
	}
	if err := os.Rename(draft, own.file); err != nil {
		return err
	}
	return report(cmd, map[string]any{"name": own.name, "token_file": own.file, "expires_at": expires}, func(out io.Writer) {
		fmt.Fprintf(out, "The token of %s is in %s. It works until %s.\n", own.name, own.file, localTime(expires))
		fmt.Fprintf(out, "Next: lookhere remote config %s --url https://YOUR-TUNNEL\n", own.name)
	})
}

func revokeClient(cmd *cobra.Command, api client, own credential) error {
	if err := api.call(cmd.Context(), http.MethodDelete, clientsPath+"/"+own.name, nil, nil); err != nil {
		return err
	}
	fmt.Fprintf(cmd.OutOrStdout(), "Revoked %s.\n", own.name)
	return os.RemoveAll(own.file)
}

func listClients(cmd *cobra.Command, api client, _ []string) error {
	var clients []schema.RemoteClient
	projects, err := api.projects(cmd.Context())
	if err = cmp.Or(err, api.call(cmd.Context(), http.MethodGet, clientsPath, nil, &clients)); err != nil {
		return err
	}
	return report(cmd, clients, func(out io.Writer) {
		if len(clients) == 0 {
			row(out, "No clients yet. Add one: lookhere remote add NAME --project P")
			return
		}
		row(out, "NAME", "EXPIRES", "PROJECTS")
		for _, c := range clients {
			var names []string
			for _, project := range projects {
				if slices.Contains(c.ProjectIDs, project.ID) {
					names = append(names, project.Name)
				}
			}
			expires := localTime(c.ExpiresAt)
			if time.Now().After(c.ExpiresAt) {
				expires += " (expired)"
			}
			row(out, c.Name, expires, cmp.Or(strings.Join(names, ", "), "none"))
		}
	})
}

func remoteStatus(cmd *cobra.Command, api client, _ []string) error {
	var status schema.RemoteStatus
	if err := api.call(cmd.Context(), http.MethodGet, "/internal/remote", nil, &status); err != nil {
		return err
	}
	return report(cmd, status, func(out io.Writer) {
		if !status.On {
			row(out, "The remote port is off. Open it with: lookhere serve --remote-port 5446")
			return
		}
		row(out, "Remote port:", address(status.Port))
		row(out, "Public URL:", cmp.Or(status.PublicURL, "none, so the panel offers no links; set it with --public-url"))
	})
}
