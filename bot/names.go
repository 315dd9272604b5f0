package bot

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/coil-arena/coil/internal/text/spell"
)

// Names returns the names of the built-in bots.
func Names() []string { return []string{"random", "simple", "expert"} }

// Named returns the built-in bot of that name. The expert takes options after a colon,
// with commas between them: a level (expert:easy, expert:medium, expert:full), or the
// limits of [Expert], as in expert:20ms, expert:5000nodes or expert:1s,4threads,256MB. With
// 5lapses, it leaves 5% of its moves to [Random].
func Named(name string) (Bot, error) {
	name, options, hasOptions := strings.Cut(name, ":")
	b, known := map[string]Bot{"random": Random{}, "simple": Simple{}, "expert": Expert{}}[name]
	switch {
	case !known:
		return nil, spell.Unknown("bot", name, Names())
	case !hasOptions:
		return b, nil
	case name != "expert":
		return nil, fmt.Errorf("the bot %s takes no options", name)
	}
	levels := map[string]Expert{"easy": easy, "medium": medium, "full": {}}
	if level, ok := levels[options]; ok {
		return level, nil
	}
	var e Expert
	for option := range strings.SplitSeq(options, ",") {
		if _, ok := levels[option]; ok {
			return nil, fmt.Errorf("the expert's level %s goes alone, with no other option", option)
		}
		if err := e.set(option); err != nil {
			return nil, err
		}
	}
	if e.Nodes > 0 && e.Threads > 1 {
		return nil, fmt.Errorf("expert:%s would not repeat; give nodes or threads, not both", options)
	}
	return e, nil
}

func (e *Expert) set(option string) error {
	for _, limit := range []struct {
		unit        string
		field       *int
		most, scale int
	}{{"nodes", &e.Nodes, 1e9, 1}, {"threads", &e.Threads, 256, 1}, {"thread", &e.Threads, 256, 1}, {"MB", &e.TableBytes, 1024, 1 << 20}} {
		if number, found := strings.CutSuffix(option, limit.unit); found {
			n, err := strconv.Atoi(number)
			if err != nil || n < 1 || n > limit.most {
				return fmt.Errorf("the expert's option %.40q needs a whole number from 1 to %d", option, limit.most)
			}
			*limit.field = n * limit.scale
			return nil
		}
	}
	if number, found := strings.CutSuffix(option, "lapses"); found {
		var err error
		if e.lapses, err = strconv.ParseUint(number, 10, 64); err != nil || e.lapses > 100 {
			return fmt.Errorf("the expert's option %.40q needs a percentage from 0 to 100", option)
		}
		return nil
	}
	var err error
	if e.Time, err = time.ParseDuration(option); err != nil {
		return fmt.Errorf("the expert has no option %.40q; give one of easy, medium and full, or limits such as 20ms, 5000nodes, 2threads or 64MB", option)
	}
	if e.Time <= 0 {
		return fmt.Errorf("the expert's time to think is %s, but must be above 0", option)
	}
	return nil
}
