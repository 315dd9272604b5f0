-- +goose Up
-- A ban has the hash of a guest's cookie, or a range of addresses, or both. What it lacks is ''.
CREATE TABLE bans (
    id        BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    guest     TEXT NOT NULL,
    addresses TEXT NOT NULL,
    name      TEXT NOT NULL,
    since_ms  BIGINT NOT NULL,
    UNIQUE (guest, addresses)
);

CREATE TABLE house_rules (
    id   INTEGER PRIMARY KEY CHECK (id = 1),
    chat BOOLEAN NOT NULL
);
INSERT INTO house_rules (id, chat) VALUES (1, TRUE);

-- Rooms that were open when their server stopped. code is a hash, and state is JSON.
CREATE TABLE parked_rooms (
    code      TEXT PRIMARY KEY,
    parked_ms BIGINT NOT NULL,
    state     TEXT NOT NULL
);
