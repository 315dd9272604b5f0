package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/coil-arena/coil/internal/lab/lessons"
	"github.com/coil-arena/coil/internal/league/model"
	"github.com/coil-arena/coil/internal/overload"
	"github.com/coil-arena/coil/internal/players/sandbox"
)

// pupils opens the workshop, and returns a way for each of a class to ask for something.
func pupils(b *testing.B, link string, size int) (class []func(method, path string, body any)) {
	hostOf{b, link}.ask("PATCH", "/league", `{"workshop":true}`)
	for i := range size {
		ask := func(method, path string, body any) {
			text, _ := json.Marshal(body)
			request, _ := http.NewRequestWithContext(b.Context(), method, link+"/api/v1/snake/workshop"+path, bytes.NewReader(text))
			request.Header.Set("Cookie", fmt.Sprintf("coil_guest=the-cookie-of-pupil-%d", i))
			response, err := http.DefaultClient.Do(request)
			if err != nil {
				b.Error(err)
				return
			}
			defer response.Body.Close()
			if answer, _ := io.ReadAll(response.Body); response.StatusCode != http.StatusOK || bytes.Contains(answer, []byte(`"problem"`)) {
				b.Errorf("%.300s", answer)
			}
		}
		ask("PUT", "/author", map[string]any{"name": fmt.Sprint("Pupil ", i), "language": "javascript"})
		class = append(class, ask)
	}
	return class
}

// afterLessons returns the starter with so many lessons' solutions.
func afterLessons(language sandbox.Language, count int) sandbox.Program {
	source := lessons.Starters()[language]
	for _, l := range lessons.All()[:count] {
		at := regexp.MustCompile(`(?m)^.*Add your rules`).FindStringIndex(source)[0]
		source = source[:at] + l.Solutions[language] + source[at:]
	}
	return sandbox.Program{Language: language, Source: source}
}

// watchTicks plays in a room until it is told to stop, and then returns how far its gaps strayed, in order.
func watchTicks(b *testing.B, link string) (stop func() []time.Duration) {
	const tick = 50 * time.Millisecond
	var room struct{ Code string }
	text, _ := hostOf{b, link}.try("POST", "/rooms", `{"mode":"solo","settings":{"tickMs":50,"wrap":true,"size":48}}`)
	_ = json.Unmarshal(text, &room)
	ctx, cancel := context.WithCancel(b.Context())
	socket, _, err := websocket.Dial(ctx, link+"/api/v1/snake/rooms/"+room.Code+"/socket", nil) //nolint:bodyclose // Dial closes it
	if err != nil {
		b.Fatal(err)
	}
	ticking, result := make(chan struct{}), make(chan []time.Duration)
	go func() {
		var strays []time.Duration
		for last := (time.Time{}); ; {
			_, message, err := socket.Read(ctx)
			switch {
			case err != nil:
				result <- slices.Sorted(slices.Values(strays))
				return
			case bytes.Contains(message, []byte(`"type"`)):
				continue
			case last.IsZero():
				close(ticking)
			default:
				strays = append(strays, (time.Since(last) - tick).Abs())
			}
			last = time.Now()
		}
	}()
	<-ticking
	return func() []time.Duration { cancel(); return <-result }
}

// BenchmarkRun is the time until all who press Run at once have their games.
func BenchmarkRun(b *testing.B) {
	_, link := spawnServe(b, "COIL_DATA="+b.TempDir())
	hostOf{b, link}.ask("PATCH", "/ladders/1", `{"paused":true}`)
	class := pupils(b, link, 30)
	for _, language := range []sandbox.Language{sandbox.Python, sandbox.JavaScript} {
		for _, c := range []struct{ lessons, people int }{{0, 1}, {0, 30}, {9, 1}, {9, 30}} {
			b.Run(fmt.Sprintf("%s/lessons=%d/people=%d", language, c.lessons, c.people), func(b *testing.B) {
				run, stop := model.NewRun{Program: afterLessons(language, c.lessons), Rival: "simple"}, watchTicks(b, link)
				for b.Loop() {
					var pressing sync.WaitGroup
					for _, ask := range class[:c.people] {
						pressing.Go(func() { ask("POST", "/runs", run) })
					}
					pressing.Wait()
				}
				if strays := stop(); len(strays) > 0 {
					b.ReportMetric(strays[len(strays)*99/100].Seconds()*1000, "tick-p99-ms")
				}
			})
		}
	}
}

var ladderTime = flag.Duration("ladder-time", 20*time.Second, "how long BenchmarkProgramsOnALadder plays")

// BenchmarkProgramsOnALadder logs the server's memory, files and children as thirty programs play.
func BenchmarkProgramsOnALadder(b *testing.B) {
	server, link := spawnServe(b, "COIL_DATA="+b.TempDir())
	host := hostOf{b, link}
	for i, ask := range pupils(b, link, 30) {
		ask("PUT", "/entry", afterLessons([]sandbox.Language{sandbox.Python, sandbox.JavaScript}[i%2], 9))
	}
	host.ask("PATCH", "/ladders/1", `{"gamesPerHour":3600}`)
	proc := fmt.Sprint("/proc/", server.Process.Pid)
	for range 5 {
		overload.Sleep(b.Context(), *ladderTime/5)
		status, _ := os.ReadFile(proc + "/status")
		files, _ := os.ReadDir(proc + "/fd")
		all, _ := filepath.Glob("/proc/[0-9]*/status")
		children := slices.DeleteFunc(all, func(path string) bool {
			text, _ := os.ReadFile(path)
			return !bytes.Contains(text, fmt.Appendf(nil, "PPid:\t%d\n", server.Process.Pid))
		})
		b.Logf("%d games, %s, %d files, %d children", host.ask("GET", "/ladders/1", "").Games, regexp.MustCompile(`VmRSS:.*`).Find(status), len(files), len(children))
	}
}
