package gamefile

import (
	"cmp"
	"encoding/json"
	"errors"
	"regexp"
	"slices"

	"github.com/coil-arena/coil/internal/record"
)

// document is any JSON object that a file may hold. Its fields say which it is.
type document struct {
	looseRequest
	State         *looseRequest   `json:"state"` // a test case
	Expected      json.RawMessage `json:"expected"`
	AcceptedMoves json.RawMessage `json:"acceptedMoves"`

	Ruleset    *skipped `json:"ruleset"` // a log's first line
	IsDraw     *bool    `json:"isDraw"`  // and its last
	WinnerID   word     `json:"winnerId"`
	WinnerName word     `json:"winnerName"`

	Frames     []json.RawMessage // an engine export
	LastFrame  json.RawMessage
	LastFrame2 json.RawMessage `json:"last_frame"`
	Snakes     *skipped        // a frame on its own
}

const retired = " API, which is retired: its y grows downward, so it would be misread"

var (
	err2018  = errors.New("this is a request of the 2018" + retired)
	err2019  = errors.New("this is a request of the 2019" + retired)
	mark2018 = regexp.MustCompile(`"object"\s*:\s*"(list|world)"`)
)

var errNoPosition = &lineError{1, errors.New(`there is no position in it: no JSON object has a "board" or "frames"`)}

// reader puts a file's JSON objects together into a game.
type reader struct {
	File
	hints   Hints
	seats   map[string]int  // by snake ID
	wanted  json.RawMessage // a test case's list of moves
	isLog   bool            // it began as the CLI's logs do
	strayed *looseSnake     // the first request's "you", if the board does not list it
}

func readJSON(text []byte, hints Hints) (*File, error) {
	r := reader{File: File{You: record.Nobody}, hints: hints}
	for v, err := range objects(text) {
		if at, ok := errors.AsType[*lineError](err); ok && errors.Is(at.err, errCut) && r.Record != nil {
			r.note("the file is cut short in line %d; turns up to %d were read", at.line, r.Last().Turn)
			r.isLog = false
			break
		}
		if err == nil {
			err = v.locate(r.read(v))
		}
		if err != nil {
			return nil, err
		}
	}
	if r.Record == nil {
		return nil, errNoPosition
	}
	r.finish()
	return &r.File, nil
}

func (r *reader) read(v value) error {
	var doc document
	err := decode(v.raw, &doc)
	if _, tooLong := errors.AsType[limitError](err); tooLong {
		return err
	}
	for _, moves := range []json.RawMessage{doc.Expected, doc.AcceptedMoves} {
		if moves != nil {
			r.wanted = moves
		}
	}
	request := cmp.Or(doc.State, &doc.looseRequest)
	if len(doc.LastFrame) < len(doc.LastFrame2) {
		doc.LastFrame = doc.LastFrame2
	}
	if len(doc.Frames) == 0 && len(doc.LastFrame) > len("null") {
		doc.Frames = append(doc.Frames, doc.LastFrame)
	}
	switch {
	case (err != nil || request.Board == nil) && mark2018.Match(v.raw):
		return err2018
	case err != nil && (request.Game != nil || request.Board != nil || request.You != nil || keyOfOurs.Match(v.raw)):
		return err
	case request.Board != nil:
		return r.readRequest(request)
	case len(doc.Frames) > 0:
		return r.readExport(doc.Game, doc.Frames, false)
	case doc.Snakes != nil:
		return r.readExport(doc.Game, []json.RawMessage{v.raw}, true)
	case request.You != nil, request.Game != nil && request.Turn.set:
		return errors.New(`the request has no "board"`)
	case doc.Ruleset != nil:
		r.isLog = true
	case doc.IsDraw != nil && r.Record != nil:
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

func (r *reader) finish() {
	last := r.Last()
	switch {
	case last.Turn == r.First().Turn && r.strayed != nil:
		r.seatStrayed()
	case r.Result != nil:
	case last.Turn > r.First().Turn && r.Ruleset.Over(last.Board):
		r.Result = new(last.Result())
	case r.isLog:
		r.note("the file is cut short after turn %d: it has no result", last.Turn)
	}
}
