package sanitize

import "regexp"

const (
	number = `[$€£]?\d*[.,]?\d+(e[-+]?\d+)?%?`
	date   = `\d+([-/.:]\d+){1,2}|(\d+[- ]?)?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[- ]?\d+`
)

// notText is what a spreadsheet would take for a formula, a number, a date or a truth value.
var notText = regexp.MustCompile(`(?i)^\s*([=+\-@]|(` + number + `|` + date + `|true|false)\s*$)`)

// Cell returns a name as the cell of a CSV file, so that a spreadsheet shows it as it is.
func Cell(name string) string {
	if name = Line(name); notText.MatchString(name) {
		return "'" + name
	}
	return name
}
