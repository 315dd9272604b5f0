package e2e

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// TestABuiltBinaryServesAGame is run by .ci/release, for each way to install Coil.
func TestABuiltBinaryServesAGame(t *testing.T) {
	binaries := filepath.SplitList(os.Getenv("COIL_BINARIES"))
	if len(binaries) == 0 {
		t.Skip("skipped: COIL_BINARIES names none; .ci/release builds them")
	}
	for _, binary := range binaries {
		t.Run(filepath.Base(filepath.Dir(binary)), func(t *testing.T) {
			home := t.TempDir()
			coil := exec.CommandContext(t.Context(), binary, "serve", "--addr", "127.0.0.1:0")
			coil.Dir, coil.Env, coil.Stderr = home, []string{"HOME=" + home}, t.Output()
			output, err := coil.StdoutPipe()
			if err == nil {
				err = coil.Start()
			}
			if err != nil {
				t.Fatal(err)
			}
			t.Cleanup(func() { _ = coil.Wait() })
			line, _ := bufio.NewReader(output).ReadString('\n')

			p := phone(t, strings.TrimSpace(strings.TrimPrefix(line, "Coil is ready: ")))
			p.tap(`a[href="/play/solo"]`)
			p.await(`room?.phase.name === "countdown"`)
			want := p.heading("room.you").turned(1)
			p.tap(`[data-steer=right]`)
			p.awaitText("#verdict", "Hit the wall")
			if got := p.heading("room.you"); got != want {
				t.Errorf("the snake went %s, want %s", got.letter(), want.letter())
			}
			p.await(`room.saved.game`)
		})
	}
}
