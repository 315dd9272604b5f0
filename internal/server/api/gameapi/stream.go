package gameapi

import (
	"bytes"
	"context"
	"io"
	"iter"
	"net/http"
	"time"

	"github.com/coil-arena/coil/internal/server/guard"
	"github.com/coil-arena/coil/record"
)

// streamTimeout is how long a guest may take over a finished game, which stays in memory meanwhile.
const streamTimeout = 5 * time.Minute

// stream sends an answer a part at a time, at its caller's expense. Each part is made in the
// buffer and sent afterwards, so that a slow reader holds no place. After an error it sends nothing more.
type stream struct {
	bytes.Buffer
	ctx   context.Context
	meter guard.Meter
	to    io.Writer
	err   error
}

// newStream takes the context of a request.
func newStream(ctx context.Context, to io.Writer, game *ShownGame) *stream {
	caller := guard.CallerOf(ctx)
	if _, finished := game.Feed.Now(); finished && caller.Limited() {
		request := ctx
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(request, streamTimeout)
		context.AfterFunc(request, cancel)
	}
	return &stream{ctx: ctx, meter: guard.Meter{Caller: caller}, to: to}
}

// part sends what write adds to the buffer, and reports whether all is well.
func (s *stream) part(write func() error) bool {
	if s.err == nil {
		s.err = s.meter.Part(s.ctx, func() (int, error) {
			err := write()
			return s.Len(), err
		})
	}
	if s.err == nil {
		_, s.err = s.WriteTo(s.to)
	}
	return s.err == nil
}

// frames sends a part for each frame.
func (s *stream) frames(frames iter.Seq[record.Frame], write func(record.Frame) error) {
	for frame := range frames {
		if !s.part(func() error { return write(frame) }) {
			return
		}
	}
}

// close drops the connection after an error, so that half an answer does not pass for a whole one.
func (s *stream) close() {
	if s.err != nil {
		panic(http.ErrAbortHandler)
	}
}
