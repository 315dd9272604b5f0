package league

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/base64"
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
}

func (c Caller) chore(ctx context.Context, work func(context.Context) error) error {
	if c.Chore == nil {
		return work(ctx)
	}
	return c.Chore(ctx, work)
}

// share returns how many of the league's places an address may have: some for each person, and never more than half.
func (c Caller) share(forEach, places int) int { return min(forEach*c.People, places/2) }

func (c Caller) mustBeHost() error {
	if c.Host {
		return nil
	}
	return refuse(Forbidden, `only the host may do that; open the host's link that "coil serve" printed, or send its token`)
}

func (c Caller) owns(b *botRow) bool { return c.Host || matchesHash(c.Token, b.tokenHash) }

// mustOwn also refuses a bot that is gone.
func (c Caller) mustOwn(b *botRow) error {
	switch {
	case b.Status == botRemoved:
		return refuse(NotFound, "%s has been removed", b.Name)
	case !c.owns(b):
		return refuse(Forbidden, "only the owner of %s or the host may do that; use the bot's secret link", b.Name)
	}
	return nil
}

// hashOf keeps secrets out of the database, and so out of its backups.
func hashOf(secret string) string {
	hash := sha256.Sum256([]byte(secret))
	return base64.RawURLEncoding.EncodeToString(hash[:])
}

func matchesHash(secret, hash string) bool {
	return subtle.ConstantTimeCompare([]byte(hashOf(secret)), []byte(hash)) == 1
}
