// Package load plays on a server as a crowd, and measures what its players get. It knows
// the server only by docs/protocol.md.
package load

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"
)

const (
	arrivalsPerSecond = 1000
	progressInterval  = 2 * time.Second
	retryPause        = 2 * time.Second
	// patience bounds the wait for an answer, and for a game's first tick.
	patience = 30 * time.Second
)

// UsualInsistence outlasts a stall of the server.
const UsualInsistence = 6 * time.Second

// Plan says what crowd to send where.
type Plan struct {
	URL     string
	Players int
	// Duration is how long to measure for, from when everyone plays.
	Duration time.Duration
	// Arena sends them there, and not to rooms of 8.
	Arena bool
	// RoundSeconds, unless 0, cuts the rounds of rooms short.
	RoundSeconds int
	// Insistence is how long those who are turned away keep trying after the last player got in.
	Insistence time.Duration

	// Joining, unless nil, is told every few seconds how many are in, until all are.
	Joining func(players int)
	// Began and Ended, unless nil, are called as the measuring does.
	Began, Ended func()
	// Tap, unless nil, is shown each message to the first player of each room.
	Tap func(room int, message []byte)
}

// crowd is one run of a plan.
type crowd struct {
	Plan
	api      string
	http     *http.Client
	arrivals *rate.Limiter
	fail     context.CancelCauseFunc

	arriving, playing sync.WaitGroup
	measuring         atomic.Bool
	tally             tally
	arenas            sync.Map // of *schedule, by number and run
}

// Run returns an error if the server cannot be reached, or is not Coil. Players who are turned
// away or dropped are in the report.
func Run(ctx context.Context, plan Plan) (Report, error) {
	api, err := apiOf(plan.URL)
	if err != nil {
		return Report{}, err
	}
	// HTTP/2 cannot carry these WebSockets, and a transport that is set up by hand does without it.
	transport := &http.Transport{Proxy: http.ProxyFromEnvironment, ReadBufferSize: 512, WriteBufferSize: 512, Protocols: new(http.Protocols)}
	transport.Protocols.SetHTTP1(true)
	defer transport.CloseIdleConnections()
	c := &crowd{Plan: plan, api: api, http: &http.Client{Transport: transport}, arrivals: rate.NewLimiter(arrivalsPerSecond, 1)}
	ctx, c.fail = context.WithCancelCause(ctx)

	c.arrive(ctx)
	took := c.measure(ctx)
	err = context.Cause(ctx)
	c.fail(nil)
	c.playing.Wait()
	return c.tally.report(took), err
}

func apiOf(link string) (string, error) {
	whole := link
	if !strings.Contains(link, "://") {
		whole = "http://" + link
	}
	address, err := url.Parse(whole)
	if err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https" {
		return "", fmt.Errorf("%q is not a server's URL, such as http://127.0.0.1:8080", link)
	}
	return address.Scheme + "://" + address.Host + "/api/v1/snake", nil
}

// arrive returns once everyone has had a tick, or is out.
func (c *crowd) arrive(ctx context.Context) {
	if c.Joining != nil {
		done, progress := make(chan struct{}), time.NewTicker(progressInterval)
		defer progress.Stop()
		go func() {
			for {
				select {
				case <-progress.C:
					if in := c.tally.admitted(); in < c.Players {
						c.Joining(in)
					}
				case <-done:
					return
				}
			}
		}()
		defer func() { done <- struct{}{} }()
	}
	party := roomSize
	if c.Arena {
		party = 1
	}
	c.arrivals.SetBurst(party)
	for first := 0; first < c.Players && c.arrivals.WaitN(ctx, party) == nil; first += party {
		c.arriving.Go(func() {
			if c.Arena {
				c.enterArena(ctx, first)
			} else {
				c.fillRoom(ctx, first, min(party, c.Players-first))
			}
		})
	}
	c.arriving.Wait()
}

func (c *crowd) measure(ctx context.Context) time.Duration {
	if ctx.Err() != nil || c.tally.admitted() == 0 {
		return 0
	}
	if c.Began != nil {
		c.Began()
	}
	began := time.Now()
	c.measuring.Store(true)
	allOut := make(chan struct{})
	go func() {
		c.playing.Wait()
		close(allOut)
	}()
	select {
	case <-allOut:
	case <-time.After(c.Duration):
	case <-ctx.Done():
	}
	c.measuring.Store(false)
	took := time.Since(began)
	if c.Ended != nil {
		c.Ended()
	}
	return took
}

// errBusy is the server's polite no.
var errBusy = errors.New("the server is full")

var errLimited = errors.New("the server limits what one address may do; start it with --people-per-address at the size of the crowd")

// insist tries again while the server is full, as a browser does, until it has let nobody in for a while.
func (c *crowd) insist(ctx context.Context, try func() error) error {
	for began := time.Now(); ; {
		err := try()
		if !errors.Is(err, errBusy) || min(time.Since(began), c.tally.sinceAdmitted()) > c.Insistence {
			return err
		}
		select {
		case <-time.After(retryPause + rand.N(retryPause)):
		case <-ctx.Done():
			return err
		}
	}
}

// turnBack counts players who did not get in. Until somebody has, any cause but a full
// server ends the run: the URL is probably wrong.
func (c *crowd) turnBack(players int, cause error) {
	if !errors.Is(cause, errBusy) && c.tally.admitted() == 0 {
		c.fail(cause)
	}
	c.tally.lose(players, cause)
}
