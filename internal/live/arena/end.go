package arena

// end keeps everyone's score, even after a panic, and lets them go.
func (a *arena) end() {
	for _, p := range a.session.Players {
		a.session.Guard(func() { a.endLife(p) })
		p.Dismiss(a.session.Goodbye())
	}
}
