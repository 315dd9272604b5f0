package cli

import (
	"bufio"
	"compress/gzip"
	"encoding/json"
	"io"
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// Each line is sent only once the one before has been answered, as a program would.
func TestStepAgreesWithTheOfficialEngineOverAPipe(t *testing.T) {
	file, err := os.Open("../../rules/testdata/turns.jsonl.gz")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	unpacked, err := gzip.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	stdin, questions := io.Pipe()
	output, stdout := io.Pipe()
	defer questions.Close()
	go func() {
		Run(t.Context(), []string{"step"}, stdin, stdout, os.Stderr)
		_ = stdout.Close()
	}()

	turns, answers := 0, json.NewDecoder(output)
	for lines := bufio.NewScanner(unpacked); lines.Scan(); turns++ {
		var want struct{ Expect map[string]any }
		var got struct {
			Board      map[string]any
			Eliminated any
		}
		_, _ = io.WriteString(questions, lines.Text()+"\n") // a failure shows in the answer
		if err := answers.Decode(&got); err != nil || json.Unmarshal(lines.Bytes(), &want) != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want.Expect, map[string]any{"snakes": got.Board["snakes"], "food": got.Board["food"], "eliminated": got.Eliminated}); diff != "" {
			t.Fatalf("line %d (-official +coil):\n%s", turns+1, diff)
		}
	}
	if turns != 2020 {
		t.Errorf("checked %d turns", turns)
	}
}
