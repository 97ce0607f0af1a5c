package compare

import (
	"errors"
	"slices"
)

const (
	// A Diff shows linesBefore and linesAfter lines around the first difference.
	linesBefore = 2
	linesAfter  = 3
	// maxCounted is how many differences are counted before giving up.
	maxCounted = 1_000_000
)

// Diff is what a reader needs to understand a Mismatch. Its size is bounded
// whatever the texts, and all of its strings are safe on a terminal.
type Diff struct {
	Mismatch Mismatch `json:"mismatch"`
	Expected Window   `json:"expected"`
	Actual   Window   `json:"actual"`
	// MoreLines counts the lines after the first difference that differ too,
	// shown or not. MoreTokens does so for tokens, in the Tokens mode, unless
	// the texts can be paired line by line.
	MoreLines  int `json:"more_lines"`
	MoreTokens int `json:"more_tokens"`
	// AtLeast means that counting stopped before the end.
	AtLeast    bool       `json:"at_least"`
	NearMisses []NearMiss `json:"near_misses"`
}

// Explain builds the Diff for m, which Compare returned for the same
// arguments. It reads both texts several times.
func Explain(expected, actual Source, o Options, m *Mismatch) (*Diff, error) {
	if m == nil {
		return nil, errors.New("there is no difference to explain")
	}
	d := &Diff{Mismatch: *m}
	var err error
	d.Expected, err = windowAround(expected, focus{Place: m.Expected, common: m.Common, options: o})
	if err != nil {
		return nil, err
	}
	d.Actual, err = windowAround(actual, focus{Place: m.Actual, common: m.Common, options: o})
	if err != nil {
		return nil, err
	}
	d.NearMisses, err = FindNearMisses(expected, actual, o, m)
	if err != nil {
		return nil, err
	}
	// A prompt or a debug line shifts all that follows it. That is known to be right, so it is not counted.
	shifted := slices.ContainsFunc(d.NearMisses, func(n NearMiss) bool { return n.Kind == MissPrompt || n.Kind == MissDebug })
	if shifted || o.unordered() || !o.isPlain() {
		return d, nil
	}
	count := d.countDifferences
	if o.mode() == Tokens && !o.ExactSpaces && d.sameLayout() {
		count = d.countPairedLines
	}
	if err := withMatcher(expected, actual, o, count); err != nil {
		return nil, err
	}
	return d, nil
}

func windowAround(src Source, f focus) (Window, error) {
	return readWindow(src, max(f.Line-linesBefore, 1), linesBefore+1+linesAfter, f)
}

// countDifferences lets the comparer run on, so that the counts agree with its rules.
func (d *Diff) countDifferences(m *matcher) {
	m.want.counting, m.got.counting = true, true
	var wantLines, gotLines lineTally
	count := 0
	for count <= maxCounted && m.next() {
		count++
		wantLines.add(&m.want, m.found.want, &d.Expected)
		gotLines.add(&m.got, m.found.got, &d.Actual)
		m.resume()
	}
	d.AtLeast = count > maxCounted
	d.MoreLines = max(wantLines.count, gotLines.count, 1) - 1
	if !m.byLine {
		d.MoreTokens = max(count-1, 0)
	}
}

// sameLayout reports whether the texts seem to be broken into lines alike.
func (d *Diff) sameLayout() bool {
	total := d.Expected.total()
	return total > 1 && total == d.Actual.total() && !d.Mismatch.Expected.EOF && !d.Mismatch.Actual.EOF
}

// countPairedLines compares tokens afresh after each wrong line, so that one
// token too many or too few does not make every later line look wrong.
func (d *Diff) countPairedLines(m *matcher) {
	m.want.counting, m.got.counting = true, true
	count := 0
	for count <= maxCounted && m.next() {
		count++
		line := min(m.want.line(), m.got.line())
		if m.want.peek() == eof || m.got.peek() == eof {
			// The text that has ended cannot move on, so follow the other.
			line = m.want.line()
			if m.want.peek() == eof {
				line = m.got.line()
			}
		}
		d.Expected.flag(line)
		d.Actual.flag(line)
		m.want.skipLines(line + 1 - m.want.line())
		m.got.skipLines(line + 1 - m.got.line())
	}
	d.MoreLines = max(count-1, 0)
	d.AtLeast = count > maxCounted
}

// lineTally counts the lines of one text that hold a difference.
type lineTally struct{ count, last int }

// add counts the line of a difference at an offset, unless that is the end of the text or the line is counted already.
func (t *lineTally) add(s *stream, at int64, w *Window) {
	if s.peek() == eof && s.offset() == at || s.line() == t.last {
		return
	}
	t.count++
	t.last = s.line()
	w.flag(t.last)
}
