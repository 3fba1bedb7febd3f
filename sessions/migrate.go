package sessions

import (
	"context"
	"database/sql"
	"fmt"
	"io/fs"
	"net/url"

	"github.com/pressly/goose/v3"

	"lookhere/schema"
)

func migrations(db *sql.DB) (*goose.Provider, error) {
	files, err := fs.Sub(schema.Migrations, "migrations")
	if err != nil {
		return nil, err
	}
	return goose.NewProvider(goose.DialectSQLite3, db, files)
}

func migrate(ctx context.Context, db *sql.DB) error {
	provider, err := migrations(db)
	if err != nil {
		return err
	}
	if _, err := provider.Up(ctx); err != nil {
		return fmt.Errorf("migrate: %w", err)
	}
	return nil
}

// refuseNewer looks through a read-only connection, since even the pragmas of
// an ordinary one can write to the file.
func refuseNewer(ctx context.Context, path string) error {
	db, err := connect(path, url.Values{"mode": {"ro"}})
	if err != nil {
		return err
	}
	defer db.Close()
	var versioned bool
	err = db.QueryRowContext(ctx, "SELECT count(*) FROM sqlite_schema WHERE name = 'goose_db_version'").Scan(&versioned)
	if err != nil || !versioned {
		return err
	}
	var stored int64
	if err := db.QueryRowContext(ctx, "SELECT coalesce(max(version_id), 0) FROM goose_db_version").Scan(&stored); err != nil {
		return err
	}
	provider, err := migrations(db)
	if err != nil {
		return err
	}
	sources := provider.ListSources()
	if known := sources[len(sources)-1].Version; stored > known {
		return fmt.Errorf("a newer version of Lookhere wrote this database (format %d; this version reads up to %d). "+
			"Nothing was changed. Upgrade Lookhere, or choose another folder with --data", stored, known)
	}
	return nil
}
