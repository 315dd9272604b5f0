package hostile

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/coil-arena/coil/internal/formats/coilfile"
)

func many(item string, n int) string { return strings.Repeat(item+",", n-1) + item }

func packed(text string) string { return string(coilfile.Pack([]byte(text))) }

func each(n int, item func(i int) string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = item(i)
	}
	return strings.Join(items, ",")
}

func header(side, snakes int, name string) string {
	players := each(snakes, func(i int) string { return fmt.Sprintf(`{"id":"%d","name":%q}`, i, name) })
	return fmt.Sprintf(`{"coil":1,"timeoutMs":500,"width":%d,"height":%[1]d,"ruleset":"wrapped","wrap":true,"map":"standard","players":[%s]}`+"\n", side, players)
}

func snakes(n, parts int) string {
	return each(n, func(i int) string {
		return fmt.Sprintf(`{"seat":%d,"health":100,"body":[%s]}`, i, many(fmt.Sprintf("[%d,%d]", i/128*9, 2*(i%128)), parts))
	})
}

func turns(snakes, n int) string {
	return strings.Repeat(`{"moves":"`+strings.Repeat("e", snakes)+`"}`+"\n", n)
}

// floods are files that are small, and would be huge once decoded.
func floods(chance *rand.Rand) []string {
	n := 2_000_000 + chance.IntN(100_000)
	empty := many("{}", n)
	files := []string{
		`{"coil":1,"players":[` + many("{}", 10_000_000) + `]}`,
		`{"coil":1,"notes":[` + many(`""`, n) + `]}`,
		header(7, 1, "a") + `{"snakes":[` + empty + `]}`,
		header(7, 1, "a") + `{"food":{"add":[` + many("[]", n) + `]}}`,
		`{"board":{"food":[` + empty + `]}}`,
		`{'state':{'board':{'snakes':[` + empty + `]}}}`,
		`{"frames":[` + many("1", n) + `]}`,
		"A " + strings.Repeat("*", 1<<20-9),
		"A .\nA: length=1000000",
		strings.Repeat("\n", 3*n) + "A",
	}
	for i, file := range files {
		files[i] = packed(file)
	}
	return files
}

// costlyGames may be imported. Each is as large as can be in one way.
func costlyGames() []string {
	everywhere := each(255*255, func(i int) string { return fmt.Sprintf("[%d,%d]", i%255, i/255) })
	return []string{
		header(255, 2, "a") + `{"hazards":{"add":[` + everywhere + `]},"snakes":[` + snakes(2, 3) + "]}\n" + turns(2, 1000),
		header(255, 256, strings.Repeat("<", 1000)) + `{"food":{"add":[` + everywhere + `]},"snakes":[` + snakes(256, 800) + "]}\n" + turns(256, 100),
		header(255, 2, "a") + `{"food":{"add":[` + many("[5,5]", 255*255) + `]},"snakes":[` + snakes(2, 3) + "]}\n" + turns(2, 5),
		header(48, 2, "a") + `{"food":{"add":[` + many("[5,5]", 48*48) + `]},"hazards":{"add":[` + many("[6,6]", 5000) + `]},"snakes":[` + snakes(2, 1100) + "]}\n" + turns(2, 600),
	}
}

// absurdGames are refused today, but an earlier release may have stored them.
func absurdGames() []string {
	return []string{
		header(7, 2, "a") + `{"snakes":[` + snakes(2, 20_000) + "]}\n" + turns(2, 600),
		header(11, 2, "a") + `{"food":{"add":[` + many("[5,5]", 200_000) + `]},"snakes":[` + snakes(2, 3) + "]}\n" + turns(2, 5),
	}
}

// moveRequests are for the built-in bots.
func moveRequests() []string {
	crowd := each(1024, func(i int) string {
		return fmt.Sprintf(`{"id":"%d","health":99,"body":[%s]}`, i, many(fmt.Sprintf(`{"x":%d,"y":%d}`, i%32*7, i/32*7), 3))
	})
	return []string{
		`{"board":{"snakes":[` + many("{}", 2_700_000) + `]}}`,
		`{"turn":1,"you":{"id":"0"},"board":{"width":255,"height":255,"snakes":[` + crowd + `]}}`,
		`{"turn":1,"you":{"id":"0","health":99,"body":[` + many(`{"x":1,"y":1}`, 290_000) + `]},"board":{"width":255,"height":255}}`,
	}
}

// bodies go to every route of the API that takes one.
func bodies(chance *rand.Rand) []string {
	list := []string{"bots", "names", "networks", "yardsticks", "settings"}[chance.IntN(5)]
	return []string{
		`{"` + list + `":[` + many("1", 500_000) + `]}`,
		`{"` + list + `":[` + many("1", 2000) + `]}`,
		`{` + each(80_000, func(i int) string { return fmt.Sprintf(`"%d":1`, i) }) + `}`,
		`{"name":"` + strings.Repeat("<", 1_000_000) + `"}`,
		strings.Repeat("[", 1_000_000),
		`{"bots":["simple"],"position":{"board":{"snakes":[` + many("{}", 300_000) + `]}}}`,
	}
}
