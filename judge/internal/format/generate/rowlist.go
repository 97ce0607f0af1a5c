package generate

import (
	"cmp"
	"container/heap"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
)

// candidate is a row that may still break a rule. Each is reached from exactly one other,
// by advancing one column and setting the later ones to their first values.
type candidate struct {
	row
	advanced int // the column that was advanced; only it and later ones may be advanced again
	filled   int // how many columns have a value
	cost     bigint.Int
	number   int // orders candidates of equal cost
}

// candidates is a heap with the cheapest candidate on top.
type candidates []*candidate

func (h candidates) Len() int      { return len(h) }
func (h candidates) Swap(i, j int) { h[i], h[j] = h[j], h[i] }
func (h *candidates) Push(x any)   { *h = append(*h, x.(*candidate)) }

func (h candidates) Less(i, j int) bool {
	return cmp.Or(h[i].cost.Cmp(h[j].cost), h[i].number-h[j].number) < 0
}

func (h *candidates) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}

// rowLister lists valid rows with different keys. If a sum is bounded, the cheapest come first.
type rowLister struct {
	*rowPlanner
	pending candidates
	pushed  int
}

// listRows returns up to limit rows, and reports whether there are no others.
func (p *rowPlanner) listRows(limit int) (rows []row, complete bool) {
	if slices.ContainsFunc(p.strings, func(s *format.String) bool { return s != nil && !isPlain(s) }) {
		return nil, false
	}
	p.pastFirst = true
	p.retries = withoutBoundPins
	const candidatesPerRow, spareCandidates = 6, 1 << 14
	maxCandidates := candidatesPerRow*limit + spareCandidates
	l := rowLister{rowPlanner: p}
	l.push(0)
	listed := p.newRowSet(p.repeat)
	for len(l.pending) > 0 && len(rows) < limit && l.pushed < maxCandidates {
		p.Poller.Step()
		next := heap.Pop(&l.pending).(*candidate)
		p.load(next.row)
		valid := next.filled == len(p.columns) && p.isValid()
		if valid && (!p.hasHelpers || listed.add()) {
			if len(rows) == cap(rows) {
				rows = slices.Grow(rows, min(len(rows), limit-len(rows))) // append would grow in smaller steps, and copy more.
			}
			rows = append(rows, next.row)
		}
		// The columns are advanced from the last to the first, so that each sees the values before it unchanged.
		for c := next.filled - 1; c >= next.advanced; c-- {
			if (!valid || c <= p.lastKey) && l.advance(c) {
				l.push(c + 1)
			}
		}
	}
	return rows, len(l.pending) == 0
}

// isPlain reports whether any characters of a string's alphabet make a valid string.
func isPlain(s *format.String) bool { return s.Plain() && len(s.Counts) == 0 }

// push keeps the current values of some first columns, gives the others their first values, and adds that candidate.
func (l *rowLister) push(kept int) {
	next := &candidate{advanced: max(kept-1, 0), filled: kept, number: l.pushed}
	for next.filled < len(l.columns) {
		lo, hi, ok := l.allowedRange(l.columns[next.filled])
		if !ok || !l.setFirst(next.filled, lo, hi) {
			break
		}
		next.filled++
	}
	next.row = l.current()
	if len(l.sums) > 0 && next.filled == len(l.columns) {
		next.cost = l.Eval(l.sums[0].Of)
		l.Fault = ""
	}
	l.pushed++
	heap.Push(&l.pending, next)
}

// setFirst gives column c its first value from lo to hi, and reports whether it has one.
func (l *rowLister) setFirst(c int, lo, hi bigint.Int) bool {
	v := l.columns[c]
	x, ok := l.firstFrom(v, lo, hi)
	if !ok {
		return false
	}
	l.Values[v.Slot] = x
	s := l.strings[c]
	if s != nil {
		if x.Saturated() > maxBytes || !l.fits(l.count, int(x.Int64()), 1) {
			return false
		}
		l.Texts[v.Slot] = strings.Repeat(s.Chars[:1], int(x.Int64()))
	}
	return true
}

// advance gives column c its next value, and reports whether it has one. A column outside the key
// only has to make the key possible, so it goes from its first two values straight to its last.
func (l *rowLister) advance(c int) bool {
	v := l.columns[c]
	s := l.strings[c]
	if s != nil {
		text, ok := nextText(l.Texts[v.Slot], s.Chars)
		if ok {
			l.Texts[v.Slot] = text
			return true
		}
	}
	x := l.Values[v.Slot]
	lo, hi, ok := l.allowedRange(v)
	if !ok || !x.Less(hi) {
		return false
	}
	if l.isKey[c] || x.Equal(lo) {
		return l.setFirst(c, x.Plus(1), hi)
	}
	l.Values[v.Slot], ok = l.firstFrom(v, hi, x.Plus(1))
	return ok
}

// nextText returns the text of the same length that follows in the order of some characters, if there is one.
func nextText(text, chars string) (next string, ok bool) {
	cells := []byte(text)
	for i := len(cells) - 1; i >= 0; i-- {
		at := strings.IndexByte(chars, cells[i]) + 1
		if at < len(chars) {
			cells[i] = chars[at]
			return string(cells), true
		}
		cells[i] = chars[0]
	}
	return "", false
}
