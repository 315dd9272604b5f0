// Package sanitize makes users' text safe for a terminal, a spreadsheet or a page. It knows
// nothing of where the text came from.
package sanitize

import (
	"strconv"
	"strings"
	"unicode"
)

// Line writes as escapes whatever could move the cursor, change colours, reorder
// the text around it or start a line of its own.
func Line(text string) string {
	var line strings.Builder
	for _, r := range text {
		if unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			line.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		} else {
			line.WriteRune(r)
		}
	}
	return line.String()
}
