package server

import (
	"context"
	"io"
	"net/http"
	"strconv"
	"sync"
	"time"

	"github.com/coder/websocket"

	"github.com/coil-arena/coil/internal/room"
)

const (
	// Pings find the connections that vanish without closing, as phones' do.
	pingInterval = 5 * time.Second
	// patience is how long a write or a pong may take.
	patience = 10 * time.Second
)

func (s *Server) serveSocket(w http.ResponseWriter, r *http.Request) {
	rm, ok := s.hub.Find(r.PathValue("code"))
	if !ok {
		http.Error(w, noSuchRoom(r.PathValue("code")), http.StatusNotFound)
		return
	}
	s.sockets.Add(1)
	defer s.sockets.Done()

	guest := room.Guest{Token: guestToken(w, r), Name: r.FormValue("name"), Host: s.isHost(r)}
	guest.Color, _ = strconv.Atoi(r.FormValue("color")) // only a wish
	// With no options, Accept answers 403 to a page of any other origin.
	conn, err := websocket.Accept(w, r, nil)
	if err != nil {
		return
	}
	client := rm.Join(guest)

	ctx, cancel := context.WithCancel(context.Background())
	var helpers sync.WaitGroup
	helpers.Go(func() { readSocket(ctx, conn, client) })
	helpers.Go(func() { keepAlive(ctx, conn) })
	writeSocket(ctx, conn, client)

	cancel()
	_ = conn.CloseNow()
	helpers.Wait()
}

func readSocket(ctx context.Context, conn *websocket.Conn, client *room.Client) {
	defer client.Disconnect()
	// The room applies the limit, so that the sender is told why in words.
	conn.SetReadLimit(-1)
	for {
		_, reader, err := conn.Reader(ctx)
		if err != nil {
			return
		}
		message, err := io.ReadAll(io.LimitReader(reader, room.MaxMessageBytes+1))
		if err != nil || !client.Receive(message) {
			return
		}
	}
}

// writeSocket returns when the room dismisses the client, or a write fails.
func writeSocket(ctx context.Context, conn *websocket.Conn, client *room.Client) {
	write := func(message []byte) error {
		ctx, cancel := context.WithTimeout(ctx, patience)
		defer cancel()
		return conn.Write(ctx, websocket.MessageText, message)
	}
	for message := range client.Outbox() {
		if write(message) != nil {
			return
		}
	}
	goodbye := client.Goodbye()
	if goodbye.Code == "" || write(goodbye.Encode()) != nil {
		return
	}
	status := websocket.StatusNormalClosure
	if goodbye.Fault {
		status = websocket.StatusPolicyViolation
	}
	_ = conn.Close(status, goodbye.Message)
}

func keepAlive(ctx context.Context, conn *websocket.Conn) {
	ticker := time.NewTicker(pingInterval)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		pingCtx, cancel := context.WithTimeout(ctx, patience)
		err := conn.Ping(pingCtx)
		cancel()
		if err != nil {
			_ = conn.CloseNow()
			return
		}
	}
}
