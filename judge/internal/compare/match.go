package compare

import "io"

// maxNumber is the length from which a token is never taken for a number.
const maxNumber = 4096

// difference is where two texts part.
type difference struct {
	want, got int64 // These are the offsets of the two tokens, white-space bytes or ends.
	common    int64 // common is how many leading bytes two differing tokens share.
}

// matcher walks two texts in one of the ordered modes. Between calls, neither
// stream is inside a token, except at a difference.
//
// The rules are in step. All that skim does is to pass quickly over what step
// would accept.
type matcher struct {
	want, got stream
	Options
	maxNumber int
	byLine    bool    // byLine means that white space has to agree too, except at the end of a line.
	trailing  byteSet // trailing is what is forgiven before a newline.
	found     difference
}

func newMatcher(size, maxNumber int) *matcher {
	m := &matcher{maxNumber: maxNumber}
	m.want.buf, m.got.buf = make([]byte, size), make([]byte, size)
	return m
}

func (m *matcher) reset(want, got io.Reader, o Options) {
	m.want.reset(want)
	m.got.reset(got)
	m.Options = o
	m.byLine = o.mode() != Tokens || o.ExactSpaces
	m.trailing = blanks
	if o.exactGaps() {
		m.trailing = returns
		if o.keepsReturns() {
			m.trailing = 0
		}
	}
}

// outcome is the result of one step.
type outcome int

const (
	agreed outcome = iota
	differed
	ended
)

// next moves to the next difference and reports whether there is one.
func (m *matcher) next() bool {
	for {
		i, j := m.skim(m.want.fill(1), m.got.fill(1))
		m.want.advance(i)
		m.got.advance(j)
		result := m.step()
		if result != agreed {
			return result == differed
		}
	}
}

// resume passes the difference that next found: its token, or its line.
func (m *matcher) resume() {
	for _, s := range [...]*stream{&m.want, &m.got} {
		if m.byLine {
			s.skipLines(1)
		} else {
			s.skipToken()
		}
	}
}

func (m *matcher) here() difference {
	return difference{want: m.want.offset(), got: m.got.offset()}
}

// step compares one token or one gap.
func (m *matcher) step() outcome {
	if !m.byLine {
		m.want.skip(spaces)
		m.got.skip(spaces)
	}
	a, b := m.want.peek(), m.got.peek()
	m.found = m.here()
	switch {
	case a == eof && b == eof:
		return ended
	case startsToken(a) && startsToken(b):
		return m.stepToken()
	case !m.byLine:
		return differed
	case a == b:
		m.want.advance(1)
		m.got.advance(1)
		return agreed
	}
	return m.stepLineEnd()
}

func startsToken(c int) bool { return c != eof && !spaces.has(byte(c)) }

// stepLineEnd handles white space that differs, which only the end of a line excuses.
func (m *matcher) stepLineEnd() outcome {
	a, b := m.want.skip(m.trailing), m.got.skip(m.trailing)
	if a == '\n' && b == '\n' {
		return agreed
	}
	if m.exactGaps() {
		if a == '\n' {
			m.found.want = m.want.offset()
		}
		if b == '\n' {
			m.found.got = m.got.offset()
		}
		return differed
	}
	if startsToken(a) && startsToken(b) {
		return differed
	}
	if !startsToken(a) && !startsToken(b) {
		// One text has ended, so the other may hold only empty lines.
		if m.want.skip(spaces) == eof && m.got.skip(spaces) == eof {
			return ended
		}
	}
	m.found = m.here()
	return differed
}

// stepToken compares two tokens, as numbers if there is a tolerance, and then byte by byte.
func (m *matcher) stepToken() outcome {
	if m.comparesByValue() {
		a, b := m.want.head(m.maxNumber), m.got.head(m.maxNumber)
		i, j := tokenEnd(a), tokenEnd(b)
		if max(i, j) < m.maxNumber && m.closeEnough(a[:i], b[:j]) {
			m.want.advance(i)
			m.got.advance(j)
			return agreed
		}
	}
	for {
		a, b := m.want.fill(1), m.got.fill(1)
		n := m.sharedToken(a, b)
		if n == 0 {
			break
		}
		m.want.advance(n)
		m.got.advance(n)
		m.found.common += int64(n)
	}
	if startsToken(m.want.peek()) || startsToken(m.got.peek()) {
		return differed
	}
	return agreed
}

// sharedToken is how many bytes a and b share before any white space.
func (m *matcher) sharedToken(a, b []byte) int {
	a = a[:min(len(a), len(b))]
	for i, c := range a {
		if spaces.has(c) || c != b[i] && (!m.IgnoreCase || lower(c) != lower(b[i])) {
			return i
		}
	}
	return len(a)
}
