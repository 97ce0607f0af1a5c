package format

import (
	"strconv"

	"github.com/gavel-judge/gavel/judge/internal/text"
)

// MaxQuoted is how many characters of a user's text a message shows.
const MaxQuoted = 40

// ShortNumber shortens a long number for a message, and says how long it was.
func ShortNumber(number string) string {
	if len(number) <= MaxQuoted {
		return number
	}
	return number[:MaxQuoted/2] + text.Ellipsis + " (" + strconv.Itoa(len(number)) + " characters)"
}

// Quote puts the start of a user's text in quotes for a message, with control characters made visible.
func Quote(s string) string {
	start := s[:min(len(s), 4*MaxQuoted)]
	return `"` + text.Truncate(text.Visible(start), MaxQuoted) + `"`
}
