package jsongame

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/coil-arena/coil/internal/formats/gamefile"
	"github.com/coil-arena/coil/internal/formats/jsonscan"
)

// readExport reads the engine's frames. g is nil for a download that has only those.
func (r *reader) readExport(g *looseGame, frames []json.RawMessage, bare bool) error {
	g = cmp.Or(g, &looseGame{})
	if r.Record != nil && string(g.ID) != r.ID {
		return errors.New("a second game starts here; give each game a file of its own")
	}
	for i, raw := range frames {
		var frame looseBoard
		err := r.hints.Decode(raw, &frame)
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			err = fmt.Errorf("%s cannot be %s", cmp.Or(wrong.Field, "it"), jsonscan.DescribeJSON(wrong.Value))
		}
		if err = cmp.Or(r.stopped(), err); err == nil {
			err = r.size(&frame, g, bare)
		}
		if err == nil {
			err = r.readTurn(g, frame.Turn.or(0), &frame, nil)
		}
		if errors.Is(err, errOutOfOrder) && !bare {
			err = errors.New(err.Error()) // only lines are put in order
		}
		if err != nil && len(frames) > 1 {
			return jsonscan.Near(string(raw), fmt.Errorf("frame %d: %w", i, err))
		}
		if err != nil {
			return err
		}
	}
	if last := r.Last(); g.Status == "complete" && r.Ruleset.Over(last.Board) {
		r.judge()
	}
	return nil
}

// arenaGame reads the facts of the official arena's export, which has them beside its frames.
// It returns nil for any other.
func arenaGame(raw []byte) *looseGame {
	var details struct {
		ID, Status, Board word
		GameType          word `json:"game_type"`
	}
	if json.Unmarshal(raw, &details) != nil || details.Board+details.GameType == "" {
		return nil
	}
	g := &looseGame{ID: details.ID, RulesetName: word(strings.ReplaceAll(strings.ToLower(string(details.GameType)), " ", "_"))}
	if g.RulesetName == "snail_mode" {
		g.RulesetName, g.Map = "standard", "snail_mode"
	}
	if details.Status == "finished" {
		g.Status = "complete"
	}
	if _, err := fmt.Sscanf(string(details.Board), "%dx%d", &g.Width.value, &g.Height.value); err == nil {
		g.Width.set, g.Height.set = true, true
	}
	return g
}

// size gives a frame the board's size, which only its game states.
func (r *reader) size(frame *looseBoard, g *looseGame, bare bool) error {
	set := func(width, height int) {
		frame.Width, frame.Height = number{int32(width), true}, number{int32(height), true}
	}
	switch side := openingSide(frame); {
	case frame.Width.set:
		return errors.New(`this is a board without its request: it belongs under "board", beside "you"`)
	case g.Width.set || g.Height.set:
		frame.Width, frame.Height = g.Width, g.Height
	case r.Record != nil:
		set(r.Last().Board.Width, r.Last().Board.Height)
	case r.hints.Width != 0 || r.hints.Height != 0:
		set(cmp.Or(r.hints.Width, r.hints.Height), cmp.Or(r.hints.Height, r.hints.Width))
	case side != 0 && !bare:
		set(side, side)
		r.Note("the file has no Game; its first frame is the standard opening of the %d×%d board", side, side)
	default:
		return &gamefile.NeedsHint{Hint: "width", Cause: "these are the engine's frames without their Game, so the board's size is unknown", Remedy: "; coil move, view and play take it as --width and --height"}
	}
	return nil
}

// openingSide returns the side of the one board whose standard opening this frame
// is, with food in the centre and every snake on a start, or else 0.
func openingSide(frame *looseBoard) (found int) {
	for side := 7; side <= 25 && frame.Turn.or(-1) == 0; side += 2 {
		mid := number{int32(side / 2), true}
		lines := []int{1, side / 2, side - 2}
		offStart := func(s looseSnake) bool {
			return len(s.Body) == 0 || !slices.Contains(lines, s.Body[0].X.or(0)) || !slices.Contains(lines, s.Body[0].Y.or(0))
		}
		if !slices.Contains(frame.Food, loosePoint{mid, mid}) || slices.ContainsFunc(frame.Snakes, offStart) {
			continue
		}
		if found != 0 {
			return 0
		}
		found = side
	}
	return found
}
