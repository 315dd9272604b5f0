-- +goose Up
-- These let no address take every place. Both are '' for the host, and for the league's own.

-- The address that queued a game. It goes when the game ends.
ALTER TABLE fixtures ADD COLUMN guest TEXT NOT NULL DEFAULT '';
CREATE INDEX fixtures_of_guests ON fixtures (guest) WHERE guest <> '';

-- A hash of the address that entered a bot.
ALTER TABLE bots ADD COLUMN guest TEXT NOT NULL DEFAULT '';
