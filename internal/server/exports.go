package server

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"mime"
	"net/http"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/coil-arena/coil/internal/animation"
	"github.com/coil-arena/coil/internal/gamefile"
	"github.com/coil-arena/coil/internal/guard"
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
		lines := gamefile.NewEncoder(w, game.file())
		for frame := range game.feed.Follow(ctx) {
			lines.Add(frame)
			if now, complete := game.feed.Now(); !complete && frame.Turn == now.Last().Turn {
				_ = http.NewResponseController(w).Flush() // a watcher who has gone ends ctx
			}
		}
		if ctx.Err() == nil && lines.End(game.file().Result) == nil {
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
	game, problem := s.findGame(ctx, in.ID)
	if problem != nil {
		return nil, problem
	}
	file, name := game.file(), fmt.Sprintf("game-%.8s.%s", in.ID, in.Format)
	switch in.Format {
	case "jsonl":
		if err := gamefile.FitsLog(file.Record); err != nil {
			return nil, huma.Error400BadRequest(err.Error())
		}
		return download(name, jsonLines, func(w io.Writer) error { return gamefile.WriteLog(w, file.Record) }), nil
	case "coil":
		return downloadBytes(name, "application/gzip", gamefile.Pack(gamefile.Encode(file))), nil
	}
	span, err := animation.Span{From: in.From, To: in.To}.Within(file.Record)
	if err != nil {
		return nil, huma.Error400BadRequest(err.Error())
	}
	// It is drawn first and sent after, so that a slow reader holds no place.
	var picture bytes.Buffer
	if err := s.chore(ctx, func() error { return animation.Write(ctx, &picture, file.Record, span) }); guard.StatusOf(err) != 0 {
		return nil, limitProblem(err)
	} else if err != nil {
		return nil, err
	}
	return downloadBytes(name, "image/gif", picture.Bytes()), nil
}

func download(name, contentType string, write func(io.Writer) error) *huma.StreamResponse {
	return &huma.StreamResponse{Body: func(answer huma.Context) {
		answer.SetHeader("Content-Type", contentType)
		answer.SetHeader("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
		_ = write(answer.BodyWriter()) // a client that has gone cannot be told
	}}
}

func downloadBytes(name, contentType string, content []byte) *huma.StreamResponse {
	return download(name, contentType, func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	})
}
