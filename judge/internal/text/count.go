package text

import (
	"strconv"
	"strings"
)

// Count writes a number with a regular noun: "1 case", "12,000 cases".
func Count(n int, noun string) string {
	if n != 1 {
		noun = plural(noun)
	}
	return Number(n) + " " + noun
}

// Number writes n with commas between thousands.
// The module go-humanize does the same, but it adds to the start of every command.
func Number(n int) string {
	s := strconv.Itoa(n)
	for i := len(s) - 3; i > 0 && isDigit(s[i-1]); i -= 3 {
		s = s[:i] + "," + s[i:]
	}
	return s
}

func plural(noun string) string {
	for _, ending := range [...]string{"s", "x", "ch", "sh"} {
		if strings.HasSuffix(noun, ending) {
			return noun + "es"
		}
	}
	stem, endsInY := strings.CutSuffix(noun, "y")
	afterConsonant := strings.TrimRight(stem, "aeiou") == stem
	if endsInY && afterConsonant {
		return stem + "ies"
	}
	return noun + "s"
}

// List writes names as a sentence does: "a", "a and b", "a, b and c".
func List(names []string) string {
	last := len(names) - 1
	if last < 1 {
		return strings.Join(names, "")
	}
	return strings.Join(names[:last], ", ") + " and " + names[last]
}

// ListSome is List for at most so many names, and counts the rest: "a, b and 3 others".
func ListSome(names []string, most int) string {
	if len(names) <= most {
		return List(names)
	}
	return List(append(names[:most:most], Count(len(names)-most, "other")))
}
