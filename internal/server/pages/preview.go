package pages

import (
	"bytes"
	"fmt"
	"html"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/coil-arena/coil/internal/live/daily"
	"github.com/coil-arena/coil/internal/server/identity"
	"github.com/coil-arena/coil/internal/store"
)

// preview is what a chat shows of a link.
type preview struct{ title, picture string }

func titled(title string) preview { return preview{title, "/static/shared/preview.png"} }

func previewOfGame(game store.Summary) preview {
	var names []string
	for _, p := range game.Players {
		names = append(names, p.Name)
	}
	title := strings.Join(names, " v ")
	switch {
	case game.Kind == store.Solo:
		title = fmt.Sprint(title, " scored ", game.Points)
	case len(names) == 0 || len(names) > 4:
		title = "A game of snake"
	}
	return preview{title, "/api/v1/snake/games/" + url.PathEscape(game.ID) + "/export?format=png"}
}

// previewOfMode is that of a link to /play/.
func (s *Pages) previewOfMode(r *http.Request, mode string) preview {
	if ghost := r.URL.Query().Get("ghost"); ghost != "" {
		if game, _ := s.FindGame(r.Context(), ghost); game.Kind == store.Solo {
			p := previewOfGame(game)
			p.title += ". Can you beat their ghost?"
			return p
		}
	}
	if mode != "daily" {
		return titled("Play snake in your browser")
	}
	var twists []string
	for _, twist := range daily.On(time.Now()).Twists {
		twists = append(twists, string(twist))
	}
	return titled("Today’s snake challenge: " + strings.Join(twists, " + "))
}

// share serves a page whose link people pass on. Chats run no script, and need a whole address.
func (s *Pages) share(w http.ResponseWriter, r *http.Request, name string, p preview) {
	identity.GuestToken(w, r)
	tags := fmt.Appendf(nil, `</title>
<meta property="og:site_name" content="Coil">
<meta property="og:title" content="%s">
<meta property="og:image" content="%s">
<meta name="twitter:card" content="summary_large_image">`, html.EscapeString(p.title), html.EscapeString(s.Origin(r).String()+p.picture))
	page, _ := newAsset(".html", bytes.Replace(s.site.pages[name].plain, []byte("</title>"), tags, 1)) // a buffer takes everything
	page.serve(w, r, http.StatusOK)
}
