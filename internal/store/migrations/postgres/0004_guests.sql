-- +goose Up
-- The address that queued a game, so that none takes every place. It is '' for the host, and goes when the game ends.
ALTER TABLE fixtures ADD COLUMN guest TEXT NOT NULL DEFAULT '';
CREATE INDEX fixtures_of_guests ON fixtures (guest) WHERE guest <> '';

-- A hash of the address that entered a bot.
ALTER TABLE bots ADD COLUMN guest TEXT NOT NULL DEFAULT '';

-- The snake that a guest played, if they did.
ALTER TABLE guest_games ADD COLUMN seat INTEGER;
