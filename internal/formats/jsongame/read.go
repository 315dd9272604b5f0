// Package jsongame reads the JSON of Battlesnake's tools and bots, as people really save it, and
// writes the official CLI's log.
package jsongame

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"regexp"
	"slices"

	"github.com/coil-arena/coil/internal/formats/gamefile"
	"github.com/coil-arena/coil/internal/formats/jsonscan"
	"github.com/coil-arena/coil/internal/formats/jsonsize"
	"github.com/coil-arena/coil/match"
	"github.com/coil-arena/coil/record"
)

// document is any JSON object that a file may hold. Its fields say which it is.
type document struct {
	looseRequest
	// Those who collect test cases each have their own words for the request, and for its moves.
	State, Payload, Data                          *looseRequest
	Expected, Expect, AcceptedMoves, AllowedMoves json.RawMessage
	AllowedMoves2                                 json.RawMessage `json:"allowed_moves"`

	Ruleset    *jsonscan.Skipped `json:"ruleset"` // a log's first line
	IsDraw     *bool             `json:"isDraw"`  // and its last
	WinnerID   word              `json:"winnerId"`
	WinnerName word              `json:"winnerName"`

	Frames     []json.RawMessage // an engine export
	LastFrame  json.RawMessage
	LastFrame2 json.RawMessage   `json:"last_frame"`
	Snakes     *jsonscan.Skipped // a frame on its own
}

const retired = " API, which is retired: its y grows downward, so it would be misread"

var (
	err2018  = errors.New("this is a request of the 2018" + retired)
	err2019  = errors.New("this is a request of the 2019" + retired)
	mark2018 = regexp.MustCompile(`"object"\s*:\s*"(list|world)"`)
)

var errNoPosition = &jsonscan.LineError{Line: 1, Err: errors.New(`there is no position in it: no JSON object has a "board" or "frames"`)}

// reader puts a file's JSON objects together into a game.
type reader struct {
	gamefile.File
	hints   gamefile.Hints
	stopped func() error    // that of a context
	seats   map[string]int  // by snake ID
	wanted  json.RawMessage // a test case's list of moves
	isLog   bool            // it began as the CLI's logs do
	strayed *looseSnake     // the first request's "you", if the board does not list it

	assumed   bool // the file names no ruleset
	sorted    bool // its lines were put in order, so a turn that does not follow is after a gap
	missing   int  // turns, in all gaps
	otherGame bool // the latest request was not of the chosen game
}

func newReader(ctx context.Context, hints gamefile.Hints) *reader {
	return &reader{File: gamefile.File{You: record.Nobody}, hints: hints, stopped: ctx.Err}
}

// Read reads a game or a position, and puts its turns in order if need be.
func Read(ctx context.Context, text []byte, hints gamefile.Hints) (*gamefile.File, error) {
	text = fromPython(text)
	read := func(hints gamefile.Hints) (*reader, error) {
		r := newReader(ctx, hints)
		err := r.readAll(jsonscan.Objects(text))
		if errors.Is(err, errOutOfOrder) {
			r = newReader(ctx, hints)
			err = r.readAll(r.inOrder(jsonscan.Objects(text)))
		}
		return r, err
	}
	r, err := read(hints)
	switch {
	case err != nil && r.Record == nil && nodeMark.Match(text[:min(len(text), 1<<20)]):
		return nil, errNode
	case err != nil:
		return nil, err
	case !r.assumed:
		r.noteWrongRules()
		return &r.File, nil
	}
	fitting, note := r.assumeRules()
	if fitting != r.Ruleset.Name {
		hints.Ruleset = fitting
		r, err = read(hints)
	}
	r.Note("%s", note)
	return &r.File, cmp.Or(ctx.Err(), err)
}

func (r *reader) readAll(values iter.Seq2[jsonscan.Value, error]) error {
	for v, err := range values {
		if at, ok := errors.AsType[*jsonscan.LineError](err); ok && errors.Is(at.Err, jsonscan.ErrCut) && r.Record != nil {
			r.Note("the file is cut short in line %d; turns up to %d were read", at.Line, r.Last().Turn)
			r.isLog = false
			break
		}
		if err == nil {
			err = v.Locate(r.read(v))
		}
		if err = cmp.Or(r.stopped(), err); err != nil {
			return err
		}
	}
	switch {
	case r.Record != nil:
		return r.finish()
	case r.otherGame:
		return fmt.Errorf("it has no game %.60q", r.hints.Game)
	}
	return errNoPosition
}

// request returns the document itself, unless that has one inside.
func (d *document) request() *looseRequest {
	for _, inner := range []*looseRequest{d.Payload, d.Data} {
		if inner != nil && inner.Board != nil {
			return inner
		}
	}
	return cmp.Or(d.State, &d.looseRequest)
}

func (r *reader) read(v jsonscan.Value) error {
	var doc document
	err := r.hints.Decode(v.Raw, &doc)
	if _, tooLong := errors.AsType[*jsonsize.Error](err); tooLong {
		return err
	}
	for _, moves := range []json.RawMessage{doc.Expected, doc.Expect, doc.AcceptedMoves, doc.AllowedMoves, doc.AllowedMoves2} {
		if moves != nil {
			r.wanted = moves
		}
	}
	request := doc.request()
	if len(doc.LastFrame) < len(doc.LastFrame2) {
		doc.LastFrame = doc.LastFrame2
	}
	if len(doc.Frames) == 0 && len(doc.LastFrame) > len("null") {
		doc.Frames = append(doc.Frames, doc.LastFrame)
	}
	if len(doc.Frames) > 0 && doc.Game == nil {
		if g := arenaGame(v.Raw); g != nil {
			return r.readExport(g, doc.Frames, false)
		}
	}
	switch {
	case (err != nil || request.Board == nil) && mark2018.Match(v.Raw):
		return err2018
	case err != nil && (request.Game != nil || request.Board != nil || request.You != nil || keyOfOurs.Match(v.Raw)):
		return err
	case request.Board != nil:
		return r.readRequest(request)
	case len(doc.Frames) > 0:
		return r.readExport(doc.Game, doc.Frames, false)
	case doc.Snakes != nil:
		return r.readExport(doc.Game, []json.RawMessage{v.Raw}, true)
	case request.You != nil, request.Game != nil && request.Turn.set:
		return errors.New(`the request has no "board"`)
	case doc.Ruleset != nil:
		r.isLog = true
	case doc.IsDraw != nil && r.Record != nil && !r.otherGame:
		r.readResult(&doc)
	}
	return nil // anything else is some other line of a bot's log
}

var keyOfOurs = regexp.MustCompile(`(?i)"(board|frames)"\s*:`)

func (r *reader) readResult(doc *document) {
	winner, known := r.seats[string(doc.WinnerID)]
	if !known {
		winner = slices.IndexFunc(r.Players, func(p record.Player) bool { return p.Name == string(doc.WinnerName) })
	}
	r.Result = &record.Result{Winner: winner, Draw: *doc.IsDraw}
}

func (r *reader) finish() error {
	last := r.Last()
	switch {
	case last.Turn == r.First().Turn && r.strayed != nil:
		return r.seatStrayed()
	case r.Result != nil:
	case last.Turn > r.First().Turn && r.Ruleset.Over(last.Board):
		r.judge()
	case r.isLog:
		r.Note("the file is cut short after turn %d: it has no result", last.Turn)
	}
	return nil
}

// judge gives a result to a game that is over, and whose file states none.
func (r *reader) judge() {
	result, _ := match.Judge(r.Ruleset, r.Last(), match.SurvivorsDraw)
	r.Result = &result
}
