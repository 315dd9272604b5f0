package store

import (
	"errors"
	"testing"
	"time"

	"github.com/coil-arena/coil/internal/server/secret"
)

func TestABanHidesAGuestsScoresUntilItIsLifted(t *testing.T) {
	onBoth(t, func(t *testing.T, s *Store) {
		ctx := t.Context()
		save(t, s, scored("a", "ann", 5, noon), scored("b", "mal", 9, noon))
		ban := Ban{Guest: secret.Fingerprint("mal"), Name: awkwardName, Since: noon}
		ban.ID = must(s.AddBan(ctx, ban))
		check(t, "banned again", must(s.AddBan(ctx, ban)), ban.ID)
		check(t, "error", s.SetChat(ctx, false), nil)
		check(t, "rules", must(s.HouseRules(ctx)), HouseRules{Bans: []Ban{ban}})
		check(t, "scores", standings(must(s.HighScores(ctx, "small", "", noon)).AllTime), "ann:5:a ")

		check(t, "lifted, twice", []bool{must(s.LiftBan(ctx, ban.ID)), must(s.LiftBan(ctx, ban.ID))}, []bool{true, false})
		check(t, "scores", standings(must(s.HighScores(ctx, "small", "", noon)).AllTime), "mal:9:b ann:5:a ")
	})
}

func TestAParkedRoomIsTakenOnceAndWaitsForADay(t *testing.T) {
	onBoth(t, func(t *testing.T, s *Store) {
		ctx := t.Context()
		check(t, "error", s.ParkRooms(ctx, map[string][]byte{"A": []byte("a"), "B": []byte("b")}, noon), nil)
		check(t, "taken", string(must(s.TakeRoom(ctx, "A", noon.Add(parkingLimit)))), "a")
		check(t, "taken again", string(must(s.TakeRoom(ctx, "A", noon))), "")

		late := noon.Add(parkingLimit + time.Second)
		check(t, "too late", string(must(s.TakeRoom(ctx, "B", late))), "")
		check(t, "error", s.ParkRooms(ctx, nil, late), nil)
		check(t, "forgotten", string(must(s.TakeRoom(ctx, "B", noon))), "")
	})
}

func TestAGameCanBeDeleted(t *testing.T) {
	onBoth(t, func(t *testing.T, s *Store) {
		save(t, s, sample("a", Round, noon, "ann"), sample("b", Round, noon, "ann"))
		check(t, "error", s.Delete(t.Context(), "a"), nil)
		check(t, "again", errors.Is(s.Delete(t.Context(), "a"), ErrNotFound), true)
		check(t, "Ann's", ids(s.GamesOf(t.Context(), "ann", 0, 9)), "b")
	})
}
