-- +goose Up
-- project_ids is a JSON array. token_hash is SHA-256, in hex.
CREATE TABLE remote_clients (
  name        TEXT PRIMARY KEY,
  token_hash  TEXT NOT NULL UNIQUE,
  project_ids TEXT NOT NULL,
  expires_at  INTEGER NOT NULL
) STRICT;
