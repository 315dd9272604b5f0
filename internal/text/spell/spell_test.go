package spell

import "testing"

func TestUnknown(t *testing.T) {
	for name, want := range map[string]string{
		"royal":    `unknown ruleset "royal"; did you mean "royale"?`,
		"STANDARD": `unknown ruleset "STANDARD"; did you mean "standard"?`,
		"stadnard": `unknown ruleset "stadnard"; did you mean "standard"?`,
		"chess":    `unknown ruleset "chess"; choose from standard, royale`,
		"":         `unknown ruleset ""; choose from standard, royale`,
	} {
		if got := Unknown("ruleset", name, []string{"standard", "royale"}).Error(); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}
