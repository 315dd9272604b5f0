package server

import (
	"cmp"
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"mime"
	"net/http"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/coil-arena/coil/internal/formats/animation"
	"github.com/coil-arena/coil/internal/formats/coilfile"
	"github.com/coil-arena/coil/internal/formats/gamefile"
	"github.com/coil-arena/coil/internal/formats/jsongame"
	"github.com/coil-arena/coil/internal/server/guard"
	"github.com/coil-arena/coil/record"
)

const jsonLines = "application/x-ndjson"

func (s *Server) routeExports(api huma.API) {
	huma.Register(api, answering(operation("followGame", "GET /games/{id}/record",
		"Read a game in Coil's format, turn by turn while it runs", http.StatusNotFound, http.StatusConflict), jsonLines), s.followGame)
	huma.Register(api, answering(operation("exportGame", "GET /games/{id}/export",
		"Download a game", http.StatusBadRequest, http.StatusNotFound), jsonLines, "image/gif", "application/gzip"), s.exportGame)
}

// answering describes the answer of a route that streams.
func answering(op huma.Operation, contentTypes ...string) huma.Operation {
	op.Responses = map[string]*huma.Response{"200": {Description: "OK", Content: map[string]*huma.MediaType{}}}
	for _, contentType := range contentTypes {
		op.Responses["200"].Content[contentType] = &huma.MediaType{}
	}
	return op
}

func (s *Server) followGame(ctx context.Context, in *GameInput) (*huma.StreamResponse, error) {
	game, problem := s.awaitGame(ctx, in.ID)
	if problem != nil {
		return nil, problem
	}
	return &huma.StreamResponse{Body: func(answer huma.Context) {
		_, w := humago.Unwrap(answer)
		w.Header().Set("Content-Type", jsonLines)
		out := newStream(ctx, w, game)
		defer out.close()
		lines := coilfile.NewEncoder(out, game.file())
		for frame := range game.feed.Follow(ctx) {
			if !out.part(func() error { lines.Add(frame); return nil }) {
				return
			}
			if now, complete := game.feed.Now(); !complete && frame.Turn == now.Last().Turn {
				_ = http.NewResponseController(w).Flush() // a watcher who has gone ends ctx
			}
		}
		if out.part(func() error { return lines.End(game.file().Result) }) {
			game.delivered.Store(true)
		}
	}}, nil
}

type exportInput struct {
	GameInput
	Format string `query:"format" enum:"jsonl,gif,coil" default:"jsonl" doc:"The official CLI's JSON lines, an animation, or Coil's own record"`
	From   int    `query:"from" minimum:"-1" default:"-1" doc:"A GIF's first turn"`
	To     int    `query:"to" minimum:"-1" default:"-1" doc:"A GIF's last turn"`
}

func (s *Server) exportGame(ctx context.Context, in *exportInput) (*huma.StreamResponse, error) {
	// A canvas or a compressor takes a megabyte or two, whatever its game.
	release, err := guard.CallerOf(ctx).Hold(guard.Downloads, 1)
	if err != nil {
		return nil, limitProblem(err)
	}
	context.AfterFunc(ctx, release)
	game, problem := s.findGame(ctx, in.ID)
	if problem != nil {
		return nil, problem
	}
	file := game.file()
	contentType, write := "application/gzip", func(out *stream) { streamRecord(out, file) }
	switch in.Format {
	case "jsonl":
		err = jsongame.FitsLog(file.Record)
		contentType, write = jsonLines, func(out *stream) { streamLog(out, file.Record) }
	case "gif":
		var span animation.Span
		span, err = animation.Span{From: in.From, To: in.To}.Within(file.Record)
		contentType, write = "image/gif", func(out *stream) { streamGIF(out, file.Record, span) }
	}
	if err != nil {
		return nil, huma.Error400BadRequest(err.Error())
	}
	return download(fmt.Sprintf("game-%.8s.%s", in.ID, in.Format), contentType, func(w io.Writer) {
		out := newStream(ctx, w, game)
		defer out.close()
		write(out)
	}), nil
}

func streamRecord(out *stream, file *gamefile.File) {
	packer := gzip.NewWriter(out)
	var lines *coilfile.Encoder
	out.part(func() error { lines = coilfile.NewEncoder(packer, file); return nil })
	out.frames(file.From(0), func(f record.Frame) error { lines.Add(f); return nil })
	out.part(func() error { return cmp.Or(lines.End(file.Result), packer.Close()) })
}

func streamLog(out *stream, game *record.Record) {
	var log *jsongame.Log
	out.part(func() (err error) { log, err = jsongame.NewLog(out, &game.Header); return err })
	out.frames(game.From(0), log.Add)
	if game.Result != nil {
		out.part(func() error { return log.Finish(game.Last(), *game.Result) })
	}
}

func streamGIF(out *stream, game *record.Record, span animation.Span) {
	var film *animation.Encoder
	out.part(func() (err error) { film, err = animation.NewEncoder(out, game, span); return err })
	out.frames(game.Between(span.From, span.To), film.Add)
}

func download(name, contentType string, write func(io.Writer)) *huma.StreamResponse {
	return &huma.StreamResponse{Body: func(answer huma.Context) {
		answer.SetHeader("Content-Type", contentType)
		answer.SetHeader("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
		write(answer.BodyWriter())
	}}
}

func downloadBytes(name, contentType string, content []byte) *huma.StreamResponse {
	return download(name, contentType, func(w io.Writer) { _, _ = w.Write(content) }) // a client that has gone cannot be told
}
