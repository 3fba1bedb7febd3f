package sessions

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"

	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"

	"lookhere/schema"
)

// explain puts a fault of the disk or the file into words that say what to do. Other errors pass unchanged.
func explain(err error) error {
	fault, ok := errors.AsType[*sqlite.Error](err)
	if !ok {
		return err
	}
	const primaryCode = 0xff
	switch code := fault.Code(); {
	// A quota and a limit on file size arrive as a failed write.
	case code == codes.SQLITE_FULL, code == codes.SQLITE_IOERR_WRITE, code == codes.SQLITE_IOERR_SHMSIZE:
		return schema.Errorf(schema.NoSpace, "the disk of Lookhere's data folder is full or takes no more, so this was not stored; "+
			"what was stored before is safe. Free some space and try again (%v)", fault)
	case code&primaryCode == codes.SQLITE_READONLY, code&primaryCode == codes.SQLITE_CANTOPEN:
		return fmt.Errorf("the database cannot be written; %s (%s)", ReadOnlyAdvice, fault.Error())
	case code&primaryCode == codes.SQLITE_CORRUPT, code == codes.SQLITE_NOTADB:
		return errDamaged(fault.Error())
	}
	return err
}

// ReadOnlyAdvice ends the error for a data folder that cannot be written.
const ReadOnlyAdvice = "the data folder is read-only or another user's. Make it writable, or choose another with --data"

func errDamaged(finding string) error {
	return fmt.Errorf("the database is damaged, and was left as it is. Stop Lookhere, then restore lookhere.db from a backup, "+
		"or save what can be read as docs/storage.md describes (%.200s)", strings.Join(strings.Fields(finding), " "))
}

// Check runs SQLite's own tests of the file. It holds up no write.
func (s *Store) Check(ctx context.Context) error {
	// A connection that has searched before would judge the index by what it remembers of it.
	fresh, err := connect(s.path, url.Values{}, "query_only(ON)")
	if err != nil {
		return err
	}
	defer fresh.Close()
	return check(ctx, fresh)
}

func check(ctx context.Context, db querier) error {
	findings, err := queryAll(ctx, db, scanString, `
		SELECT integrity_check FROM pragma_integrity_check WHERE integrity_check <> 'ok'
		UNION ALL SELECT 'a row of ' || "table" || ' has lost its row in ' || parent FROM pragma_foreign_key_check LIMIT 1`)
	if len(findings) > 0 {
		return errDamaged(findings[0])
	}
	return err
}
