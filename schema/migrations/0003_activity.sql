-- +goose Up
-- Each call of a tool, for 7 days.
CREATE TABLE activity (
  at      INTEGER NOT NULL,
  client  TEXT NOT NULL,
  remote  INTEGER NOT NULL,
  tool    TEXT NOT NULL,
  origin  TEXT NOT NULL,
  outcome TEXT NOT NULL
) STRICT;
CREATE INDEX activity_by_time ON activity (at);
