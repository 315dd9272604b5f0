package model

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/base64"
	"time"
)

// Caller is whoever asks for something.
type Caller struct {
	Host bool
	// Token may be the secret of a bot's owner.
	Token string
	// Address is where a guest is, and People how many may share it. Both are zero for one who has no limits.
	Address string
	People  int
	// Chore, if not nil, runs costly work at the caller's expense.
	Chore func(context.Context, func(context.Context) error) error
	// Guest is their cookie, if they sent one.
	Guest string
	// Charge, if not nil, counts the time of their programs, and refuses once that is used up.
	Charge func(used time.Duration) error
}

// Pay calls Charge, if there is one.
func (c Caller) Pay(used time.Duration) error {
	if c.Charge == nil {
		return nil
	}
	return c.Charge(used)
}

// Spend runs work through Chore, if there is one.
func (c Caller) Spend(ctx context.Context, work func(context.Context) error) error {
	if c.Chore == nil {
		return work(ctx)
	}
	return c.Chore(ctx, work)
}

// Share returns how many of the league's places an address may have: some for each person, and never more than half.
func (c Caller) Share(forEach, places int) int { return min(forEach*c.People, places/2) }

// MustBeHost refuses anyone else.
func (c Caller) MustBeHost() error {
	if c.Host {
		return nil
	}
	return Refuse(Forbidden, `only the host may do that; open the host's link that "coil serve" printed, or send its token`)
}

// HashOf keeps secrets out of the database, and so out of its backups.
func HashOf(secret string) string {
	hash := sha256.Sum256([]byte(secret))
	return base64.RawURLEncoding.EncodeToString(hash[:])
}

// MatchesHash takes the same time however near a guess is.
func MatchesHash(secret, hash string) bool {
	return subtle.ConstantTimeCompare([]byte(HashOf(secret)), []byte(hash)) == 1
}
