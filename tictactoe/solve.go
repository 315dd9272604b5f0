package tictactoe

import "sync"

// Result is what a move leads to, for its player, if both then play perfectly.
type Result string

// The three results.
const (
	Wins  Result = "win"
	Draws Result = "draw"
	Loses Result = "loss"
)

// Forecast is the end that one move leads to.
type Forecast struct {
	Move   Move
	Result Result
	// In counts both players' moves until the game ends, this one included. The
	// winner hurries, and the loser holds out.
	In int
}

// Analyze returns a forecast for each free cell in order, or none if the game is over.
func (b Board) Analyze() []Forecast {
	if b.Status() != Playing {
		return nil
	}
	var forecasts []Forecast
	free := b.free()
	for cell := range free.each {
		f := Forecast{Move: Move{cell: cell, isO: b.oToMove}, Result: Draws, In: free.count()}
		switch score := -int(solutions().of(b.after(cell)).score); {
		case score > 0:
			f.Result, f.In = Wins, free.count()+1-score
		case score < 0:
			f.Result, f.In = Loses, free.count()+1+score
		}
		forecasts = append(forecasts, f)
	}
	return forecasts
}

// solution is a position's worth to the player whose turn it is.
type solution struct {
	// score is 0 for a draw. For a win it is 1 + the cells left free at the end, so
	// a quicker win scores more, and for a loss it is minus that.
	score  int8
	solved bool
	best   cells
}

// table is indexed by the board as nine digits in base 3. It tells mover from
// waiter and not x from o, so it serves whichever of them began.
type table [3 * 3 * 3 * 3 * 3 * 3 * 3 * 3 * 3]solution

var solutions = sync.OnceValue(func() *table {
	t := new(table)
	t.solve(Board{})
	return t
})

func (t *table) of(b Board) *solution {
	index := 0
	for cell := range 9 {
		index = 3*index + int(b.mover>>cell&1+2*(b.waiter>>cell&1))
	}
	return &t[index]
}

// solve is negamax over every position that b can lead to.
func (t *table) solve(b Board) int8 {
	s := t.of(b)
	if s.solved {
		return s.score
	}
	s.solved = true
	if b.waiter.line() != 0 {
		s.score = -int8(1 + b.free().count())
		return s.score
	}
	for cell := range b.free().each {
		switch score := -t.solve(b.after(cell)); {
		case s.best == 0 || score > s.score:
			s.score, s.best = score, 1<<cell
		case score == s.score:
			s.best |= 1 << cell
		}
	}
	return s.score
}
