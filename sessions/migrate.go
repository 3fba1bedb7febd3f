package sessions

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net/url"
	"os"

	"github.com/pressly/goose/v3"

	"lookhere/schema"
)

func migrations(db *sql.DB) (provider *goose.Provider, newest int64, err error) {
	files, err := fs.Sub(schema.Migrations, "migrations")
	if err != nil {
		return nil, 0, err
	}
	if provider, err = goose.NewProvider(goose.DialectSQLite3, db, files); err != nil {
		return nil, 0, err
	}
	sources := provider.ListSources()
	return provider, sources[len(sources)-1].Version, nil
}

// migrate keeps a copy of an older database from before its first migration
// until the result is verified. After a crash, the next start carries on.
func migrate(ctx context.Context, db *sql.DB, path string, stored int64) error {
	provider, newest, err := migrations(db)
	if err != nil {
		return err
	}
	backup := path + ".backup"
	if stored > 0 && stored < newest {
		slog.Info("upgrading the database; a large one takes a while", "from", stored, "to", newest)
		if err := backUp(ctx, db, backup, stored); err != nil {
			return fmt.Errorf("no backup could be made, so the database was not upgraded: %w", explain(err))
		}
	}
	_, err = provider.Up(ctx)
	if _, missing := os.Stat(backup); missing != nil {
		return err
	}
	if err == nil {
		err = verify(ctx, db, backup)
	}
	if err != nil {
		return fmt.Errorf("the upgrade failed. The database as it was before is in %s: %w", backup, explain(err))
	}
	return os.Remove(backup)
}

func backUp(ctx context.Context, db *sql.DB, backup string, stored int64) error {
	// One from before an interrupted upgrade is worth more than a copy of its half-way state.
	if earlier, err := storedFormat(ctx, backup); err == nil && earlier > 0 && earlier < stored {
		return nil
	}
	partial := backup + ".partial"
	defer os.Remove(partial)
	file, err := os.OpenFile(partial, os.O_CREATE|os.O_TRUNC|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	_, err = db.ExecContext(ctx, "VACUUM INTO ?", partial)
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(partial, backup)
}

// verify makes sure that db is sound, and holds as much as its backup.
func verify(ctx context.Context, db *sql.DB, backup string) error {
	const contents = `SELECT format('%d projects, %d sessions, %d messages, %d DOMs and %d images',
		(SELECT count(*) FROM projects), (SELECT count(*) FROM sessions), (SELECT count(*) FROM messages),
		(SELECT count(*) FROM doms), (SELECT count(*) FROM images))`
	old, err := connect(backup, url.Values{"mode": {"ro"}})
	if err != nil {
		return err
	}
	defer old.Close()
	var before, after string
	if err := errors.Join(queryRow(ctx, old, contents)(&before), queryRow(ctx, db, contents)(&after)); err != nil {
		return err
	}
	if before != after {
		return fmt.Errorf("it held %s, and now holds %s", before, after)
	}
	return check(ctx, db)
}

// storedFormat is 0 for a new database, and an error for one that a newer version wrote.
// It looks through a read-only connection, since even the pragmas of an ordinary one can write to the file.
func storedFormat(ctx context.Context, path string) (stored int64, err error) {
	db, err := connect(path, url.Values{"mode": {"ro"}})
	if err != nil {
		return 0, err
	}
	defer db.Close()
	var versioned bool
	err = queryRow(ctx, db, "SELECT count(*) FROM sqlite_schema WHERE name = 'goose_db_version'")(&versioned)
	if err != nil || !versioned {
		return 0, err
	}
	if err := queryRow(ctx, db, "SELECT coalesce(max(version_id), 0) FROM goose_db_version")(&stored); err != nil {
		return 0, err
	}
	_, newest, err := migrations(db)
	if err == nil && stored > newest {
		err = fmt.Errorf("a newer version of Lookhere wrote this database (format %d; this version reads up to %d). "+
			"Nothing was changed. Upgrade Lookhere, or choose another folder with --data", stored, newest)
	}
	return stored, err
}
