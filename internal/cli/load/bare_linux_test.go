package load_test

import (
	"bytes"
	"context"
	"encoding/gob"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"strconv"
	"sync"
	"time"

	"github.com/coder/websocket"
)

const beat = 100 * time.Millisecond

// tape is what Coil sent to one room, from the start of its match, as the messages of each beat.
type tape struct {
	Snapshot []byte
	Beats    [][][]byte
	playing  bool // the next tick belongs to the current beat
	rest     int  // beats until the next phase
}

// add goes by what a message says, and not by when it came, which may have been late.
func (t *tape) add(message []byte) {
	has := func(text string) bool { return bytes.Contains(message, []byte(text)) }
	switch {
	case has(`"snapshot"`):
		t.Snapshot, t.Beats = bytes.Clone(message), make([][][]byte, 1)
		return
	case has(`"pong"`), has(`"type":"player"`) && len(t.Beats) == 1, has(`"type":"left"`), has(`"type":"out"`):
		return
	case has(`{"turn":`) && !t.playing:
		t.Beats = append(t.Beats, nil)
	case has(`"type":"board"`), has(`"playing"`):
		t.Beats, t.rest = append(t.Beats, make([][][]byte, t.rest)...), 0
	case has(`"countdown"`), has(`"roundOver"`):
		t.rest = int(3 * time.Second / beat)
	}
	t.playing = has(`"playing"`)
	t.Beats[len(t.Beats)-1] = append(t.Beats[len(t.Beats)-1], bytes.Clone(message))
}

// bareRoom is the least that a room can be: a loop that writes a tape to its connections.
type bareRoom struct {
	tape  *tape
	mu    sync.Mutex
	conns []*websocket.Conn
}

func (r *bareRoom) play() {
	r.mu.Lock()
	conns := r.conns
	r.mu.Unlock()
	beats := time.NewTicker(beat)
	defer beats.Stop()
	for _, messages := range r.tape.Beats {
		for _, message := range messages {
			for _, conn := range conns {
				_ = conn.Write(context.Background(), websocket.MessageText, message)
			}
		}
		<-beats.C
	}
}

// ServeHTTP reads every input, and answers only what Coil's own answer would add to the traffic.
func (r *bareRoom) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	conn, err := websocket.Accept(w, request, nil)
	if err != nil {
		return
	}
	defer conn.CloseNow()
	r.mu.Lock()
	r.conns = append(r.conns, conn)
	snapshot := bytes.Replace(r.tape.Snapshot, []byte(`"you":1`), fmt.Appendf(nil, `"you":%d`, len(r.conns)), 1)
	r.mu.Unlock()
	ctx := context.Background()
	_ = conn.Write(ctx, websocket.MessageText, snapshot)
	for input := new(bytes.Buffer); ; input.Reset() {
		_, reader, err := conn.Reader(ctx)
		if err != nil {
			return
		}
		_, _ = input.ReadFrom(reader)
		switch input.String() {
		case `{"type":"ping"}`:
			_ = conn.Write(ctx, websocket.MessageText, []byte(`{"type":"pong"}`))
		case `{"type":"start"}`:
			go r.play()
		case `{"type":"leave"}`:
			return
		}
	}
}

// serveBare plays the tapes in a file, round and round, one to each room.
func serveBare(path string) {
	var tapes []*tape
	file, err := os.Open(path)
	if err == nil {
		err = gob.NewDecoder(file).Decode(&tapes)
	}
	if err != nil {
		log.Fatal(err)
	}
	var mu sync.Mutex
	var rooms []*bareRoom
	http.HandleFunc("POST /api/v1/snake/rooms", func(w http.ResponseWriter, _ *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		w.WriteHeader(http.StatusCreated)
		fmt.Fprintf(w, `{"code":"%d"}`, len(rooms))
		rooms = append(rooms, &bareRoom{tape: tapes[len(rooms)%len(tapes)]})
	})
	http.HandleFunc("GET /api/v1/snake/rooms/{code}/socket", func(w http.ResponseWriter, r *http.Request) {
		number, _ := strconv.Atoi(r.PathValue("code"))
		mu.Lock()
		room := rooms[number]
		mu.Unlock()
		room.ServeHTTP(w, r)
	})
	listener, err := new(net.ListenConfig).Listen(context.Background(), "tcp", "127.0.0.1:0")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("http://%v\n", listener.Addr())
	log.Fatal(http.Serve(listener, nil))
}
