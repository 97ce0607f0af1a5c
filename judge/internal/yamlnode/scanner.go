package yamlnode

import (
	"bytes"
	"strings"
)

// scanner passes over the tokens of YAML for an outline. It ends each token where yaml.v3 does,
// so that the commas and dashes within a text never count as values.
type scanner struct {
	source            []byte
	offset, lineStart int
}

func (s *scanner) atEnd() bool { return s.offset >= len(s.source) }

// peek returns the next byte, or 0 at the end.
func (s *scanner) peek() byte {
	if s.atEnd() {
		return 0
	}
	return s.source[s.offset]
}

// column counts bytes from 0. That suits indentation, which is ASCII.
func (s *scanner) column() int { return s.offset - s.lineStart }

// breakAt returns the length of the line break at an offset, or 0 if there is none.
func (s *scanner) breakAt(offset int) int {
	if offset >= len(s.source) {
		return 0
	}
	switch s.source[offset] {
	case '\n', '\r':
		return 1
	case 0xc2, 0xe2: // These bytes start the line breaks beyond ASCII.
		for _, wide := range [...]string{"\u0085", "\u2028", "\u2029"} {
			if bytes.HasPrefix(s.source[offset:], []byte(wide)) {
				return len(wide)
			}
		}
	}
	return 0
}

// isBlankAt reports whether an offset has white space, or is the end.
func (s *scanner) isBlankAt(offset int) bool {
	return offset >= len(s.source) || s.source[offset] == ' ' || s.source[offset] == '\t' || s.breakAt(offset) > 0
}

func (s *scanner) atDocumentMarker() bool {
	rest := s.source[s.offset:]
	startsAsMarker := bytes.HasPrefix(rest, []byte("---")) || bytes.HasPrefix(rest, []byte("..."))
	return s.column() == 0 && startsAsMarker && s.isBlankAt(s.offset+len("---"))
}

// advance passes over one line break, or else one byte.
func (s *scanner) advance() {
	length := s.breakAt(s.offset)
	s.offset = min(s.offset+max(length, 1), len(s.source))
	if length > 0 {
		s.lineStart = s.offset
	}
}

// skipRestOfLine stops before the line break.
func (s *scanner) skipRestOfLine() {
	for !s.atEnd() && s.breakAt(s.offset) == 0 {
		s.offset++
	}
}

func (s *scanner) skipSpace() {
	for !s.atEnd() && s.isBlankAt(s.offset) {
		s.advance()
	}
}

func (s *scanner) skipSpaceAndComments() {
	s.skipSpace()
	for s.peek() == '#' {
		s.skipRestOfLine()
		s.skipSpace()
	}
}

// skipAnchor passes over an anchor or an alias.
func (s *scanner) skipAnchor() {
	s.offset++
	for !s.isBlankAt(s.offset) && strings.IndexByte("?:,]}", s.peek()) < 0 {
		s.offset++
	}
}

func (s *scanner) skipTag() {
	for !s.isBlankAt(s.offset) {
		s.offset++
	}
}

// skipQuoted passes over a text in quotes. A doubled single quote ends one text and starts another,
// which does no harm, because the outline counts entries and not texts.
func (s *scanner) skipQuoted() {
	mark := s.peek()
	s.advance()
	for !s.atEnd() && s.peek() != mark {
		if mark == '"' && s.peek() == '\\' {
			s.advance()
		}
		s.advance()
	}
	s.advance()
}

// skipPlain passes over a text without quotes, which goes on in lines that are indented more than its collection.
func (s *scanner) skipPlain(indentation int, inBrackets bool) {
	s.advance()
	for {
		for !s.isBlankAt(s.offset) {
			if s.atEndOfPlain(inBrackets) {
				return
			}
			s.offset++
		}
		afterWord := *s
		s.skipSpace()
		leavesBlock := !inBrackets && s.column() <= indentation
		if s.atEnd() || s.peek() == '#' || s.atDocumentMarker() || leavesBlock {
			*s = afterWord
			return
		}
	}
}

func (s *scanner) atEndOfPlain(inBrackets bool) bool {
	switch s.peek() {
	case ':':
		return s.isBlankAt(s.offset + 1)
	case ',', '?', '[', ']', '{', '}':
		return inBrackets
	}
	return false
}

// skipBlockScalar passes over a text that starts with "|" or ">", in a collection with the given indentation.
func (s *scanner) skipBlockScalar(indentation int) {
	textColumn := 0 // Unless the header gives it, the first line of the text does.
	s.offset++
	for strings.IndexByte("+-123456789", s.peek()) >= 0 {
		if s.peek() >= '1' {
			textColumn = max(indentation, 0) + int(s.peek()-'0')
		}
		s.offset++
	}
	for !s.atEnd() {
		s.skipRestOfLine()
		afterLine := *s
		widest := s.skipIndentation()
		if textColumn == 0 {
			textColumn = max(widest, indentation+1, 1)
		}
		if s.column() < textColumn {
			*s = afterLine
			return
		}
	}
}

// skipIndentation passes over spaces and line breaks, and returns the highest column that it reached.
func (s *scanner) skipIndentation() (widest int) {
	for s.peek() == ' ' || s.breakAt(s.offset) > 0 {
		s.advance()
		widest = max(widest, s.column())
	}
	return widest
}
