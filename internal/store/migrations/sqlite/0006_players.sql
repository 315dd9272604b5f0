-- +goose Up
-- When a score's last point came, which parts a tie. Older scores, and the arena's, count as slowest.
ALTER TABLE scores ADD COLUMN ticks INTEGER NOT NULL DEFAULT 2147483647;
DROP INDEX scores_ranked;
CREATE INDEX scores_ranked ON scores (settings, period, points DESC, ticks, ended_ms);
CREATE INDEX scores_of_guests ON scores (guest, period);

-- A guest's best time to a goal, which is a score or 'full'. guest is a hash of the cookie, here and below.
CREATE TABLE times (
    guest    TEXT NOT NULL,
    settings TEXT NOT NULL,
    goal     TEXT NOT NULL,
    name     TEXT NOT NULL,
    ticks    INTEGER NOT NULL,
    game_id  TEXT NOT NULL,
    ended_ms BIGINT NOT NULL,
    PRIMARY KEY (guest, settings, goal)
);
CREATE INDEX times_ranked ON times (settings, goal, ticks, ended_ms);

-- A guest's ranked tries at a day's challenge, with the best of them.
CREATE TABLE daily (
    guest    TEXT NOT NULL,
    day      TEXT NOT NULL,
    tries    INTEGER NOT NULL,
    name     TEXT NOT NULL,
    points   INTEGER NOT NULL,
    ticks    INTEGER NOT NULL,
    medal    INTEGER NOT NULL,
    game_id  TEXT NOT NULL,
    ended_ms BIGINT NOT NULL,
    PRIMARY KEY (guest, day)
);
CREATE INDEX daily_ranked ON daily (day, points DESC, ticks, ended_ms);

CREATE TABLE feats (
    guest TEXT NOT NULL,
    feat  TEXT NOT NULL,
    PRIMARY KEY (guest, feat)
);

-- A guest's first try at a puzzle.
CREATE TABLE puzzle_results (
    guest  TEXT NOT NULL,
    puzzle TEXT NOT NULL,
    solved BOOLEAN NOT NULL,
    PRIMARY KEY (guest, puzzle)
);

CREATE TABLE profiles (
    guest         TEXT PRIMARY KEY,
    name          TEXT NOT NULL DEFAULT '',
    color         INTEGER NOT NULL DEFAULT 0,
    wear          TEXT NOT NULL DEFAULT '',
    puzzle_rating INTEGER NOT NULL DEFAULT 0 -- 0 before their first puzzle
);

-- The guest whose profile has a bot, and who may edit it without its token.
ALTER TABLE bots ADD COLUMN owner TEXT NOT NULL DEFAULT '';
CREATE INDEX bots_of_owners ON bots (owner);
