package workshop

import (
	"regexp"
	"strings"

	"github.com/coil-arena/coil/internal/players/sandbox"
)

// These hand a program to the official starter's server, which wants all four functions. Coil runs neither.
const (
	pythonEnding = `

# As main.py of the official Battlesnake starter, this serves the bot.
if __name__ == "__main__":
    from server import run_server

    def _move(game_state):
        answer = move(game_state)
        return {"move": answer} if isinstance(answer, str) else answer

    run_server({
        "info": lambda: {"apiversion": "1", **globals().get("info", dict)()},
        "start": globals().get("start", lambda game_state: None),
        "move": _move,
        "end": globals().get("end", lambda game_state: None),
    })
`
	javaScriptEnding = `
// As index.js of the official Battlesnake starter, this serves the bot.
import runServer from "./server.js";
runServer({
  info: () => ({ apiversion: "1", ...(typeof info === "function" && info()) }),
  start: typeof start === "function" ? start : () => {},
  move: (gameState) => [move(gameState)].map((answer) => (typeof answer === "string" ? { move: answer } : answer))[0],
  end: typeof end === "function" ? end : () => {},
});
`
)

// A program that has one of these has made its own arrangements.
var servesItself = regexp.MustCompile(`run_server|runServer|module\.exports|\bexports\.|export default`)

// AsFile returns a program as a file for "coil play", and for the official starter.
func AsFile(p sandbox.Program) (name string, content []byte) {
	name, ending := "main.py", pythonEnding
	if p.Language == sandbox.JavaScript {
		name, ending = "index.js", javaScriptEnding
	}
	if servesItself.MatchString(p.Source) {
		ending = ""
	}
	return name, []byte(strings.TrimRight(p.Source, "\n") + "\n" + ending)
}
