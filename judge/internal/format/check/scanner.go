package check

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"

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
	at        int   // the first unread byte of buf
	base      int64 // the offset of buf in the input
	line      int
	lineStart int64 // the offset of this line in the input
	started   bool  // the line has a field already, so a space is due before the next
	lastLine  int   // the line that was read last

	loose bool
	looseState
}

func (s *scanner) offset() int64 { return s.base + int64(s.at) }

// progress returns a number that grows with each line that is read, even a blank one that was skipped before.
func (s *scanner) progress() int64 { return s.offset() - int64(s.blankLines) }

func (s *scanner) pos() diag.Pos { return s.posBefore(0) }

// errorOnLine returns an error at the start of a line, for a rule that the line breaks as a whole.
func (s *scanner) errorOnLine(line int, message string, args ...any) *diag.Error {
	return diag.Errorf(diag.Pos{File: s.name, Line: max(line, 1), Column: 1}, message, args...)
}

// faultHere returns err as a *diag.Error if it is about the next unread byte, and otherwise nil.
func (s *scanner) faultHere(err error) *diag.Error {
	fault, ok := errors.AsType[*diag.Error](err)
	if !ok || fault.Pos != s.pos() {
		return nil
	}
	return fault
}

// posBefore returns the place n bytes back on this line.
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

// fill moves the unread bytes to the front of the buffer, and reads until there are n of them.
func (s *scanner) fill(n int) {
	unread := copy(s.buf, s.buf[s.at:])
	s.buf = slices.Grow(s.buf[:unread], max(n, bufferSize))
	s.base += int64(s.at)
	s.at = 0
	read, err := io.ReadAtLeast(s.r, s.buf[unread:cap(s.buf)], n-unread)
	s.buf = s.buf[:unread+read]
	if err == nil {
		return
	}
	s.r = nil
	if !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) {
		s.readErr = err
	}
}

// peek returns the next byte without consuming it, or endOfFile.
func (s *scanner) peek() int {
	w := s.window(1)
	if len(w) > 0 {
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

// byteAfter reports whether a text comes next, and returns the byte that follows it, or endOfFile.
func (s *scanner) byteAfter(fixed string) (next int, found bool) {
	rest, found := bytes.CutPrefix(s.window(len(fixed)+1), []byte(fixed))
	if len(rest) == 0 {
		return endOfFile, found
	}
	return int(rest[0]), found
}

// comesNext reports whether the unread input starts with a text.
func (s *scanner) comesNext(fixed string) bool {
	w := s.window(len(fixed))
	return len(w) >= len(fixed) && string(w[:len(fixed)]) == fixed
}

// skip consumes a text if it comes next, and reports whether it did.
func (s *scanner) skip(fixed string) bool {
	if s.loose {
		return s.skipLoosely(fixed)
	}
	found := s.comesNext(fixed)
	if found {
		s.at += len(fixed)
	}
	return found
}

// atLine reports whether the next line is exactly this text. If its newline is missing, endLine reports that.
func (s *scanner) atLine(line string) bool {
	if s.loose {
		return s.atLineLoosely(line)
	}
	next, found := s.byteAfter(line)
	return found && (next == '\n' || next == endOfFile)
}

// space consumes the space before a field, if one is due. It returns false if that space is missing.
func (s *scanner) space() bool {
	if s.started {
		if s.loose {
			return s.skipLoosely(" ")
		}
		if s.peek() != ' ' {
			return false
		}
		s.at++
	}
	s.started = true
	return true
}

// gap returns how many bytes come before the next field.
func (s *scanner) gap() int {
	switch {
	case !s.started:
		return 0
	case s.loose:
		return s.afterBlanks(0)
	}
	return 1
}

// isSpace reports whether a byte can separate two values.
func (s *scanner) isSpace(c int) bool { return c == ' ' || s.loose && isBlank(c) }

// nextLine consumes the newline that comes next.
func (s *scanner) nextLine() {
	s.at++
	s.line++
	s.lineStart = s.offset()
}

// endLine consumes the newline that must come next.
func (s *scanner) endLine() error {
	if s.loose {
		return s.endLineLoosely()
	}
	switch s.peek() {
	case '\n':
		s.lastLine = s.line
		s.nextLine()
		s.started = false
		return nil
	case endOfFile:
		if s.offset() == s.lineStart {
			return s.expected("an empty line")
		}
		return diag.Errorf(s.pos(), "the last line does not end with a newline")
	case ' ':
		w := s.window(format.MaxQuoted)
		rest := bytes.TrimLeft(w, " ")
		if len(rest) == 0 || rest[0] == '\n' {
			return diag.Errorf(s.pos(), "the line ends with a space")
		}
		s.at += len(w) - len(rest)
	}
	return s.expected("the end of the line")
}

// literal consumes a field of fixed text.
func (s *scanner) literal(fixed string) error {
	if !s.space() {
		return s.expected(format.Quote(fixed))
	}
	if s.skipField(fixed) {
		return nil
	}
	if fixed == "" {
		return s.expected("an empty line")
	}
	line, _, _ := bytes.Cut(s.window(len(fixed)+1), []byte("\n"))
	if strings.Contains(fixed, " ") && len(line) > 0 {
		return diag.Errorf(s.pos(), "expected %s, but found %s", format.Quote(fixed), format.Quote(string(line)))
	}
	return s.expected(format.Quote(fixed))
}

// skipField consumes a text if it comes next and is not just the start of a word, and reports whether it did.
func (s *scanner) skipField(fixed string) bool {
	if s.loose {
		fixed = strings.Trim(fixed, " ")
		size, found := s.matchLoosely(fixed)
		return fixed == "" || found && s.byteAt(size) <= ' ' && s.skipLoosely(fixed)
	}
	next, found := s.byteAfter(fixed)
	if !found || next > ' ' {
		return false
	}
	s.at += len(fixed)
	return true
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
		// The last two tests are for a leading or negative zero, and for an overflow.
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

// found describes what comes next, for a message.
func (s *scanner) found() string {
	first := s.offset() == s.lineStart
	c := s.peek()
	switch {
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
