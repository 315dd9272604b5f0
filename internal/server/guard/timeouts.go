package guard

import (
	"bufio"
	"cmp"
	"net"
	"net/http"
	"strconv"
	"time"
)

const (
	headerTimeout  = 10 * time.Second
	requestTimeout = 30 * time.Second // with the body, unless a route sets its own
	idleTimeout    = 2 * time.Minute
	maxHeaderBytes = 64 << 10

	// An answer may stream for as long as a game lasts, so the time is for each part of it.
	partTimeout = 30 * time.Second
	partBytes   = 64 << 10
)

// HTTPServer returns a server that does not wait for ever for a slow request.
func HTTPServer(handler http.Handler) *http.Server {
	return &http.Server{
		Handler: handler, ReadHeaderTimeout: headerTimeout, ReadTimeout: requestTimeout, IdleTimeout: idleTimeout, MaxHeaderBytes: maxHeaderBytes,
	}
}

// answer is a ResponseWriter that gives up on a client that does not read.
type answer struct {
	http.ResponseWriter
	control  *http.ResponseController
	caller   *Caller
	status   int // 0 until the answer has begun
	hijacked bool
	onHijack func()
}

func newAnswer(w http.ResponseWriter, caller *Caller) *answer {
	return &answer{ResponseWriter: w, control: http.NewResponseController(w), caller: caller}
}

func (a *answer) renewDeadline() {
	if !a.hijacked {
		_ = a.control.SetWriteDeadline(time.Now().Add(partTimeout)) // fails only where there is no connection
	}
}

func (a *answer) WriteHeader(status int) {
	if a.status != 0 {
		return // Huma answers again after a failed write, of which net/http would log each time
	}
	if wait := time.Duration(a.caller.wait.Load()); wait > 0 && status >= http.StatusTooManyRequests {
		a.Header().Set("Retry-After", strconv.Itoa(int((wait+time.Second-1)/time.Second)))
	}
	a.status = status
	a.ResponseWriter.WriteHeader(status)
}

func (a *answer) Write(p []byte) (written int, err error) {
	a.status = cmp.Or(a.status, http.StatusOK)
	for written < len(p) && err == nil {
		var n int
		a.renewDeadline()
		n, err = a.ResponseWriter.Write(p[written:min(written+partBytes, len(p))])
		written += n
	}
	return written, err
}

func (a *answer) FlushError() error {
	a.renewDeadline()
	return a.control.Flush()
}

func (a *answer) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	a.renewDeadline() // for the handshake: hijacking clears it
	a.hijacked = true
	a.onHijack()
	return a.control.Hijack()
}

func (a *answer) Unwrap() http.ResponseWriter { return a.ResponseWriter }
