package position

import "github.com/coil-arena/coil/rules"

// Bots know of wrapping only by the name "wrapped", so the version says that the rest is classic.
const version, classicVersion = "coil", "coil-classic"

// RulesetInAPI returns the name and version by which a request states its rules.
func RulesetInAPI(r rules.Ruleset) (string, string) {
	switch {
	case r.Wrap && r.Classic:
		return "wrapped", classicVersion
	case r.Wrap && r.Name == "standard":
		return "wrapped", version
	case r.Wrap && r.Name == "constrictor":
		return "wrapped_constrictor", version
	}
	return r.Name, version
}

// RulesetFromAPI is the inverse of [RulesetInAPI].
func RulesetFromAPI(name, version string) (rules.Ruleset, error) {
	if name != "wrapped" || version != classicVersion {
		return rules.Named(name)
	}
	r := rules.Classic()
	r.Wrap = true
	return r, nil
}
