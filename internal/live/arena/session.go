package arena

import "github.com/coil-arena/coil/internal/live"

// hooks are the arena as its session's [live.Game].
type hooks struct{ *arena }

func (a hooks) Welcome(p *player, returned bool) {
	if p.seen = (view{}); p.life != nil {
		p.life.boost = false
	}
	p.Send(live.Encode("snapshot", map[string]any{
		"you": p.ID, "name": p.Name, "color": p.Color, "playing": a.playing(p), "returned": returned,
		"arena": a.number, "side": a.terms.Side, "sight": viewMargin, "tickMs": tickLength.Milliseconds(), "chat": a.session.Chat,
	}))
}

func (a hooks) Obey(p *player, cmd command) error { return a.obey(p, cmd) }

func (a hooks) Steer(p *player, key live.Key) { a.steer(p, key) }

func (a hooks) Remove(p *player, why live.Goodbye) { a.remove(p, why) }
