package format

// CellChars is a set of ASCII characters, such as those that a cell of a grid may hold.
type CellChars [2]uint64

// CellCharsOf returns the set of the characters of an ASCII text.
func CellCharsOf(chars string) (set CellChars) {
	for _, c := range []byte(chars) {
		set = set.With(c)
	}
	return set
}

// OnlyChar returns the set of one ASCII character.
func OnlyChar(c byte) CellChars { return CellChars{}.With(c) }

// Has reports whether an ASCII character is in the set.
func (s CellChars) Has(c byte) bool { return s[c>>6&1]>>(c&63)&1 != 0 }

// With returns the set with one more character.
func (s CellChars) With(c byte) CellChars {
	s[c>>6&1] |= 1 << (c & 63)
	return s
}

// Empty reports whether the set has no characters.
func (s CellChars) Empty() bool { return s == CellChars{} }

// And returns the characters that are in both sets.
func (s CellChars) And(t CellChars) CellChars { return CellChars{s[0] & t[0], s[1] & t[1]} }

// Or returns the characters that are in either set.
func (s CellChars) Or(t CellChars) CellChars { return CellChars{s[0] | t[0], s[1] | t[1]} }

// Without returns the characters that are not in t.
func (s CellChars) Without(t CellChars) CellChars { return CellChars{s[0] &^ t[0], s[1] &^ t[1]} }

// Among returns those characters of a text that are in the set, in their order.
func (s CellChars) Among(chars string) string {
	var found []byte
	for _, c := range []byte(chars) {
		if s.Has(c) {
			found = append(found, c)
		}
	}
	return string(found)
}
