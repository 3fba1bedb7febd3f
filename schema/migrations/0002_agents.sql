-- +goose Up
ALTER TABLE messages ADD COLUMN author TEXT NOT NULL DEFAULT '';
ALTER TABLE messages ADD COLUMN parts TEXT NOT NULL DEFAULT 'null';

-- What a session's agent knows: its own name for the conversation, and the last message that it was handed.
CREATE TABLE agent_threads (
  session_seq    INTEGER PRIMARY KEY REFERENCES sessions (seq) ON DELETE CASCADE,
  agent          TEXT NOT NULL,
  folder         TEXT NOT NULL,
  acp_session_id TEXT NOT NULL,
  handed_id      TEXT NOT NULL
) STRICT;

-- Sites that a wildcard matched, for which the user let the project's agent run.
CREATE TABLE confirmed_origins (
  project_id TEXT NOT NULL REFERENCES projects (id) ON DELETE CASCADE,
  origin     TEXT NOT NULL,
  PRIMARY KEY (project_id, origin)
) STRICT;

-- The reply that a running turn is writing. A row that outlives the server names an interrupted turn.
CREATE TABLE open_replies (
  message_id TEXT PRIMARY KEY REFERENCES messages (id) ON DELETE CASCADE
) STRICT;
