package room

import "github.com/coil-arena/coil/internal/live"

const (
	// expertCost is in other bots. It thinks for the whole of each tick.
	expertCost  = 10
	usualTickMs = 130
)

// payForBots charges somebody in the room for as long as a round's bots play, and pauses a
// round that they cannot afford. A few people could otherwise keep every processor busy.
func (r *Room) payForBots() {
	switch payer := r.firstConnected(); {
	case r.phase.name != countdown && r.phase.name != playing || payer == nil:
		r.stopPaying()
	case r.paidFor != r.round:
		r.stopPaying()
		refund, err := payer.Policy.HoldBots(r.round.cost())
		if err != nil {
			r.pause()
			r.session.Broadcast(live.EncodeError("start", err))
			return
		}
		r.paidFor, r.refund = r.round, refund
	}
}

func (r *Room) stopPaying() {
	if r.paidFor != nil {
		r.refund()
		r.paidFor, r.refund = nil, nil
	}
}

func (rd *round) cost() (cost int) {
	for _, s := range rd.seats {
		switch s.player.botKind {
		case "":
		case "expert", "expert:full":
			cost += expertCost
		default:
			cost++
		}
	}
	return max(cost, cost*usualTickMs/rd.settings.TickMs)
}
