package cli

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"net/netip"
	"regexp"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/spf13/cobra"
	"rsc.io/qr"

	"github.com/coil-arena/coil/internal/cli/author"
	"github.com/coil-arena/coil/internal/cli/listen"
	"github.com/coil-arena/coil/internal/formats"
	"github.com/coil-arena/coil/internal/formats/gamefile"
)

// startServe runs coil serve until the test ends, and returns the link that it printed.
func startServe(t *testing.T, args ...string) string {
	t.Helper()
	ctx, stop := context.WithCancel(t.Context())
	folder := t.TempDir()
	output, stdout := io.Pipe()
	status := make(chan int)
	go func() {
		code := Run(ctx, append([]string{"serve", "--data", folder}, args...), nil, stdout, t.Output())
		_ = stdout.Close()
		status <- code
	}()
	t.Cleanup(func() {
		stop()
		if code := <-status; code != 0 {
			t.Errorf("exit status %d", code)
		}
	})
	line, err := bufio.NewReader(output).ReadString('\n')
	if err != nil {
		t.Fatal(err)
	}
	go func() { _, _ = io.Copy(io.Discard, output) }()
	return strings.TrimSpace(strings.TrimPrefix(line, "Coil is ready: "))
}

func checkRefused(t *testing.T, want string, args ...string) {
	t.Helper()
	var stdout, stderr strings.Builder
	if status := Run(t.Context(), args, nil, &stdout, &stderr); status != 2 || stdout.Len() > 0 || !strings.Contains(stderr.String(), want) {
		t.Errorf("%v: status %d, output %q, error %q; want 2 and %q", args, status, stdout.String(), stderr.String(), want)
	}
}

func TestServePrintsALinkThatWorks(t *testing.T) {
	t.Setenv("COIL_ADDR", "the flag wins")
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, startServe(t, "--addr", "127.0.0.1:0")+"/healthz", nil)
	if err != nil {
		t.Fatal(err)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		t.Errorf("got %s", response.Status)
	}
}

func TestAPortInUseNamesTheFlag(t *testing.T) {
	t.Setenv("COIL_ADDR", "127.0.0.1:0")
	taken := strings.TrimPrefix(startServe(t), "http://")
	if strings.HasSuffix(taken, ":8080") {
		t.Error("COIL_ADDR was ignored")
	}
	checkRefused(t, "choose another address or port with --addr", "serve", "--addr", taken)
}

func TestBadUsage(t *testing.T) {
	checkRefused(t, `--addr is "8080", but must be HOST:PORT`, "serve", "--addr", "8080")
	checkRefused(t, `unknown flag: --port; see "coil serve --help"`, "serve", "--port", "1")
	checkRefused(t, `--keep: "6m" is not an age`, "serve", "--keep", "6m")
	checkRefused(t, "--database: the database must be a URL", "serve", "--addr", "127.0.0.1:0", "--database", "coil.db")
	checkRefused(t, "--data: cli_test.go: not a directory", "serve", "--addr", "127.0.0.1:0", "--data", "cli_test.go")
	checkRefused(t, "Did you mean this?", "sevre")
	for flag, want := range map[string]string{
		"--public-url=coil.example":           "is not a URL such as",
		"--public-url=https://example.com/go": "cannot be served under a path",
		"--trusted-proxy=127.0.0.1,caddy":     `"caddy" is not an address`,
		"--people-per-address=0":              "must be from 1",
		"--drain=-1s":                         "must be 0s or more",
		"--log-format=jsno":                   `did you mean "json"`,
		"--log-level=loud":                    "unknown level",
	} {
		checkRefused(t, want, "serve", flag)
	}
}

func TestEveryCommandHasAnExample(t *testing.T) {
	for commands := []*cobra.Command{newRootCommand()}; len(commands) > 0; commands = append(commands[1:], commands[0].Commands()...) {
		if cmd := commands[0]; !strings.Contains(cmd.Example, cmd.CommandPath()) {
			t.Errorf("%s has none", cmd.CommandPath())
		}
	}
}

func announcement(listening string, lan ...string) string {
	var addresses []netip.Addr
	for _, ip := range lan {
		addresses = append(addresses, netip.MustParseAddr(ip))
	}
	var out strings.Builder
	listen.LinksTo(netip.MustParseAddrPort(listening), addresses).Announce(&out, "/host?token=T")
	return regexp.MustCompile(`The host's link.*: http://\S+/host\?token=T\n`).ReplaceAllString(out.String(), "")
}

func TestTheAnnouncementSaysWhoCanJoin(t *testing.T) {
	for got, want := range map[string]string{
		announcement("127.0.0.1:8080", "192.0.2.7"): "Coil is ready: http://127.0.0.1:8080\nOnly this computer can open it. To let others join, use --addr :8080\n",
		announcement("[::]:8080"):                   "Coil is ready: http://127.0.0.1:8080\nThis computer has no network address",
		announcement("[::]:8080", "192.0.2.7"):      "Coil is ready: http://127.0.0.1:8080\nOn your network: http://192.0.2.7:8080\n█",
		announcement("192.0.2.9:80", "192.0.2.7"):   "Coil is ready: http://192.0.2.9:80\nOn your network: http://192.0.2.9:80\n█",
	} {
		if !strings.HasPrefix(got, want) {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	}
}

func TestThePrintedQRCodeIsTheLANLink(t *testing.T) {
	want, err := qr.Encode("http://192.0.2.7:8080", qr.L)
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(announcement("0.0.0.0:8080", "192.0.2.7"), "\n")[2:]
	for y := range want.Size {
		for x := range want.Size {
			litBy := [2]string{"█▀", "█▄"}[y%2]
			if lit := strings.ContainsRune(litBy, []rune(lines[y/2+1])[x+2]); lit == want.Black(x, y) {
				t.Fatalf("module (%d,%d) is wrong", x, y)
			}
		}
	}
}

func TestALinkNamesATurnAndASnake(t *testing.T) {
	file, err := formats.Read(t.Context(), "board", strings.NewReader("you: b\n> A . B <"), gamefile.Hints{})
	if err != nil {
		t.Fatal(err)
	}
	for link, want := range map[string]string{
		"http://h/watch/g": "", "http://h/watch/g?turn=3": "b", "http://h/watch/g?turn=3&seat=0": "a",
		"http://h/watch/g?seat=2": "", "http://h/watch/g?seat=-1": "", "file?seat=0": "",
	} {
		if got := author.SnakeInLink(link, file); got != want {
			t.Errorf("%s: got %q, want %q", link, got, want)
		}
	}
}

func TestADurationAndADelayPaceTheTurns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		began := time.Now()
		board := strings.NewReader(". .\n. .\n. .\nA B\n^ ^\nA: health=3\nB: health=3")
		status := Run(t.Context(), strings.Fields("play -u simple -u simple --from - -m empty -D 250 -d 10"), board, io.Discard, io.Discard)
		if took := time.Since(began); status != 0 || took != 770*time.Millisecond {
			t.Errorf("three turns took %v, with status %d", took, status)
		}
	})
}
