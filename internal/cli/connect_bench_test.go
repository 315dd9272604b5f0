package cli

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/coil-arena/coil/bot"
	"github.com/coil-arena/coil/internal/cli/connect"
	"github.com/coil-arena/coil/internal/overload"
)

var (
	fileBot   = flag.String("file-bot", "", "for BenchmarkFileBot: a .py or .js bot")
	servedBot = flag.String("served-bot", "", "for BenchmarkFileBot: a command that serves the same bot on PORT, starting with exec")
)

// BenchmarkFileBot plays the same games both ways, and counts the processor time of Coil and all that it started.
func BenchmarkFileBot(b *testing.B) {
	if *fileBot == "" || *servedBot == "" {
		b.Skip("skipped: it needs -file-bot and -served-bot")
	}
	var spent [2]time.Duration
	var turns [2]int
	for b.Loop() {
		for i, argument := range []string{*fileBot, "run:" + *servedBot} {
			coil := exec.CommandContext(b.Context(), "coil", "match", argument, "simple", "--games", "40", "--seed", "1", "--jobs", "1", "--json")
			text, err := coil.Output()
			var report struct{ Turns int }
			if err = errors.Join(err, json.Unmarshal(text, &report)); err != nil {
				b.Fatal(err)
			}
			spent[i], turns[i] = spent[i]+coil.ProcessState.UserTime()+coil.ProcessState.SystemTime(), turns[i]+report.Turns
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(spent[0].Microseconds())/float64(turns[0]), "file-µs/move")
	b.ReportMetric(float64(spent[1].Microseconds())/float64(turns[1]), "served-µs/move")
}

// BenchmarkConnectedBots has 500 bots connect to one server, and play its ladder for 20 seconds.
func BenchmarkConnectedBots(b *testing.B) {
	const bots, span = 500, 20 * time.Second
	b.Setenv("XDG_CONFIG_HOME", b.TempDir())
	_, link := spawnServe(b, "COIL_DATA="+b.TempDir())
	host := hostOf{b, link}
	host.setLadder(false)
	target, _ := connect.ParseTarget(link)
	log := new(process)
	for i := range bots {
		client := connect.Client{Target: target, Name: fmt.Sprint("bot", i), Bot: connect.BuiltIn{Bot: bot.Simple{}}, Out: io.Discard, Log: log}
		go client.Run(b.Context()) //nolint:errcheck // it ends with the benchmark
	}
	host.await("/league", func(reply) bool { return strings.Count(log.logged(), "is entered") == bots })
	before := strings.Count(log.logged(), "Disconnected")
	for b.Loop() {
		host.setLadder(true)
		overload.Sleep(b.Context(), span)
		host.setLadder(false)
	}
	games := host.ask("GET", "/ladders/1", "").Games
	host.drain()
	timeouts := 0
	for _, item := range host.ask("GET", "/bots?limit=100", "").Items {
		var entered struct{ ID int }
		_ = json.Unmarshal(item, &entered)
		if text, err := host.try("GET", fmt.Sprintf("/ladders/1/bots/%d", entered.ID), ""); err == nil {
			var profile reply
			_ = json.Unmarshal(text, &profile)
			timeouts += profile.Latency.Timeouts
		} else if entered.ID > 10 { // the first are yardsticks
			b.Fatal(err)
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(games)/span.Seconds()/float64(b.N), "games/s")
	b.ReportMetric(float64(strings.Count(log.logged(), "Disconnected")-before), "dropped")
	b.ReportMetric(float64(timeouts), "timeouts-of-100-bots")
}
