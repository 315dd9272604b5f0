package room

import (
	"errors"
	"slices"
	"strconv"

	"github.com/coil-arena/coil/internal/live"
	"github.com/coil-arena/coil/internal/live/stage"
	"github.com/coil-arena/coil/internal/players/humanlike"
	"github.com/coil-arena/coil/match"
)

// scripted is the kind of a stage's rival that plays by a skill.
const scripted = "scripted"

var errStageRivals = errors.New("a stage has its own rivals")

func (s Settings) stage() stage.Stage { return stage.All[s.Stage-1] }

// setStage gives a stage its own board and pace.
func (s *Settings) setStage(number *int) error {
	if err := set(&s.Stage, number, "stage", 1, len(stage.All), false); err != nil || number == nil {
		return err
	}
	st := s.stage()
	setup, err := match.NamedSetup("classic", st.Map)
	usual := settingsOf(setup)
	usual.Stage, usual.WaitForKey, usual.Wins = s.Stage, s.WaitForKey, 1
	usual.Size, usual.TickMs, usual.Wrap, usual.RoundSeconds = st.Size, st.TickMs, st.Wrap, st.Seconds
	*s = usual
	return err
}

// seatStage puts the rivals of the chosen stage in the place of any others, between rounds.
func (r *Room) seatStage() {
	if r.mode != Stage {
		return
	}
	r.session.Players = slices.DeleteFunc(r.session.Players, func(p *player) bool { return p.bot != nil })
	for _, rival := range r.settings.stage().Rivals {
		p := &player{Member: live.Member{Name: rival.Name, Color: rival.Color}, bot: humanlike.Seated(rival.Name, rival.Skill), botKind: scripted}
		if b, err := r.gate.Parse(rival.Bot, false); err == nil {
			p.bot, p.botKind = b.Seated(), rival.Bot
		}
		if r.checkSeatFree() == nil {
			r.add(p)
		}
	}
}

// stars returns those that a stage's winner has earned, or nil in any other round.
func (rd *round) stars(winner int) []bool {
	if rd == nil || rd.settings.Stage == 0 {
		return nil
	}
	p := rd.playerOf(strconv.Itoa(winner))
	stars := rd.settings.stage().Stars(rd.game, strconv.Itoa(winner), p != nil && p.bot == nil)
	return stars[:]
}
