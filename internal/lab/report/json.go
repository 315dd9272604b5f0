package report

import (
	"encoding/json"
	"io"

	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/internal/lab/runner"
	"github.com/coil-arena/coil/internal/lab/stats"
	"github.com/coil-arena/coil/internal/players/fault"
	"github.com/coil-arena/coil/snake"
)

// These types are the JSON of docs/authors/measuring.md. A number that does not exist is null.

type jsonReport struct {
	Games             int          `json:"games"`
	Turns             int          `json:"turns"`
	Draws             int          `json:"draws"`
	Seed              int64        `json:"seed"`
	Finished          bool         `json:"finished"`
	AtTurnLimit       int          `json:"at_turn_limit"`
	DecidedByTimeouts int          `json:"timeouts_may_have_decided"`
	DecidedByFaults   int          `json:"other_faults_may_have_decided"`
	Bots              []jsonBot    `json:"bots"`
	Pairs             *stats.Pairs `json:"pairs,omitempty"`
	Field             *jsonField   `json:"field,omitempty"`
	SPRT              *jsonSPRT    `json:"sprt,omitempty"`
	Replay            string       `json:"replay,omitempty"`
	Verdict           string       `json:"verdict"`
}

type jsonScore struct {
	Name   string   `json:"name"`
	Wins   int      `json:"wins"`
	Draws  int      `json:"draws"`
	Losses int      `json:"losses"`
	Elo    *float64 `json:"elo"`
	Margin *float64 `json:"elo_margin"`
	LOS    *float64 `json:"los"`
}

type jsonBot struct {
	jsonScore
	Timeouts int                 `json:"timeouts"`
	Faults   fault.Counts        `json:"faults"`
	Deaths   map[snake.Cause]int `json:"deaths"`
	Latency  map[string]float64  `json:"latency_ms"`
	Places   []int               `json:"places,omitempty"`
	Versus   []jsonScore         `json:"versus,omitempty"`
}

type jsonSPRT struct {
	Elo0   float64 `json:"elo0"`
	Elo1   float64 `json:"elo1"`
	LLR    float64 `json:"llr"`
	Result string  `json:"result"`
}

// WriteJSON writes the report as one object.
func (r *Report) WriteJSON(w io.Writer) error {
	s := r.Standings
	out := jsonReport{
		Games: s.Games, Turns: s.Turns, Draws: s.Draws, Seed: r.Seed, Finished: r.Finished(s),
		AtTurnLimit: s.Limited, DecidedByTimeouts: s.Tainted, DecidedByFaults: s.Faulty, Replay: r.Replay, Verdict: r.Verdict(),
	}
	for i, b := range s.Bots {
		entry := jsonBot{
			jsonScore: scoreOf(r.Bots[i].Name, b.Score), Timeouts: b.Faults[battlesnake.Timeout], Faults: b.Faults, Deaths: b.Deaths,
			Latency: map[string]float64{
				"median": inMillis(b.Latency.Quantile(0.5)), "p99": inMillis(b.Latency.Quantile(0.99)), "max": inMillis(b.Latency.Max()),
			},
		}
		if s.Paired != nil {
			entry.Places = b.Places
		}
		for rival, versus := range b.Versus {
			if len(s.Bots) > 2 && versus.Games() > 0 && rival != i {
				entry.Versus = append(entry.Versus, scoreOf(r.Bots[rival].Name, versus))
			}
		}
		out.Bots = append(out.Bots, entry)
	}
	if len(s.Bots) == 2 {
		out.Pairs = &s.Pairs
	}
	if s.Paired != nil {
		lead, margin, ok := s.Paired.Elo()
		out.Field = &jsonField{s.Paired.Pairs(), orNull(lead, ok), orNull(margin, ok)}
	}
	if t := r.SPRT; t != nil {
		out.SPRT = &jsonSPRT{t.Elo0, t.Elo1, r.LLR(s), r.SPRTResult()}
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(out)
}

func scoreOf(name string, s runner.Score) jsonScore {
	return jsonScore{name, s.Wins, s.Draws, s.Losses, orNull(s.Elo()), orNull(s.Margin()), orNull(s.LOS())}
}

func orNull(value float64, exists bool) *float64 {
	if !exists {
		return nil
	}
	return &value
}
