package runner

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"testing/synctest"

	"github.com/coil-arena/coil/bot"
	"github.com/coil-arena/coil/internal/players"
	"github.com/coil-arena/coil/match"
)

// shortOfPorts is a healthy bot, behind a computer that cannot connect for some tries after the first few.
type shortOfPorts struct {
	tries   atomic.Int32
	failing int32
}

func (s *shortOfPorts) RoundTrip(*http.Request) (*http.Response, error) {
	if try := s.tries.Add(1); try > 2 && try <= 2+s.failing {
		return nil, &net.OpError{Op: "dial", Err: syscall.EADDRNOTAVAIL}
	}
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(strings.NewReader(`{"move":"up"}`))}, nil
}

func TestOurOwnShortageIsNoFaultOfABots(t *testing.T) {
	for failing, want := range map[int32]string{
		500:     "<nil>",
		1 << 30: "bot.invalid was not asked, because this computer has run out of ports or files",
	} {
		synctest.Test(t, func(t *testing.T) {
			remote, _ := players.Parse("bot.invalid", players.Options{Transport: &shortOfPorts{failing: failing}})
			s := seriesOf(remote, players.Enter(match.Local("b", bot.Simple{})))
			s.Games, s.Jobs = 2, 1
			err := s.Run(t.Context(), NewStandings(2), func(o Outcome) error {
				if faults := o.Seats[0].Faults.Total() + o.Seats[1].Faults.Total(); faults > 0 {
					t.Errorf("game %d has %d faults", o.Number, faults)
				}
				return nil
			})
			if !strings.HasPrefix(fmt.Sprint(err), want) {
				t.Errorf("got %v, want %s", err, want)
			}
		})
	}
}
