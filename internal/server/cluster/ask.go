package cluster

import (
	"bytes"
	"context"
	"crypto/subtle"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"time"

	"github.com/coil-arena/coil/internal/live"
	"github.com/coil-arena/coil/internal/server/visitor"
)

// Servers of two versions talk to each other during an upgrade, so these names and their JSON must keep their meaning.
const (
	secretHeader = "Coil-Peer-Secret" //nolint:gosec // it is only the name
	// callerHeader marks a forwarded request, and has who sent it.
	callerHeader = "Coil-Caller"

	askJoined   = "servers-changed"
	askPatience = "patience"
)

const (
	askTimeout       = time.Second
	maxQuestionBytes = 4096
)

// servePeer is all that the port for other servers does.
func (c *Cluster) servePeer(w http.ResponseWriter, r *http.Request) {
	if subtle.ConstantTimeCompare([]byte(r.Header.Get(secretHeader)), []byte(c.secret)) != 1 {
		// The sender may be a server that means the one that had this port before.
		w.Header().Set("Connection", "close")
		http.Error(w, "this port is for the other servers on Coil's database; players use that of --addr", http.StatusMisdirectedRequest)
		return
	}
	var from visitor.Visitor
	switch caller := r.Header.Get(callerHeader); {
	case caller == "":
		c.questions.ServeHTTP(w, r)
	case json.Unmarshal([]byte(caller), &from) != nil:
		http.Error(w, "the header "+callerHeader+" cannot be read", http.StatusBadRequest)
	default:
		c.member.Site.ServeHTTP(w, visitor.Forwarded(r, from))
	}
}

// Answer says how this server answers a question of the others. A nil cluster is never asked.
func Answer[Q, A any](c *Cluster, name string, answer func(context.Context, Q) (A, error)) {
	if c == nil {
		return
	}
	c.questions.HandleFunc("POST /"+name, func(w http.ResponseWriter, r *http.Request) {
		var question Q
		var value A
		err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxQuestionBytes)).Decode(&question)
		if err == nil {
			value, err = answer(r.Context(), question)
		}
		if err != nil {
			http.Error(w, err.Error(), http.StatusServiceUnavailable)
			return
		}
		_ = json.NewEncoder(w).Encode(value)
	})
}

// Reply is one server's. The value is zero if there is an error.
type Reply[A any] struct {
	From  *Peer
	Value A
	Err   error
}

// Ask puts a question to some servers at once, and waits for a second at most.
func Ask[A any](ctx context.Context, c *Cluster, peers []*Peer, name string, question any) []Reply[A] {
	ctx, cancel := context.WithTimeout(ctx, askTimeout)
	defer cancel()
	replies := make([]Reply[A], len(peers))
	var asking sync.WaitGroup
	for i, p := range peers {
		asking.Go(func() {
			var value A
			if replies[i] = (Reply[A]{From: p, Err: c.ask(ctx, p, name, question, &value)}); replies[i].Err == nil {
				replies[i].Value = value
			}
		})
	}
	asking.Wait()
	return replies
}

// Tell gives every other server news that needs no words, and returns how many took it.
func Tell(ctx context.Context, c *Cluster, name string) (answered int) {
	for _, reply := range Ask[struct{}](ctx, c, c.Peers(), name, struct{}{}) {
		if reply.Err == nil {
			answered++
		}
	}
	return answered
}

func (c *Cluster) ask(ctx context.Context, p *Peer, name string, question, answer any) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, "http://"+p.address+"/"+name, bytes.NewReader(live.Marshal(question)))
	if err != nil {
		return err
	}
	request.Header.Set(secretHeader, p.secret)
	request.Header["Idempotency-Key"] = nil // so that it is sent again if a kept connection has closed
	response, err := c.transport.RoundTrip(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	switch response.StatusCode {
	case http.StatusOK:
		return json.NewDecoder(response.Body).Decode(answer)
	case http.StatusMisdirectedRequest:
		return fmt.Errorf("%s: %w", p.address, errReplaced)
	}
	return fmt.Errorf("the server at %s answered %s", p.address, response.Status)
}

var errReplaced = errors.New("another server has this address now")
