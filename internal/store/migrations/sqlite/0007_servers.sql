-- +goose Up
-- The servers that share the database. A row is a lease on all that refers to it. Others reach the
-- server at its address with its secret, and status is JSON. Only Postgres has any rows.
CREATE TABLE servers (
    id         TEXT PRIMARY KEY,
    address    TEXT NOT NULL,
    secret     TEXT NOT NULL,
    status     TEXT NOT NULL,
    expires_ms BIGINT NOT NULL
);

-- On Postgres an open room has a row too, with the state that it would be parked in, or '' before it has one.
ALTER TABLE parked_rooms ADD COLUMN server TEXT REFERENCES servers ON DELETE SET NULL;
CREATE INDEX rooms_of_servers ON parked_rooms (server);

CREATE TABLE arenas (
    number INTEGER PRIMARY KEY,
    server TEXT NOT NULL REFERENCES servers ON DELETE CASCADE
);
