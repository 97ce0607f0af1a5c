package casename

import (
	"strings"
	"unicode"
)

// role is what a file is to its case.
type role int

const (
	noRole role = iota
	inputRole
	answerRole
)

// contradicts reports whether r is known, and differs from another role.
func (r role) contradicts(other role) bool { return r != noRole && r != other }

// scope says where in a name a word counts. If a name has several words, the one with the widest scope decides.
type scope int

const (
	// numberedExtension is for a word with other meanings: it counts only as the extension of a name with a number.
	numberedExtension scope = iota + 1
	// wholeWord counts wherever it is not part of a longer word.
	wholeWord
	// anywhere counts within a longer word too, as in sampleinput1.
	anywhere
)

// vocabulary has the words that mark a file's role. Those of one row are usually found together,
// which tells in1 and out1 from input1 and output1 when a folder has both.
var vocabulary = []struct {
	scope           scope
	inputs, answers []string
}{
	{anywhere, []string{"inputs", "input"}, []string{"outputs", "output", "answers", "answer", "expected"}},
	{wholeWord, []string{"in", "inp"}, []string{"out", "ans"}},
	{wholeWord, []string{"stdin"}, []string{"stdout"}},
	{numberedExtension, []string{"i"}, []string{"a", "o", "ou", "ok", "sol", "res", "exp", "expect"}},
}

// qualifiers may stand before a word for an answer, and are then part of it, as in expected_output.
var qualifiers = []string{"expected", "correct", "exp"}

const separators = "._- "

// marker is a word of the vocabulary, where it was found in a name. The zero marker stands for none.
type marker struct {
	role  role
	scope scope
	// row is the word's place in the vocabulary.
	row        int
	start, end int
}

// cutFrom returns the name with a placeholder for the marker. No name of a file can hold that character.
func (m marker) cutFrom(name string) string { return name[:m.start] + "\x00" + name[m.end:] }

func (m marker) followsDot(name string) bool { return m.start > 0 && name[m.start-1] == '.' }

// markersIn finds all the markers in a name.
func markersIn(name string) []marker {
	lower := lowerASCII(name)
	var markers []marker
	find := func(word string, m marker) {
		for strings.Contains(lower[m.end:], word) {
			m.start = m.end + strings.Index(lower[m.end:], word)
			m.end = m.start + len(word)
			if m.scope == anywhere || isBoundary(name, m.start) && isBoundary(name, m.end) {
				markers = append(markers, m)
			}
		}
	}
	for row, words := range vocabulary {
		for _, word := range words.inputs {
			find(word, marker{role: inputRole, scope: words.scope, row: row})
		}
		for _, word := range words.answers {
			find(word, marker{role: answerRole, scope: words.scope, row: row})
		}
	}
	return markers
}

// withQualifier extends the marker of an answer over a qualifier before it.
func (m marker) withQualifier(name string) marker {
	before := lowerASCII(strings.TrimRight(name[:m.start], separators))
	for _, qualifier := range qualifiers {
		start := len(before) - len(qualifier)
		if m.role == answerRole && strings.HasSuffix(before, qualifier) && isBoundary(name, start) {
			m.start = start
			m.scope = anywhere
			break
		}
	}
	return m
}

// extensionMarker finds the last marker that follows a dot and has no letter after it, as in 1.in, a.in.1 and a.in1.
// The marker of I.1 and O.1 leads the name instead.
func extensionMarker(name string) marker {
	var last marker
	for _, m := range markersIn(name) {
		qualified := m.withQualifier(name)
		if qualified.followsDot(name) {
			m = qualified
		}
		endsLater := m.end > last.end
		isLonger := m.end == last.end && m.start < last.start
		if m.isExtension(name) && (endsLater || isLonger) {
			last = m
		}
	}
	return last
}

func endsInExtensionMarker(name string) bool { return extensionMarker(name).end == len(name) }

// isExtension reports whether the marker stands where extensionMarker looks for one.
func (m marker) isExtension(name string) bool {
	if m.scope == numberedExtension && !hasDigit(name) {
		return false
	}
	endsWord := m.end == len(name) || !isLetter(name[m.end])
	return endsWord && (m.followsDot(name) || m.leadsNumber(name))
}

// leadsNumber reports whether the marker is the letter of a name such as I.1 or O.1. The letter of A.1 is
// likelier to name a problem than an answer.
func (m marker) leadsNumber(name string) bool {
	letter, number, _ := strings.Cut(name, ".")
	isFirstLetter := m.start == 0 && m.end == 1 && len(letter) == 1
	return isFirstLetter && isNumber(number) && !strings.EqualFold(letter, "a")
}

// wordMarker finds the marker with the widest scope in a name that has no extension. Of equals it takes the one
// that starts the name, or else the last, so that input_out_of_range and log_in_out are read rightly.
func wordMarker(name string) marker {
	var best marker
	for _, m := range markersIn(name) {
		m = m.withQualifier(name)
		if m.scope == numberedExtension || m.scope < best.scope {
			continue
		}
		switch {
		case m.scope > best.scope:
			best = m
		case m.start == best.start: // One word starts with the other, as "inputs" does with "input".
			best.end = max(best.end, m.end)
		case m.start == 0 || best.start > 0 && m.start > best.start:
			best = m
		}
	}
	return best
}

// isBoundary reports whether a word may begin or end at an index: not between two letters, unless as in myInput.
func isBoundary(name string, i int) bool {
	if i == 0 || i == len(name) || !isLetter(name[i-1]) || !isLetter(name[i]) {
		return true
	}
	return unicode.IsLower(rune(name[i-1])) && 'A' <= name[i] && name[i] <= 'Z'
}

// isLetter takes every byte beyond ASCII for part of a letter.
func isLetter(c byte) bool { return c > unicode.MaxASCII || unicode.IsLetter(rune(c)) }

// lowerASCII is strings.ToLower that keeps every index as it is.
func lowerASCII(s string) string {
	lower := []byte(s)
	for i, c := range lower {
		if 'A' <= c && c <= 'Z' {
			lower[i] += 'a' - 'A'
		}
	}
	return string(lower)
}

const digits = "0123456789"

func hasDigit(s string) bool { return strings.ContainsAny(s, digits) }

func isNumber(s string) bool { return s != "" && strings.Trim(s, digits) == "" }
