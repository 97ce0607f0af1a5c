package compare

import (
	"bytes"
	"errors"
	"io"
)

// bufferSize keeps both buffers of a matcher in the processor's L2 cache.
const bufferSize = 64 << 10

// eof is what peek returns at the end of the text.
const eof = -1

// byteSet is a set of bytes up to the space, one bit each.
type byteSet uint64

const (
	returns byteSet = 1 << '\r'
	blanks          = returns | 1<<' ' | 1<<'\t' | 1<<'\v' | 1<<'\f'
	spaces          = blanks | 1<<'\n'

	spaceBytes = " \t\n\v\f\r"
)

func (s byteSet) has(c byte) bool { return c <= ' ' && s>>(c&63)&1 != 0 }

// stream is a buffered reader whose buffer is scanned in place.
type stream struct {
	r    io.Reader
	buf  []byte
	data []byte // data is the unread part of buf.
	read int64  // read counts the bytes taken from r.
	err  error

	// Lines are counted only on request, and in bulk.
	counting  bool
	uncounted []byte // uncounted is data, after the passed bytes whose lines are not yet in newlines.
	newlines  int
}

func (s *stream) reset(r io.Reader) { *s = stream{r: r, buf: s.buf} }

func (s *stream) offset() int64 { return s.read - int64(len(s.data)) }

func (s *stream) advance(n int) { s.data = s.data[n:] }

func (s *stream) failure() error {
	if errors.Is(s.err, io.EOF) {
		return nil
	}
	return s.err
}

// fill returns the unread bytes. There are at least n of them, unless the text ends first.
func (s *stream) fill(n int) []byte {
	if len(s.data) < n && s.err == nil {
		s.refill(n)
	}
	return s.data
}

func (s *stream) refill(n int) {
	if s.counting {
		s.line()
	}
	end := copy(s.buf, s.data)
	for end < n && s.err == nil {
		var got int
		got, s.err = s.r.Read(s.buf[end:])
		end += got
		s.read += int64(got)
	}
	s.data, s.uncounted = s.buf[:end], s.buf[:end]
}

// line is the number of the current line, if counting was set from the start.
func (s *stream) line() int {
	s.newlines += countNewlines(s.uncounted[:len(s.uncounted)-len(s.data)])
	s.uncounted = s.data
	return s.newlines + 1
}

func (s *stream) peek() int {
	if len(s.fill(1)) == 0 {
		return eof
	}
	return int(s.data[0])
}

// skip passes the bytes in set and returns the one after them.
func (s *stream) skip(set byteSet) int {
	for len(s.fill(1)) > 0 {
		s.advance(span(s.data, 0, set))
		if len(s.data) > 0 {
			return int(s.data[0])
		}
	}
	return eof
}

func (s *stream) skipToken() {
	for len(s.fill(1)) > 0 {
		s.advance(tokenEnd(s.data))
		if len(s.data) > 0 {
			return
		}
	}
}

// skipLines passes up to n lines and returns how many there were.
func (s *stream) skipLines(n int) int {
	passed, midLine := 0, false
	for passed < n && len(s.fill(1)) > 0 {
		size, count := len(s.data), 0
		if n-passed >= size {
			count = countNewlines(s.data)
		} else {
			i := bytes.IndexByte(s.data, '\n')
			if i >= 0 {
				size = i + 1
				count = 1
			}
		}
		passed += count
		midLine = s.data[size-1] != '\n'
		s.advance(size)
	}
	if midLine {
		passed++
	}
	return passed
}

// skipTo moves forward to offset, or to the end of the text.
func (s *stream) skipTo(offset int64) {
	for s.offset() < offset && len(s.fill(1)) > 0 {
		s.advance(int(min(offset-s.offset(), int64(len(s.data)))))
	}
}

// head returns the next n bytes, or all that are left, without passing them.
func (s *stream) head(n int) []byte {
	data := s.fill(n)
	return data[:min(n, len(data))]
}

func countNewlines(b []byte) int { return bytes.Count(b, []byte{'\n'}) }

// span returns the first index from i on whose byte is not in set.
func span(b []byte, i int, set byteSet) int {
	for i < len(b) && set.has(b[i]) {
		i++
	}
	return i
}

// tokenEnd returns the first index whose byte is white space.
func tokenEnd(b []byte) int {
	i := 0
	for i < len(b) && !spaces.has(b[i]) {
		i++
	}
	return i
}

func lower(c byte) byte {
	if c-'A' < 26 {
		return c + 'a' - 'A'
	}
	return c
}
