-- +goose Up
-- Whether others than the host may run code.
ALTER TABLE league ADD COLUMN workshop BOOLEAN NOT NULL DEFAULT FALSE;

-- The code of a bot that Coil runs. Its address has the language.
CREATE TABLE bot_sources (
    bot    BIGINT PRIMARY KEY REFERENCES bots,
    source TEXT NOT NULL
);

-- Somebody in the workshop, with what is in their editor. guest, address and invite are hashes.
CREATE TABLE authors (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    guest    TEXT NOT NULL UNIQUE,
    address  TEXT NOT NULL,
    invite   TEXT NOT NULL,
    name     TEXT NOT NULL,
    language TEXT NOT NULL,
    passed   TEXT NOT NULL DEFAULT '[]', -- lessons' IDs, as JSON
    error    TEXT NOT NULL DEFAULT '',
    line     INTEGER NOT NULL DEFAULT 0, -- of the error
    bot      BIGINT REFERENCES bots,
    entered  INTEGER NOT NULL DEFAULT 0, -- the version that the bot plays
    seen_ms  BIGINT NOT NULL,
    source   TEXT NOT NULL
);

CREATE TABLE versions (
    author   BIGINT NOT NULL REFERENCES authors ON DELETE CASCADE,
    number   BIGINT NOT NULL,
    language TEXT NOT NULL,
    saved_ms BIGINT NOT NULL,
    source   TEXT NOT NULL,
    PRIMARY KEY (author, number)
);
