-- +goose Up
-- Lists read only this narrow table. seq is the order of storing.
CREATE TABLE games (
    seq      INTEGER PRIMARY KEY AUTOINCREMENT,
    id       TEXT NOT NULL UNIQUE,
    ended_ms BIGINT NOT NULL,
    listed   BOOLEAN NOT NULL,
    bytes    BIGINT NOT NULL, -- of everything that is stored for the game, less its review
    summary  TEXT NOT NULL
);
CREATE INDEX games_listed ON games (seq) WHERE listed;
CREATE INDEX games_by_age ON games (ended_ms);

CREATE TABLE records (
    game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    data BLOB NOT NULL
);

CREATE TABLE reviews (
    game    INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    version INTEGER NOT NULL,
    data    BLOB NOT NULL
);

-- guest is a hash of the cookie, here and below.
CREATE TABLE guest_games (
    guest TEXT NOT NULL,
    game  BIGINT NOT NULL REFERENCES games ON DELETE CASCADE,
    PRIMARY KEY (guest, game)
);
CREATE INDEX guest_games_by_game ON guest_games (game);

-- A guest's best in a period, which is a day or 'all'. It outlives its game.
CREATE TABLE scores (
    settings TEXT NOT NULL,
    period   TEXT NOT NULL,
    guest    TEXT NOT NULL,
    name     TEXT NOT NULL,
    points   INTEGER NOT NULL,
    game_id  TEXT NOT NULL,
    ended_ms BIGINT NOT NULL,
    PRIMARY KEY (settings, period, guest)
);
CREATE INDEX scores_ranked ON scores (settings, period, points DESC, ended_ms);
CREATE INDEX scores_by_period ON scores (period);

CREATE TABLE score_settings (
    settings TEXT PRIMARY KEY,
    games    BIGINT NOT NULL
);
CREATE INDEX score_settings_by_use ON score_settings (games DESC, settings);
