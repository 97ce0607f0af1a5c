package generate

import "github.com/gavel-judge/gavel/judge/internal/format/bigint"

// cornerSearch visits valid values of a group that lie at or near the ends of their ranges.
// A sum or a product is least and greatest at such values.
type cornerSearch struct {
	*columnGroup
	width int         // how many values to take from each end
	last  int         // the column from which on one value from each end is enough
	visit func() bool // sees the values in the Env, and returns false to end the search
	steps int         // that may still be taken
}

// visitCorners searches with a width for the columns before last.
func (g *columnGroup) visitCorners(width, last int, visit func() bool) {
	outer := g.listState
	defer func() { g.listState = outer }()
	g.pastFirst = true
	s := cornerSearch{columnGroup: g, width: width, last: last, visit: visit, steps: 4096 + 16*width}
	s.from(0)
}

// from gives values to column c and those after it, and reports whether any were valid.
func (s *cornerSearch) from(c int) bool {
	if c == len(s.columns) {
		if !s.visit() {
			s.steps = 0
		}
		return true
	}
	lo, hi, ok := s.allowedRange(s.columns[c])
	if !ok {
		return false
	}
	foundHigh := s.walk(c, hi, lo)
	if lo.Equal(hi) || foundHigh && c > s.last {
		return foundHigh
	}
	foundLow := s.walk(c, lo, hi)
	switch {
	case foundLow && !foundHigh && c <= s.last:
		s.bisect(c, lo, hi)
	case foundHigh && !foundLow:
		s.bisect(c, hi, lo)
	}
	return foundLow || foundHigh
}

// walk tries the values of column c from one end of its range toward the other, and reports whether any was valid.
func (s *cornerSearch) walk(c int, from, to bigint.Int) bool {
	const maxMisses = 6
	wanted := 1
	if c < s.last {
		wanted = s.width
	}
	direction := int64(to.Cmp(from))
	found := 0
	for misses := 0; found < wanted && misses < maxMisses && s.steps > 0; {
		x, ok := s.firstFrom(s.columns[c], from, to)
		if !ok {
			break
		}
		if s.try(c, x) {
			found++
			misses = 0
		} else {
			misses++
		}
		if x.Equal(to) {
			break
		}
		from = x.Plus(direction)
	}
	return found > 0
}

// bisect looks for the last valid value of column c between an end that is valid and one that is not.
func (s *cornerSearch) bisect(c int, valid, invalid bigint.Int) {
	for bigint.Of(1).Less(invalid.Sub(valid).Abs()) && s.steps > 0 {
		s.steps--
		middle := valid.Add(invalid).ShiftRight(1)
		x, ok := s.firstFrom(s.columns[c], middle, valid)
		if ok && s.try(c, x) {
			valid = middle
		} else {
			invalid = middle
		}
	}
}

// try gives column c a value, and goes on to the next column.
func (s *cornerSearch) try(c int, x bigint.Int) bool {
	s.Poller.Step()
	s.steps--
	s.Values[s.columns[c].Slot] = x
	return s.holds(c) && s.from(c+1)
}
