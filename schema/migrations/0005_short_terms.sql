-- +goose Up
-- Two line ends after each text make every character the start of a trigram.
-- A search for one or two characters then looks its trigrams up in search_trigrams.
CREATE TABLE old_search AS SELECT rowid AS seq, title, body FROM search;
DROP TABLE search;
CREATE VIRTUAL TABLE search USING fts5 (title, body, tokenize = 'trigram remove_diacritics 1');
INSERT INTO search (search, rank) VALUES ('secure-delete', 1);
INSERT INTO search (rowid, title, body) SELECT seq, title || char(10, 10), body || char(10) FROM old_search;
DROP TABLE old_search;
CREATE VIRTUAL TABLE search_trigrams USING fts5vocab (search, instance);
