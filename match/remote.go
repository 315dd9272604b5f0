package match

import (
	"context"
	"errors"
	"net/url"
	"strings"
	"time"

	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/internal/overload"
	"github.com/coil-arena/coil/internal/players/outbound"
	"github.com/coil-arena/coil/record"
	"github.com/coil-arena/coil/snake"
)

const (
	// shortageLimit is longer than Linux keeps a closed connection's port.
	shortageLimit, shortagePause = 70 * time.Second, 100 * time.Millisecond
	// farewellLimit bounds the wait for /end when the game was interrupted.
	farewellLimit = time.Second
)

// Remote returns a player for a bot behind a URL. It is named after its host and path.
func Remote(client *battlesnake.Client) Player {
	// Other bots see the name, so it leaves out the query, which may be a secret.
	address, _ := url.Parse(client.URL()) // the client has parsed it before
	name := address.Host + strings.TrimSuffix(address.Path, "/")
	return &remote{client, Profile{Player: record.Player{Name: name}, Address: client.URL()}}
}

type remote struct {
	client  *battlesnake.Client
	profile Profile
}

func (r *remote) Profile() Profile { return r.profile }

func (r *remote) Greet(ctx context.Context) (battlesnake.Info, error) { return r.client.Info(ctx) }

// Start ignores the answer, as the API does.
func (r *remote) Start(ctx context.Context, t Turn) {
	_ = outlastShortage(ctx, func() error { return r.client.Start(ctx, t.Header.Request(t.Frame, t.Seat)) })
}

func (r *remote) Move(ctx context.Context, t Turn) (snake.Move, record.Seat) {
	var answer battlesnake.Answer
	var about record.Seat
	err := outlastShortage(ctx, func() (err error) {
		began := time.Now()
		answer, err = r.client.Move(ctx, t.Header.Request(t.Frame, t.Seat))
		about = record.Seat{Latency: min(time.Since(began), t.Header.Timeout), Shout: answer.Shout}
		return err
	})
	about.Fault, _ = errors.AsType[*battlesnake.Fault](err)
	move, _ := battlesnake.ParseMove(answer.Move)
	return move, about
}

func (r *remote) End(ctx context.Context, t Turn) {
	if ctx.Err() != nil {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(context.WithoutCancel(ctx), farewellLimit)
		defer cancel()
	}
	_ = outlastShortage(ctx, func() error { return r.client.End(ctx, t.Header.Request(t.Frame, t.Seat)) })
}

// outlastShortage tries again while this computer cannot connect. The bot has then been sent nothing.
func outlastShortage(ctx context.Context, try func() error) error {
	err := try()
	for waited := time.Duration(0); outbound.IsShortage(err) && waited < shortageLimit && overload.Sleep(ctx, shortagePause); waited += shortagePause {
		err = try()
	}
	return err
}
