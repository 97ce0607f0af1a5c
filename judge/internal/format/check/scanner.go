package check

import (
	"errors"
	"io"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

const (
	endOfFile  = -1
	bufferSize = 64 << 10
)

// scanner is a window on the input that knows its line and column.
type scanner struct {
	name      string
	r         io.Reader // nil once all is in buf
	readErr   error
	buf       []byte
	at        int
	base      int64 // the offset of buf in the input
	line      int
	lineStart int64
}

func (s *scanner) offset() int64 { return s.base + int64(s.at) }

func (s *scanner) pos() diag.Pos { return s.posBefore(0) }

// posBefore is the place some bytes back on this line.
func (s *scanner) posBefore(n int64) diag.Pos {
	return diag.Pos{File: s.name, Line: s.line, Column: int(s.offset()-n-s.lineStart) + 1}
}

// window returns the unread input: at least n bytes, unless it ends sooner.
func (s *scanner) window(n int) []byte {
	if len(s.buf)-s.at < n && s.r != nil {
		s.fill(n)
	}
	return s.buf[s.at:]
}

func (s *scanner) fill(n int) {
	s.base += int64(s.at)
	s.buf, s.at = slices.Grow(s.buf[:copy(s.buf, s.buf[s.at:])], max(n, bufferSize)), 0
	read, err := io.ReadAtLeast(s.r, s.buf[len(s.buf):cap(s.buf)], n-len(s.buf))
	if s.buf = s.buf[:len(s.buf)+read]; err != nil {
		if s.r = nil; !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) {
			s.readErr = err
		}
	}
}

func (s *scanner) peek() int {
	if w := s.window(1); len(w) > 0 {
		return int(w[0])
	}
	return endOfFile
}

// token returns the bytes before the next blank or control character, at most limit of them.
func (s *scanner) token(limit int) []byte {
	w := s.window(limit)
	n := 0
	for n < min(len(w), limit) && w[n] > ' ' {
		n++
	}
	return w[:n]
}

// newline consumes a newline that peek has seen.
func (s *scanner) newline() {
	s.at++
	s.line++
	s.lineStart = s.offset()
}

// atLine reports whether the next line is exactly this text.
func (s *scanner) atLine(line string) bool {
	w, n := s.window(len(line)+1), len(line)
	return len(w) >= n && string(w[:n]) == line && (len(w) == n && n > 0 || len(w) > n && w[n] == '\n')
}

// plainInteger reads a well-formed int64 that a space or newline follows. For anything else, size is 0.
func plainInteger(w []byte) (value int64, size int) {
	const longest = 19
	start := 0
	if len(w) > 0 && w[0] == '-' {
		start = 1
	}
	var n uint64
	for i := start; i < len(w) && i <= start+longest; i++ {
		c := w[i]
		if c-'0' < 10 {
			n = n*10 + uint64(c-'0')
			continue
		}
		if c != ' ' && c != '\n' || i == start || w[start] == '0' && i > 1 || int64(n) < 0 {
			break
		}
		if start == 1 {
			return -int64(n), i
		}
		return int64(n), i
	}
	return 0, 0
}

// found describes what comes next.
func (s *scanner) found() string {
	first := s.offset() == s.lineStart
	switch c := s.peek(); {
	case c == endOfFile:
		return "the end of the file"
	case c == '\n' && first:
		return "an empty line"
	case c == '\n':
		return "the end of the line"
	case c == ' ' && first:
		return "a space at the start of the line"
	case c == ' ':
		return "an extra space"
	case c == '\t':
		return "a tab"
	case c == '\r':
		return "a carriage return"
	case c < ' ':
		return "the control character " + text.Visible(string(rune(c)))
	}
	return format.Quote(string(s.token(4 * format.MaxQuoted)))
}

func (s *scanner) expected(wanted string) *diag.Error {
	return diag.Errorf(s.pos(), "expected %s, but found %s", wanted, s.found())
}
