package cli

import (
	"context"
	"encoding/json"
	"net/http"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

// crashOverAndOver plays solo games until the server goes, and passes on each that it is told is saved.
func crashOverAndOver(ctx context.Context, link string, saved chan<- string) {
	request, _ := http.NewRequestWithContext(ctx, http.MethodPost, link+"/api/v1/snake/rooms", strings.NewReader(`{"mode":"solo","settings":{"size":6,"tickMs":20}}`))
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return
	}
	defer response.Body.Close()
	var room struct{ Code string }
	_ = json.NewDecoder(response.Body).Decode(&room)
	conn, _, err := websocket.Dial(ctx, link+"/api/v1/snake/rooms/"+room.Code+"/socket", nil) //nolint:bodyclose // Dial closes it
	if err != nil {
		return
	}
	defer conn.CloseNow()
	for {
		var message struct {
			Type  string
			Saved struct{ Game string }
		}
		if wsjson.Read(ctx, conn, &message) != nil {
			return
		}
		if message.Type == "saved" {
			saved <- message.Saved.Game
			_ = wsjson.Write(ctx, conn, map[string]string{"type": "start"})
		}
		if message.Type == "saved" || message.Type == "snapshot" {
			_ = wsjson.Write(ctx, conn, map[string]string{"type": "steer", "dir": "forward"})
		}
	}
}

func TestAfterAKillEveryGameThatWasShownAsSavedIsThere(t *testing.T) {
	data, restored := t.TempDir(), t.TempDir()
	server, link := spawnServe(t, "COIL_DATA="+data)
	saved := make(chan string)
	var players sync.WaitGroup
	for range 6 {
		players.Go(func() { crashOverAndOver(t.Context(), link, saved) })
	}
	go func() { players.Wait(); close(saved) }()

	run := func(args ...string) {
		var stdout strings.Builder
		if status := Run(t.Context(), args, nil, &stdout, t.Output()); status != 0 || args[0] == "export" && !strings.Contains(stdout.String(), "isDraw") {
			t.Errorf("%v: status %d, %s", args, status, &stdout)
		}
	}
	const backUpAt, killAt = 10, 30
	var games []string
	for id := range saved {
		switch games = append(games, id); len(games) {
		case backUpAt:
			run("backup", "--data", data, filepath.Join(restored, "coil.db"))
		case killAt:
			_ = server.Process.Kill()
		}
	}
	if len(games) < killAt {
		t.Fatalf("only %d games were saved", len(games))
	}
	for folder, games := range map[string][]string{data: games, restored: games[:backUpAt]} {
		_, link := spawnServe(t, "COIL_DATA="+folder)
		for _, id := range games {
			run("export", link+"/watch/"+id+"?turn=1")
		}
		checkRefused(t, "there is no turn 9999", "move", "--bot", "simple", link+"/watch/"+games[0]+"?turn=9999")
		checkRefused(t, `has no game "nosuch"`, "review", link+"/watch/nosuch")
	}
}
