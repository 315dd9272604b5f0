package gameapi

import (
	"cmp"
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"net/http"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/coil-arena/coil/internal/formats/animation"
	"github.com/coil-arena/coil/internal/formats/coilfile"
	"github.com/coil-arena/coil/internal/formats/gamefile"
	"github.com/coil-arena/coil/internal/formats/jsongame"
	"github.com/coil-arena/coil/internal/server/api"
	"github.com/coil-arena/coil/internal/server/guard"
	"github.com/coil-arena/coil/record"
)

const jsonLines = "application/x-ndjson"

func (s *API) routeExports(routes *api.Router) {
	huma.Register(routes, api.Answering(api.Operation("followGame", "GET /games/{id}/record",
		"Read a game in Coil's format, turn by turn while it runs", http.StatusNotFound, http.StatusConflict), jsonLines), s.followGame)
	huma.Register(routes, api.Answering(api.Operation("exportGame", "GET /games/{id}/export",
		"Download a game", http.StatusBadRequest, http.StatusNotFound), jsonLines, "image/gif", "image/png", "application/gzip"), s.exportGame)
}

func (s *API) followGame(ctx context.Context, in *api.GameInput) (*huma.StreamResponse, error) {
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
		for frame := range game.Feed.Follow(ctx) {
			if !out.part(func() error { lines.Add(frame); return nil }) {
				return
			}
			if now, complete := game.Feed.Now(); !complete && frame.Turn == now.Last().Turn {
				_ = http.NewResponseController(w).Flush() // a watcher who has gone ends ctx
			}
		}
		if out.part(func() error { return lines.End(game.file().Result) }) {
			game.Delivered.Store(true)
		}
	}}, nil
}

type exportInput struct {
	api.GameInput
	Format string `query:"format" enum:"jsonl,gif,png,coil" default:"jsonl" doc:"The official CLI's JSON lines, an animation, a picture from just before the end, or Coil's own record"`
	From   int    `query:"from" minimum:"-1" default:"-1" doc:"A GIF's first turn"`
	To     int    `query:"to" minimum:"-1" default:"-1" doc:"A GIF's last turn"`
}

func (s *API) exportGame(ctx context.Context, in *exportInput) (*huma.StreamResponse, error) {
	// A canvas or a compressor takes a megabyte or two, whatever its game.
	release, err := guard.CallerOf(ctx).Hold(guard.Downloads, 1)
	if err != nil {
		return nil, api.LimitProblem(err)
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
	case "png":
		contentType, write = "image/png", func(out *stream) {
			out.part(func() error { return animation.WriteStill(out, file.Record) })
		}
	case "gif":
		var span animation.Span
		span, err = animation.Span{From: in.From, To: in.To}.Within(file.Record)
		contentType, write = "image/gif", func(out *stream) { streamGIF(out, file.Record, span) }
	}
	if err != nil {
		return nil, huma.Error400BadRequest(err.Error())
	}
	return api.Download(fmt.Sprintf("game-%.8s.%s", in.ID, in.Format), contentType, func(w io.Writer) {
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
