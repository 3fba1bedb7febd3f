-- +goose Up
-- Times are Unix milliseconds. `seq` orders rows; `id` is the public name.

CREATE TABLE projects (
  id              TEXT PRIMARY KEY,
  name            TEXT NOT NULL,
  url_patterns    TEXT NOT NULL,
  folder          TEXT NOT NULL,
  agent           TEXT NOT NULL,
  notes           TEXT NOT NULL,
  idempotency_key TEXT UNIQUE
) STRICT;

-- page_url and the columns after it repeat what the messages say, so that a
-- list reads this table alone.
CREATE TABLE sessions (
  seq             INTEGER PRIMARY KEY AUTOINCREMENT,
  id              TEXT NOT NULL UNIQUE,
  title           TEXT NOT NULL,
  status          TEXT NOT NULL,
  project_id      TEXT REFERENCES projects (id) ON DELETE SET NULL,
  metadata        TEXT NOT NULL,
  created_at      INTEGER NOT NULL,
  updated_at      INTEGER NOT NULL,
  idempotency_key TEXT UNIQUE,
  page_url        TEXT NOT NULL DEFAULT '',
  message_count   INTEGER NOT NULL DEFAULT 0,
  error_count     INTEGER NOT NULL DEFAULT 0,
  fault           TEXT NOT NULL DEFAULT '',
  cover_image_id  TEXT
) STRICT;
CREATE INDEX sessions_by_project ON sessions (project_id, seq);
CREATE INDEX sessions_by_status ON sessions (status, seq);

CREATE TABLE messages (
  seq             INTEGER PRIMARY KEY AUTOINCREMENT,
  id              TEXT NOT NULL UNIQUE,
  session_seq     INTEGER NOT NULL REFERENCES sessions (seq) ON DELETE CASCADE,
  role            TEXT NOT NULL,
  created_at      INTEGER NOT NULL,
  idempotency_key TEXT,
  content         TEXT NOT NULL,
  bundle          TEXT,
  UNIQUE (session_seq, idempotency_key)
) STRICT;

-- Apart from its bundle, because most readers do not want these megabytes.
CREATE TABLE doms (
  message_seq INTEGER PRIMARY KEY REFERENCES messages (seq) ON DELETE CASCADE,
  text        TEXT NOT NULL,
  html        TEXT NOT NULL
) STRICT;

CREATE TABLE images (
  seq         INTEGER PRIMARY KEY,
  id          TEXT NOT NULL UNIQUE,
  message_seq INTEGER NOT NULL REFERENCES messages (seq) ON DELETE CASCADE,
  name        TEXT NOT NULL,
  media_type  TEXT NOT NULL,
  width       INTEGER NOT NULL,
  height      INTEGER NOT NULL,
  data        BLOB NOT NULL
) STRICT;
CREATE INDEX images_by_message ON images (message_seq);

-- A row with NULL data is still to be made. An image that does not decode has no row.
CREATE TABLE thumbnails (
  image_id TEXT PRIMARY KEY REFERENCES images (id) ON DELETE CASCADE,
  data     BLOB
) STRICT;
CREATE INDEX thumbnails_to_make ON thumbnails (image_id) WHERE data IS NULL;

-- One row a session, with rowid = sessions.seq. Trigrams find parts of
-- identifiers and URLs, and words of scripts that use no spaces.
CREATE VIRTUAL TABLE search USING fts5 (title, body, tokenize = 'trigram remove_diacritics 1');
INSERT INTO search (search, rank) VALUES ('secure-delete', 1);
