package cluster

import (
	"bytes"
	"context"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"net/http/httputil"
	"time"

	"github.com/coil-arena/coil/internal/live"
	"github.com/coil-arena/coil/internal/overload"
	"github.com/coil-arena/coil/internal/server/guard"
	"github.com/coil-arena/coil/internal/server/visitor"
)

const (
	// dispatchPatience outlasts a dead server's lease, so that its players wait and see no error.
	dispatchPatience = leaseLength + 3*renewalInterval
	// A body is kept, in case it has to go to a second server. No route that is forwarded takes a longer one.
	maxForwardedBytes = 1 << 20
)

// Locator says which server should answer a request. It is given those that have failed to.
// After an error it is asked again, unless that is a [Refusal] or one of a limit.
type Locator func(ctx context.Context, tried []*Peer) (*Peer, error)

// Refusal is an error for the caller that waiting would not mend.
type Refusal struct{ Message string }

func (r Refusal) Error() string { return r.Message }

var (
	errUnreachable = errors.New("the server that has this game cannot be reached; try again in a few seconds")
	errMisdirected = errors.New("the request belongs to another server")
)

// Dispatch forwards a request, unless it is for this server. It returns an error for the caller if it has done neither.
func (c *Cluster) Dispatch(w http.ResponseWriter, r *http.Request, locate Locator) (here bool, err error) {
	body, _ := io.ReadAll(io.LimitReader(r.Body, maxForwardedBytes+1)) // the route meets any error again
	if len(body) > 0 {
		r.Body = io.NopCloser(io.MultiReader(bytes.NewReader(body), r.Body))
	}
	if len(body) > maxForwardedBytes {
		return true, nil
	}
	var tried []*Peer
	for began := time.Now(); ; {
		ctx, cancel := context.WithTimeout(r.Context(), 2*queryTimeout)
		p, err := locate(ctx, tried)
		cancel()
		switch {
		case errors.As(err, new(Refusal)), guard.StatusOf(err) != 0:
			return false, err
		case r.Header.Get("Upgrade") != "" && c.freezes.justWoke():
			return false, errUnreachable
		case err == nil && p == nil:
			return true, nil
		case visitor.IsForwarded(r): // one hop is all, so the server that sent it looks again
			http.Error(w, errMisdirected.Error(), http.StatusMisdirectedRequest)
			return false, nil
		case err == nil:
			if err = c.forward(w, r, body, p); err == nil || guard.StatusOf(err) != 0 {
				return false, err
			}
			if !errors.Is(err, errMisdirected) {
				tried = append(tried, p)
			}
		}
		if time.Since(began) > dispatchPatience || !overload.Sleep(r.Context(), retryInterval) {
			if r.Context().Err() == nil {
				c.unreachableNews.Do(func() {
					c.log.Warn("a request could not be passed to the server that has its game; if that is running, check its --peer-addr", "error", err)
				})
			}
			return false, errUnreachable
		}
	}
}

// forward has written nothing if it returns an error. For a socket, it returns when that closes.
func (c *Cluster) forward(w http.ResponseWriter, r *http.Request, body []byte, p *Peer) (failure error) {
	caller := guard.CallerOf(r.Context())
	if r.Header.Get("Upgrade") != "" {
		release, err := caller.Hold(guard.Sockets, 1)
		if err != nil {
			return err
		}
		defer release()
	}
	// A server that freezes closes nothing by itself.
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	defer context.AfterFunc(p.present, cancel)()

	answered := false
	proxy := &httputil.ReverseProxy{
		Transport: c.transport, ErrorLog: slog.NewLogLogger(c.log.Handler(), slog.LevelDebug),
		Rewrite: func(pr *httputil.ProxyRequest) {
			out := pr.Out
			out.URL.Scheme, out.URL.Host = "http", p.address
			out.Header.Set(secretHeader, p.secret)
			out.Header.Set(callerHeader, string(live.Marshal(caller.Visitor)))
			if caller.TLS {
				out.Header.Set("X-Forwarded-Proto", "https")
			}
			if out.Body, out.ContentLength, out.TransferEncoding = nil, int64(len(body)), nil; len(body) > 0 {
				out.Body = io.NopCloser(bytes.NewReader(body))
			}
		},
		ModifyResponse: func(response *http.Response) error {
			if response.StatusCode == http.StatusMisdirectedRequest {
				return errMisdirected
			}
			for name := range response.Header {
				w.Header().Del(name) // both guards have set some
			}
			if answered = true; response.StatusCode == http.StatusSwitchingProtocols {
				c.forwarded.Add(1)
				context.AfterFunc(ctx, func() { c.forwarded.Add(-1) })
			}
			return nil
		},
		ErrorHandler: func(_ http.ResponseWriter, _ *http.Request, err error) {
			if !answered {
				failure = err
			}
		},
	}
	proxy.ServeHTTP(w, r.WithContext(ctx))
	return failure
}

// Forwarded returns how many sockets this server is passing on to others.
func (c *Cluster) Forwarded() int { return int(c.forwarded.Load()) }
