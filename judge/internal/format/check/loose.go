package check

import (
	"bytes"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format"
)

// blanks are the characters that loose spacing treats alike. The carriage return is that of a Windows line ending.
const blanks = " \t\r"

// maxAbsentSpaces bounds the spaces that the rows of grids leave out, since no end of file would stop them.
const maxAbsentSpaces = 1 << 26

func isBlank(c int) bool { return c == ' ' || c == '\t' || c == '\r' }

// looseState is what a scanner keeps for a format with loose spacing.
//
// After each line the scanner moves on to the next character that is not blank, so that its position is that of the
// next value. It counts the blank lines on the way, because the format may yet read them as lines that are empty.
type looseState struct {
	blankLines   int   // those just before this line that the format has not read
	textStart    int64 // the offset of the first character of this line that is not blank
	gapEnd       int64 // the offset after the latest run of blanks
	absentLines  int   // the empty lines so far that the format has and the input leaves out
	absentSpaces int64 // the same for the spaces at the ends of the rows of grids

	// onLine is called, if it is set, with the number of each line that is read, or with 0 for one that is left out.
	onLine func(line int)
}

// byteAt returns the byte that is n bytes ahead, or endOfFile.
func (s *scanner) byteAt(n int) int {
	w := s.buf[s.at:]
	if n >= len(w) {
		w = s.window(2*n + 1) // Doubling keeps a long look ahead linear.
	}
	if n >= len(w) {
		return endOfFile
	}
	return int(w[n])
}

// afterBlanks returns how far ahead the run of blanks ends that starts n bytes ahead.
func (s *scanner) afterBlanks(n int) int {
	for isBlank(s.byteAt(n)) {
		n++
	}
	return n
}

// endsLine reports whether the line ends n bytes ahead.
func (s *scanner) endsLine(n int) bool {
	c := s.byteAt(n)
	return c == '\n' || c == endOfFile
}

// skipToText moves from the start of a line to the next character that is not blank, or to the end of the file.
func (s *scanner) skipToText() {
	s.blankLines = 0
	for c := s.peek(); c == '\n' || isBlank(c); c = s.peek() {
		if c == '\n' {
			s.nextLine()
			s.blankLines++
		} else {
			s.at++
		}
	}
	s.textStart = s.offset()
	s.gapEnd = s.offset()
}

// matchLoosely reports whether a text comes next, and how many bytes it takes. A space in the text stands for any
// run of blanks. It needs none at either end of the line, or just after such a run.
func (s *scanner) matchLoosely(fixed string) (size int, ok bool) {
	afterGap := s.offset() == s.gapEnd
	for _, c := range []byte(fixed) {
		if c != ' ' {
			if s.byteAt(size) != int(c) {
				return 0, false
			}
			size++
			afterGap = false
			continue
		}
		end := s.afterBlanks(size)
		if end == size && !afterGap && !s.endsLine(end) {
			return 0, false
		}
		size = end
		afterGap = true
	}
	return size, true
}

// skipLoosely consumes a text if it comes next, and reports whether it did.
func (s *scanner) skipLoosely(fixed string) bool {
	size, ok := s.matchLoosely(fixed)
	s.at += size
	if ok && strings.HasSuffix(fixed, " ") {
		s.gapEnd = s.offset()
	}
	return ok
}

// atLineLoosely reports whether the next line is this text.
func (s *scanner) atLineLoosely(line string) bool {
	if strings.Trim(line, " ") == "" {
		return s.atBlankLine()
	}
	size, ok := s.matchLoosely(line)
	return ok && s.endsLine(s.afterBlanks(size))
}

// atBlankLine reports whether the next line is blank. The end of the file counts as one.
func (s *scanner) atBlankLine() bool { return s.blankLines > 0 || s.peek() == endOfFile }

// endLineLoosely consumes the blanks and the newline that may end a line, and the blank lines after it.
func (s *scanner) endLineLoosely() error {
	s.started = false
	if s.offset() == s.textStart {
		return s.readEmptyLine()
	}
	rest := s.afterBlanks(0)
	s.at += rest
	if !s.endsLine(0) {
		return s.expected("the end of the line")
	}
	s.noteLine(s.line)
	if s.peek() == '\n' {
		s.nextLine()
	}
	s.skipToText()
	return nil
}

// readEmptyLine takes a blank line, if there is one, for a line that the format has empty.
func (s *scanner) readEmptyLine() error {
	if s.blankLines > 0 {
		s.noteLine(s.line - s.blankLines)
		s.blankLines--
		return nil
	}
	s.absentLines++
	if s.absentLines > maxEmptyRepeats {
		return diag.Errorf(s.pos(), "too many empty lines are left out")
	}
	if s.onLine != nil {
		s.onLine(0)
	}
	return nil
}

// noteLine records that a line has been read.
func (s *scanner) noteLine(line int) {
	s.lastLine = line
	if s.onLine != nil {
		s.onLine(line)
	}
}

// textEnd returns the offset at which this line ends, without the blanks at its end.
func (s *scanner) textEnd() int64 {
	for n := 1; ; n *= 2 {
		w := s.window(n)
		line, _, found := bytes.Cut(w, []byte("\n"))
		if found || s.r == nil {
			return s.offset() + int64(len(bytes.TrimRight(line, blanks)))
		}
		n = len(w)
	}
}

// isEmptyString reports whether a line is one string that may be empty, and the input has a blank line for it.
func (c *checker) isEmptyString(line *format.Line) bool {
	if len(line.Fields) != 1 || !c.atBlankLine() {
		return false
	}
	s, ok := line.Fields[0].(*format.String)
	return ok && s.AllowsEmpty() && c.Eval(s.Length.Min).Sign() <= 0
}

// readsBlankLine reports whether a repeat that has no count takes the blank line that comes next for a repetition.
func (r *repeatReader) readsBlankLine() bool {
	return r.blankLines > 0 && r.done < r.limit && r.repeat.MayBeBlank() && (r.repeat.ToEOF || r.repeat.Until != "")
}

// readSpacedRow reads a row of a grid that may hold spaces. Those at the start of its line are cells, and those
// at the end may be missing.
func (r *gridReader) readSpacedRow() (length int64, ok bool) {
	cols := int64(r.size.Cols)
	if r.blankLines == 0 {
		if r.peek() == endOfFile {
			return 0, true
		}
		indent := r.offset() - r.lineStart
		r.keepSpaces(indent)
		length, ok = r.consume()
		length += indent
		if !ok || length >= cols {
			return length, ok
		}
	}
	if cols-length > maxAbsentSpaces-r.absentSpaces {
		return length, true
	}
	r.absentSpaces += cols - length
	r.keepSpaces(cols - length)
	return cols, true
}

// keepSpaces counts and keeps some spaces that are not in the unread input.
func (r *charReader) keepSpaces(n int64) {
	for range n {
		r.add([]byte{' '})
	}
}
