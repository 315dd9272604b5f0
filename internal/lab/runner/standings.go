package runner

import (
	"cmp"
	"slices"
	"time"

	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/internal/lab/stats"
	"github.com/coil-arena/coil/internal/players/fault"
	"github.com/coil-arena/coil/record"
	"github.com/coil-arena/coil/snake"
)

// Standings add up a series. Their size does not depend on the number of games.
type Standings struct {
	Games, Turns, Draws int
	// Limited games were drawn at the turn limit. In Tainted ones, a bot that did
	// not win had a timeout, and in Faulty ones some other fault.
	Limited, Tainted, Faulty int
	Bots                     []BotStanding
	// Pairs are the first bot's, in a series of two.
	Pairs stats.Pairs
	// Paired compares the first two bots in a field, and is otherwise nil.
	Paired     *stats.Paired
	firstShare float64 // of the pair that is being played
	// FirstLoss is the first game that the first bot lost, if it has lost one.
	FirstLoss *Fixture

	// group has, for two bots, the first's points against the second in the group of
	// games that is being played: 2 for outlasting it, 1 for going out together.
	group [][]int
}

// BotStanding is one bot's part of the standings.
type BotStanding struct {
	Score           // against whoever was on the board
	Versus  []Score // by bot: how often it outlasted that one
	Places  []int   // how often it came first, second and so on
	Deaths  map[snake.Cause]int
	Faults  fault.Counts
	Latency stats.Latencies
	// Mute counts the games in which it gave no valid move at all.
	Mute, muteInARow int
}

// Score counts games, and keeps the whole groups of them as a sample.
type Score struct {
	Wins, Draws, Losses int
	stats.Sample
}

// Games returns how many games were counted.
func (s Score) Games() int { return s.Wins + s.Draws + s.Losses }

func (s *Score) count(points int) { *[]*int{&s.Losses, &s.Draws, &s.Wins}[points]++ }

// NewStandings returns the standings before the first game.
func NewStandings(bots int) *Standings {
	s := &Standings{Bots: make([]BotStanding, bots), group: make([][]int, bots)}
	for i := range s.Bots {
		s.Bots[i] = BotStanding{Versus: make([]Score, bots), Deaths: map[snake.Cause]int{}, Faults: fault.Counts{}}
		s.group[i] = make([]int, bots)
	}
	return s
}

// Add counts the next game.
func (s *Standings) Add(o Outcome) {
	s.Games, s.Turns = s.Games+1, s.Turns+o.Turns
	if o.Winner == record.Nobody {
		s.Draws++
	}
	if o.Limit && o.Winner == record.Nobody {
		s.Limited++
	}
	if s.FirstLoss == nil && o.Lost(0) {
		s.FirstLoss = new(o.Fixture)
	}
	tainted, faulty := 0, 0
	for seat, fared := range o.Seats {
		if s.addSeat(&o, seat); seat != o.Winner {
			timeouts := fared.Faults[battlesnake.Timeout]
			tainted, faulty = tainted+timeouts, faulty+fared.Faults.Total()-timeouts
		}
	}
	s.Tainted, s.Faulty = s.Tainted+min(tainted, 1), s.Faulty+min(faulty, 1)
	switch {
	case s.Paired == nil && s.Games%len(o.Seats) == 0:
		s.closeGroup(o.Bots)
	case s.Paired != nil && s.Games%2 == 1:
		s.firstShare = o.share(slices.Index(o.Bots, 0))
	case s.Paired != nil:
		s.Paired.Add(s.firstShare, o.share(slices.Index(o.Bots, 1)))
	}
}

func (s *Standings) addSeat(o *Outcome, seat int) {
	me, fared := o.Bots[seat], o.Seats[seat]
	b, worst := &s.Bots[me], 2
	for other, rival := range o.Bots {
		if other != seat {
			points := 1 + cmp.Compare(o.standing(seat), o.standing(other))
			b.Versus[rival].count(points)
			s.group[me][rival] += points
			worst = min(worst, points)
		}
	}
	if b.count(worst); b.Places == nil {
		b.Places = make([]int, len(o.Seats))
	}
	b.Places[o.place(seat)-1]++
	if fared.Cause != "" {
		b.Deaths[fared.Cause]++
	}
	if faults := fared.Faults.Total(); faults > 0 && faults == len(fared.Micros) {
		b.Mute, b.muteInARow = b.Mute+1, b.muteInARow+1
	} else {
		b.muteInARow = 0
	}
	for kind, n := range fared.Faults {
		b.Faults[kind] += n
	}
	for _, micros := range fared.Micros {
		b.Latency.Add(time.Duration(micros) * time.Microsecond)
	}
}

func (s *Standings) closeGroup(table []int) {
	if len(s.Bots) == 2 {
		s.Pairs[s.group[0][1]]++
	}
	most := float64(2 * len(table))
	for _, me := range table {
		total := 0
		for _, rival := range table {
			if rival != me {
				s.Bots[me].Versus[rival].Add(float64(s.group[me][rival]) / most)
				total, s.group[me][rival] = total+s.group[me][rival], 0
			}
		}
		s.Bots[me].Add(float64(total) / (most * float64(len(table)-1)))
	}
}
