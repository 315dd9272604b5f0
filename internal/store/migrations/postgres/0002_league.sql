-- +goose Up
-- It has one row, once a league has started here.
CREATE TABLE league (
    id       INTEGER PRIMARY KEY CHECK (id = 1),
    entry    TEXT NOT NULL,
    invite   TEXT NOT NULL, -- a hash
    networks TEXT NOT NULL  -- with spaces between
);

-- A removed bot keeps its row, so that its rivals' ratings can be rebuilt.
CREATE TABLE bots (
    id         BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name       TEXT NOT NULL,
    name_key   TEXT UNIQUE,   -- NULL once it is removed
    address    TEXT NOT NULL, -- empty once it is removed
    by_host    BOOLEAN NOT NULL,
    token      TEXT NOT NULL, -- a hash
    yardstick  BOOLEAN NOT NULL,
    max_games  INTEGER NOT NULL,
    color      TEXT NOT NULL,
    trial      TEXT NOT NULL,
    entered_ms BIGINT NOT NULL,
    paused     BOOLEAN NOT NULL DEFAULT FALSE,
    failures   INTEGER NOT NULL DEFAULT 0, -- failed games in a row
    reason     TEXT NOT NULL DEFAULT '',   -- empty unless it is paused for failing
    retry_ms   BIGINT NOT NULL DEFAULT 0,
    last_fault TEXT NOT NULL DEFAULT ''
);

CREATE TABLE ladders (
    id             BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name           TEXT NOT NULL,
    rules          TEXT NOT NULL,
    seats          INTEGER NOT NULL,
    games_per_hour INTEGER NOT NULL,
    paused         BOOLEAN NOT NULL,
    due_us         BIGINT NOT NULL DEFAULT 0 -- when the next game may be queued
);

CREATE TABLE ratings (
    ladder      BIGINT NOT NULL REFERENCES ladders ON DELETE CASCADE,
    bot         BIGINT NOT NULL REFERENCES bots,
    playing     BOOLEAN NOT NULL,
    mu          DOUBLE PRECISION NOT NULL,
    sigma       DOUBLE PRECISION NOT NULL,
    games       BIGINT NOT NULL DEFAULT 0,
    wins        BIGINT NOT NULL DEFAULT 0,
    draws       BIGINT NOT NULL DEFAULT 0,
    last_result BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (ladder, bot)
);

CREATE TABLE tournaments (
    id          BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name        TEXT NOT NULL,
    terms       TEXT NOT NULL,
    deadline_ms BIGINT NOT NULL,
    status      TEXT NOT NULL
);

CREATE TABLE entrants (
    tournament BIGINT NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    bot        BIGINT NOT NULL REFERENCES bots,
    seed       INTEGER NOT NULL DEFAULT 0, -- from 1, once the draw is made
    PRIMARY KEY (tournament, bot)
);

-- A game that is queued, is running or has failed. The row goes when the game is stored.
CREATE TABLE fixtures (
    id           TEXT PRIMARY KEY,
    status       TEXT NOT NULL,
    attempt      INTEGER NOT NULL,
    job          BIGINT NOT NULL,           -- River's, for this attempt
    expires_ms   BIGINT NOT NULL DEFAULT 0, -- a running game's lease, or when a failed one is forgotten
    watched      BOOLEAN NOT NULL DEFAULT FALSE,
    ladder       BIGINT REFERENCES ladders ON DELETE CASCADE,
    tournament   BIGINT REFERENCES tournaments ON DELETE CASCADE,
    match_number INTEGER NOT NULL,
    bots         TEXT,                      -- IDs; NULL unless it counts against their caps
    plan         TEXT NOT NULL,
    failure      TEXT NOT NULL DEFAULT ''
);
CREATE INDEX fixtures_by_status ON fixtures (status);
CREATE INDEX fixtures_by_job ON fixtures (job);
CREATE INDEX fixtures_watched ON fixtures (job) WHERE watched;
CREATE INDEX fixtures_of_bots ON fixtures (ladder) WHERE bots IS NOT NULL;

-- The record so far of a running game that somebody is watching.
CREATE TABLE fixture_lines (
    fixture TEXT NOT NULL REFERENCES fixtures ON DELETE CASCADE,
    attempt INTEGER NOT NULL,
    part    INTEGER NOT NULL,
    data    BYTEA NOT NULL,
    PRIMARY KEY (fixture, attempt, part)
);

-- How each game of a ladder or tournament ended. seq is the order of rating. It outlives the record.
CREATE TABLE results (
    seq          BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    game         TEXT UNIQUE, -- NULL for a walkover
    ladder       BIGINT REFERENCES ladders ON DELETE CASCADE,
    tournament   BIGINT REFERENCES tournaments ON DELETE CASCADE,
    match_number INTEGER NOT NULL,
    turns        INTEGER NOT NULL,
    ended_ms     BIGINT NOT NULL
);
CREATE INDEX results_of_ladders ON results (ladder, seq) WHERE ladder IS NOT NULL;
CREATE INDEX results_of_tournaments ON results (tournament, seq) WHERE tournament IS NOT NULL;

CREATE TABLE placings (
    result    BIGINT NOT NULL REFERENCES results ON DELETE CASCADE,
    seat      INTEGER NOT NULL,
    bot       BIGINT NOT NULL REFERENCES bots,
    place     INTEGER NOT NULL,
    cause     TEXT NOT NULL,
    timeouts  INTEGER NOT NULL,
    faults    INTEGER NOT NULL,
    latencies TEXT NOT NULL,             -- how many moves took each number of milliseconds
    ladder    BIGINT NOT NULL,           -- 0 in a tournament, as are the rest
    nth       BIGINT NOT NULL,           -- of the bot's games on the ladder
    mu        DOUBLE PRECISION NOT NULL, -- after the game
    sigma     DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (result, seat)
);
CREATE INDEX placings_of_bots ON placings (bot, result, ladder, nth, place);
