package runner

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"

	"github.com/coil-arena/coil/internal/formats/jsongame"
	"github.com/coil-arena/coil/record"
)

const (
	folderVersion = 1
	planFile      = "series.json"
	resultsFile   = "series.results" // an Outcome a line, in order
)

// Folder holds a series' games, and all that is needed to carry it on.
type Folder struct {
	dir     string
	lock    *flock.Flock
	results *os.File
}

// Plan is a series as its command line gave it.
type Plan struct {
	Version int                 `json:"version"`
	Bots    []string            `json:"bots"`
	Flags   map[string][]string `json:"flags"`
}

// ReadPlan returns the plan of the series in a folder. If there is none, the error
// is fs.ErrNotExist.
func ReadPlan(dir string) (plan Plan, err error) {
	path := filepath.Join(dir, planFile)
	text, err := os.ReadFile(path)
	if err != nil {
		return plan, err
	}
	switch err := json.Unmarshal(text, &plan); {
	case plan.Version > folderVersion:
		return plan, fmt.Errorf("%s has format version %d, and this Coil reads up to %d; use a newer Coil", path, plan.Version, folderVersion)
	case err != nil:
		return plan, fmt.Errorf("%s is broken: %w", path, err)
	case plan.Version < 1:
		return plan, fmt.Errorf("%s is not the plan of a series", path)
	}
	return plan, nil
}

// OpenFolder makes the folder if need be, writes the plan, and hands over each game
// that is there already.
func (s *Series) OpenFolder(dir string, plan Plan, each func(Outcome) error) (*Folder, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(dir, ".lock"))
	if locked, err := lock.TryLock(); !locked {
		return nil, cmp.Or(err, fmt.Errorf("%s is in use by a series that is still running", dir))
	}
	results, err := os.OpenFile(filepath.Join(dir, resultsFile), os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return nil, errors.Join(err, lock.Close())
	}
	f := &Folder{dir, lock, results}
	if err = f.replay(s, each); err == nil {
		err = f.writePlan(plan)
	}
	if err != nil {
		return nil, errors.Join(err, f.Close())
	}
	return f, nil
}

// writePlan replaces the plan in one step. Only its owner may read it: a URL may hold a secret.
func (f *Folder) writePlan(plan Plan) error {
	plan.Version = folderVersion
	text, err := json.MarshalIndent(plan, "", "  ")
	if err != nil {
		return err
	}
	path := filepath.Join(f.dir, planFile)
	if err := os.WriteFile(path+".new", append(text, '\n'), 0o600); err != nil {
		return err
	}
	return os.Rename(path+".new", path)
}

func (f *Folder) replay(s *Series, each func(Outcome) error) error {
	lines, tables, whole := bufio.NewReader(f.results), s.tables(), int64(0)
	for n := 0; ; n++ {
		line, err := lines.ReadBytes('\n')
		if errors.Is(err, io.EOF) {
			// Half a line is left by a crash. That game is played again.
			_, err = f.results.Seek(whole, io.SeekStart)
			return errors.Join(err, f.results.Truncate(whole))
		}
		if err != nil {
			return err
		}
		if s.Games > 0 && n >= s.Games {
			return fmt.Errorf("%s has more than %d games already, so --games cannot be that low", f.dir, s.Games)
		}
		var o Outcome
		want := s.fixture(tables, n)
		if json.Unmarshal(line, &o) != nil || o.Number != want.Number || o.Seed != want.Seed || !slices.Equal(o.Bots, want.Bots) ||
			len(o.Seats) != len(o.Bots) || o.Winner < record.Nobody || o.Winner >= len(o.Seats) {
			return fmt.Errorf("%s line %d: this is not game %[2]d of the series", f.results.Name(), n+1)
		}
		if err := each(o); err != nil {
			return err
		}
		whole += int64(len(line))
	}
}

// GamePath returns where a game's log is, if it was kept.
func GamePath(dir string, number int) string {
	return filepath.Join(dir, fmt.Sprintf("game-%06d.jsonl", number))
}

// Add stores a game's outcome, after its log if that is to be kept.
func (f *Folder) Add(o Outcome, keepLog bool) error {
	if keepLog {
		file, err := os.Create(GamePath(f.dir, o.Number))
		if err != nil {
			return err
		}
		if err := errors.Join(jsongame.WriteLog(file, o.Record), file.Close()); err != nil {
			return err
		}
	}
	return json.NewEncoder(f.results).Encode(o)
}

// Close lets go of the folder.
func (f *Folder) Close() error { return errors.Join(f.results.Close(), f.lock.Close()) }

// CheckUnused fails if a new series in a folder would replace anything.
func CheckUnused(dir string) error {
	entries, _ := os.ReadDir(dir) // one that cannot be read fails when it is opened
	has := func(pattern string) bool {
		return slices.ContainsFunc(entries, func(e os.DirEntry) bool { matches, _ := filepath.Match(pattern, e.Name()); return matches })
	}
	switch {
	case has(planFile):
		return fmt.Errorf("%s already holds a series; carry it on with --resume %[1]s, or choose another folder", dir)
	case has("game-[0-9]*.jsonl"):
		return fmt.Errorf("%s holds games that the series would replace; choose another folder", dir)
	}
	return nil
}

// ReadResults returns the games that a folder's series has played, without their latencies.
func ReadResults(dir string) (results []Outcome, err error) {
	file, err := os.Open(filepath.Join(dir, resultsFile))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	// Half a line, from a series that is still running, ends them.
	for lines := json.NewDecoder(file); ; {
		var o Outcome
		if lines.Decode(&o) != nil {
			return results, nil //nolint:nilerr // as above
		}
		for seat := range o.Seats {
			o.Seats[seat].Micros = nil
		}
		results = append(results, o)
	}
}
