package guard

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coil-arena/coil/internal/server/limit"
	"github.com/coil-arena/coil/internal/server/visitor"
)

// plainSite takes anyone with an Authorization header for the host.
type plainSite struct {
	http.HandlerFunc
	bugs []error
}

func (*plainSite) IsHost(r *http.Request, _ *Caller) bool {
	return r.Header.Get("Authorization") != ""
}
func (*plainSite) Served(*http.Request, int, time.Duration) {}
func (*plainSite) Limited(*Caller, *limit.Exceeded)         {}
func (s *plainSite) Panicked(err error)                     { s.bugs = append(s.bugs, err) }
func (*plainSite) Refuse(w http.ResponseWriter, _ *http.Request, status int, err error) {
	http.Error(w, err.Error(), status)
}

// guarding allows for one person an address, so that its limits are soon met.
func guarding(handle http.HandlerFunc) *Guard {
	return New(Config{Site: &plainSite{HandlerFunc: handle}, People: 1, Proxies: visitor.Proxies{netip.MustParsePrefix("10.0.0.1/32")}})
}

func ignore(http.ResponseWriter, *http.Request) {}

func ask(g *Guard, from string, body io.Reader, headers ...string) *httptest.ResponseRecorder {
	w, r := httptest.NewRecorder(), httptest.NewRequestWithContext(context.Background(), http.MethodPost, "http://localhost/", body)
	r.RemoteAddr = net.JoinHostPort(from, "1234")
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	g.ServeHTTP(w, r)
	return w
}

func expect(t *testing.T, got *httptest.ResponseRecorder, status int, text string) {
	t.Helper()
	if got.Code != status || !strings.Contains(got.Body.String(), text) {
		t.Errorf("got %d %q, want %d with %q", got.Code, got.Body, status, text)
	}
}

func TestWhoseRequestsAreCounted(t *testing.T) {
	for name, c := range map[string]struct {
		from, header, value string
		limited             bool
	}{
		"a stranger":                      {"192.0.2.1", "Accept", "*/*", true},
		"one who claims many addresses":   {"192.0.2.1", "X-Forwarded-For", "198.51.100.%d", true},
		"one IPv6 network":                {"10.0.0.1", "X-Forwarded-For", "2001:db8::%d", true},
		"one who lies to a trusted proxy": {"10.0.0.1", "X-Forwarded-For", "198.51.100.%d, 192.0.2.1", true},
		"many behind an unknown proxy":    {"127.0.0.1", "X-Forwarded-For", "198.51.100.%d", true},
		"many behind a trusted proxy":     {"10.0.0.1", "X-Forwarded-For", "198.51.100.%d", false},
		"this computer":                   {"127.0.0.1", "Accept", "*/*", false},
		"the host":                        {"192.0.2.1", "Authorization", "Bearer", false},
	} {
		synctest.Test(t, func(t *testing.T) {
			g := guarding(ignore)
			var last *httptest.ResponseRecorder
			for i := range 251 {
				last = ask(g, c.from, nil, c.header, strings.Replace(c.value, "%d", fmt.Sprint(i), 1))
			}
			if limited := last.Code == http.StatusTooManyRequests && last.Header().Get("Retry-After") == "1"; limited != c.limited {
				t.Errorf("%s: got %d, %v", name, last.Code, last.Header())
			}
		})
	}
}

func TestManyAddressesMeetTheOverallLimit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := guarding(func(w http.ResponseWriter, r *http.Request) {
			if err := CallerOf(r.Context()).Take(Uploads, 5); err != nil {
				http.Error(w, err.Error(), StatusOf(err))
			}
		})
		got := ask(g, "198.18.0.0", nil)
		for ip := netip.MustParseAddr("198.18.0.1"); got.Code == http.StatusOK; ip = ip.Next() {
			got = ask(g, ip.String(), nil)
		}
		expect(t, got, http.StatusServiceUnavailable, "the server has too many uploads")
	})
}

func TestWhatIsInProgressIsLimitedUntilItEnds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := guarding(func(http.ResponseWriter, *http.Request) { time.Sleep(time.Second) })
		// These readers do not tell their length.
		long := func() io.Reader { return io.MultiReader(strings.NewReader(strings.Repeat("x", 2*smallBodyBytes))) }
		short := func() io.Reader { return io.MultiReader(strings.NewReader("{}")) }
		var open sync.WaitGroup
		open.Go(func() { expect(t, ask(g, "192.0.2.1", long()), http.StatusOK, "") })
		synctest.Wait()
		expect(t, ask(g, "192.0.2.1", long()), http.StatusTooManyRequests, "uploads in progress")
		for range 9 {
			open.Go(func() { expect(t, ask(g, "192.0.2.1", short()), http.StatusOK, "") })
		}
		synctest.Wait()
		expect(t, ask(g, "192.0.2.1", nil), http.StatusTooManyRequests, "requests in progress")
		open.Wait()
		expect(t, ask(g, "192.0.2.1", nil), http.StatusOK, "")
		expect(t, ask(g, "192.0.2.1", long()), http.StatusTooManyRequests, "uploaded bytes")
	})
}

func TestChoresAreChargedByTheirTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := guarding(func(w http.ResponseWriter, r *http.Request) {
			if err := CallerOf(r.Context()).Chore(r.Context(), func(context.Context) error { time.Sleep(time.Second); return nil }); err != nil {
				http.Error(w, err.Error(), StatusOf(err))
			}
		})
		expect(t, ask(g, "192.0.2.1", nil), http.StatusOK, "")
		expect(t, ask(g, "192.0.2.1", nil), http.StatusOK, "")
		expect(t, ask(g, "192.0.2.1", nil), http.StatusTooManyRequests, "replays and exports")
		expect(t, ask(g, "192.0.2.2", nil), http.StatusOK, "")
	})
}

func TestAPanicEndsOneRequest(t *testing.T) {
	g := guarding(func(http.ResponseWriter, *http.Request) { panic("a secret") })
	for range 20 {
		expect(t, ask(g, "192.0.2.1", nil), http.StatusInternalServerError, "a bug in Coil ended this request")
	}
	if bugs := g.config.Site.(*plainSite).bugs; len(bugs) != 20 {
		t.Errorf("got %v", bugs)
	}
}

// pipes is a listener whose clients come from any address, and have no buffer to hide a stall in.
type pipes chan net.Conn

type addressed struct {
	net.Conn
	from net.Addr
}

func (c addressed) RemoteAddr() net.Addr { return c.from }

func (l pipes) Accept() (net.Conn, error) {
	if conn, open := <-l; open {
		return conn, nil
	}
	return nil, net.ErrClosed
}
func (l pipes) Close() error { close(l); return nil }
func (pipes) Addr() net.Addr { return &net.UnixAddr{Name: "pipe"} }

func (l pipes) dial(from, text string) net.Conn {
	near, far := net.Pipe()
	l <- addressed{far, &net.TCPAddr{IP: net.ParseIP(from)}}
	_, _ = io.WriteString(near, text)
	return near
}

func serving(t *testing.T, handle http.HandlerFunc, test func(*testing.T, pipes)) {
	synctest.Test(t, func(t *testing.T) {
		g, listener := guarding(handle), make(pipes)
		web := HTTPServer(g)
		web.ConnState = g.ConnState
		go func() { _ = web.Serve(listener) }()
		defer web.Close()
		test(t, listener)
	})
}

const get = "GET / HTTP/1.1\r\nHost: localhost\r\n\r\n"

func answered(conn net.Conn) bool {
	line, _ := bufio.NewReader(conn).ReadString('\n')
	return strings.Contains(line, "200")
}

func TestAnAddressHasOnlySoManyConnections(t *testing.T) {
	serving(t, ignore, func(t *testing.T, l pipes) {
		var last net.Conn
		for range 12 {
			last = l.dial("192.0.2.1", "G")
			l.dial("10.0.0.1", "G")
		}
		if answered(l.dial("192.0.2.1", get)) || !answered(l.dial("192.0.2.2", get)) || !answered(l.dial("10.0.0.1", get)) {
			t.Error("the limit did not fall on that address, or fell on another too")
		}
		_ = last.Close()
		if synctest.Wait(); !answered(l.dial("192.0.2.1", get)) {
			t.Error("a connection that was closed still counts")
		}
	})
}

func TestSlowRequestsAreCutOff(t *testing.T) {
	for text, want := range map[string]time.Duration{
		"GET / HT": 10 * time.Second,
		"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{": 30 * time.Second,
		get: 2 * time.Minute,
	} {
		serving(t, func(_ http.ResponseWriter, r *http.Request) { _, _ = io.ReadAll(r.Body) }, func(t *testing.T, l pipes) {
			began := time.Now()
			_, _ = io.ReadAll(l.dial("192.0.2.1", text))
			if took := time.Since(began); took.Truncate(time.Second) != want {
				t.Errorf("%q was cut off after %v, want %v", text, took, want)
			}
		})
	}
}

func TestAReaderWhoStallsIsCutOffButALongStreamIsNot(t *testing.T) {
	var took time.Duration
	stream := func(w http.ResponseWriter, r *http.Request) {
		defer func(began time.Time) { took = time.Since(began) }(time.Now())
		for i := 0; i < 10 && r.Context().Err() == nil; i++ {
			if _, err := w.Write(make([]byte, 3*partBytes)); err != nil {
				return
			}
			time.Sleep(time.Minute)
		}
	}
	serving(t, stream, func(t *testing.T, l pipes) {
		l.dial("192.0.2.1", get)
		time.Sleep(time.Hour)
		if synctest.Wait(); took != 30*time.Second {
			t.Errorf("a stalled reader had %v", took)
		}
		response, err := http.ReadResponse(bufio.NewReader(l.dial("192.0.2.1", get)), nil)
		if err != nil {
			t.Fatal(err)
		}
		defer response.Body.Close()
		if n, err := io.Copy(io.Discard, response.Body); n != 30*partBytes || err != nil {
			t.Errorf("got %d bytes, and %v", n, err)
		}
	})
}

func TestTheManualHasEveryLimit(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/hosts/limits.md")
	if err != nil {
		t.Fatal(err)
	}
	check := func(name string, figures ...float64) {
		_, row, _ := strings.Cut(strings.ReplaceAll(string(manual), ",", ""), "\n| "+strings.ToUpper(name[:1])+name[1:]+" |")
		row, _, _ = strings.Cut(row, "\n")
		for _, figure := range figures {
			// Kilobytes may be given as megabytes, and milliseconds as seconds.
			forms := []string{fmt.Sprintf(" %v ", figure), fmt.Sprintf(" %v MB ", figure/1024), fmt.Sprintf(" %v s ", figure/1000)}
			if !slices.ContainsFunc(forms, func(form string) bool { return strings.Contains(row, form) }) {
				t.Errorf("the row of %s lacks %v: %s", name, figure, row)
			}
		}
	}
	for _, r := range rates {
		check(r.name, float64(r.forClass.Burst), r.forClass.PerSecond, float64(r.forEachProcessor.Burst), r.forEachProcessor.PerSecond)
	}
	for _, q := range quotas {
		check(q.name, float64(q.forClass), float64(q.forEachProcessor))
	}
}

func TestAChoreEndsAtItsDeadlineOrItsAllowanceAndLeavesOthersAPlace(t *testing.T) {
	for people, want := range map[int]struct {
		status int
		text   string
	}{1: {http.StatusTooManyRequests, "replays and exports"}, 400: {http.StatusBadRequest, "more than the 20s"}} {
		synctest.Test(t, func(t *testing.T) {
			g := guarding(func(w http.ResponseWriter, r *http.Request) {
				caller := CallerOf(r.Context())
				err := caller.Chore(r.Context(), func(ctx context.Context) error {
					if caller.IP.String() == "192.0.2.1" {
						<-ctx.Done()
					}
					return ctx.Err()
				})
				if err != nil {
					http.Error(w, err.Error(), StatusOf(err))
				}
			})
			g.limits = newLimits(people)
			var endless sync.WaitGroup
			for range 8 {
				endless.Go(func() { expect(t, ask(g, "192.0.2.1", nil), want.status, want.text) })
			}
			synctest.Wait()
			began := time.Now()
			if expect(t, ask(g, "192.0.2.2", nil), http.StatusOK, ""); time.Since(began) > 0 {
				t.Error("another address had to wait")
			}
			endless.Wait()
		})
	}
}

func TestALongAnswerSlowsToWhatItsCallerEarns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := guarding(func(_ http.ResponseWriter, r *http.Request) {
			meter := Meter{Caller: CallerOf(r.Context())}
			for range 25 {
				_ = meter.Part(r.Context(), func() (int, error) { return 100 * bytesPerMillisecond, nil })
			}
		})
		// One person has 1.5 s at once, and earns the other second in 160.
		began := time.Now()
		if ask(g, "192.0.2.1", nil); time.Since(began).Round(time.Second) != 160*time.Second {
			t.Errorf("it took %v", time.Since(began))
		}
	})
}
