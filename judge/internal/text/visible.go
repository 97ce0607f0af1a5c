package text

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// Ellipsis stands for text that was cut.
const Ellipsis = "…"

// Visible makes s one line that is safe on a terminal. Controls, invalid UTF-8
// and characters that are invisible or reorder text become escapes such as
// \x1b and \u200b. Applying it twice changes nothing more.
func Visible(s string) string { return escape(s, false) }

// VisibleLines is like Visible, but keeps newlines and tabs. CRLF becomes a newline.
func VisibleLines(s string) string {
	return escape(strings.ReplaceAll(s, "\r\n", "\n"), true)
}

// escape copies s only if something in it has to be escaped. keepLayout leaves newlines and tabs as they are.
func escape(s string, keepLayout bool) string {
	var out strings.Builder
	copied := 0
	for i := 0; i < len(s); {
		c := s[i]
		if ' ' <= c && c <= '~' || keepLayout && (c == '\n' || c == '\t') {
			i++
			continue
		}
		r, size := utf8.DecodeRuneInString(s[i:])
		if size > 1 && isVisible(r) {
			i += size
			continue
		}
		out.WriteString(s[copied:i])
		switch {
		case r == '\t':
			out.WriteString(`\t`)
		case r == '\n':
			out.WriteString(`\n`)
		case r == '\r':
			out.WriteString(`\r`)
		case size == 1:
			fmt.Fprintf(&out, `\x%02x`, c)
		case r <= 0xffff:
			fmt.Fprintf(&out, `\u%04x`, r)
		default:
			fmt.Fprintf(&out, `\U%08x`, r)
		}
		i += size
		copied = i
	}
	if copied == 0 {
		return s
	}
	return out.String() + s[copied:]
}

// isVisible reports whether r shows on a screen. Unicode counts Hangul fillers
// and variation selectors as printable, though they do not show.
func isVisible(r rune) bool {
	return unicode.IsPrint(r) && !unicode.In(r, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector)
}

// Width is the number of terminal columns that s takes.
func Width(s string) int { return uniseg.StringWidth(s) }

// Truncate cuts s to at most width columns, the last being an ellipsis if
// anything was cut.
func Truncate(s string, width int) string {
	if width <= 0 {
		return ""
	}
	used := 0
	keep := 0   // the bytes that leave a column free for the ellipsis
	state := -1 // uniseg's state at the start of a string
	for rest := s; rest != ""; {
		var w int
		_, rest, w, state = uniseg.FirstGraphemeClusterInString(rest, state)
		used += w
		if used > width {
			return s[:keep] + Ellipsis
		}
		if used < width {
			keep = len(s) - len(rest)
		}
	}
	return s
}
