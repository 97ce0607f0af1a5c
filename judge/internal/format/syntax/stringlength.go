package syntax

import (
	"fmt"
	"math"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
)

// maxStringLength stands for the maximum of a length that has none.
const maxStringLength = math.MaxInt32

// length reads the key "length", which a pattern can do without.
func (p *stringParser) length() {
	s := p.text
	n := p.keys.Length
	lo, hi := format.Integer(0), format.Integer(maxStringLength)
	switch {
	case n.Present():
		lo, hi = p.counts(n)
		markSize(lo)
	case !p.keys.Pattern.Present():
		p.missing("length", "")
	}
	if !s.Plain() && !p.failed {
		lo, hi = p.possibleLengths(lo, hi)
	}
	s.Length = p.newVar(p.node, "len("+s.Name+")", format.RoleLength, lo, hi)
	s.Length.IsSize = true
	_, bounded := s.Longest()
	s.Length.Unbounded = !n.Present() && !bounded
	if !s.Plain() && !p.failed {
		p.narrowSizes()
	}
}

// possibleLengths moves constant bounds of the length in to lengths that the string can have.
// Where a bound is a variable, it tells the generator how that is limited.
func (p *stringParser) possibleLengths(lo, hi *format.Expr) (from, to *format.Expr) {
	s := p.text
	low, high := lengthSpan(lo, hi)
	least, most, ok := s.LengthsWithin(low, high)
	if !ok {
		p.reject(firstPresent(p.keys.Length, p.node), lengthHint(s), "no string of this length can keep to the other rules")
		return lo, hi
	}
	_, bounded := s.Longest()
	hasMost := bounded || high < maxStringLength
	implyBounds(hi, format.Integer(least), nil)
	if hasMost {
		implyBounds(lo, nil, format.Integer(most))
	}
	if lo.Op == format.OpConst && least != low {
		lo = format.Integer(least)
	}
	if hi.Op == format.OpConst && hasMost && most != high {
		hi = format.Integer(most)
	}
	if lo.Op == format.OpConst && hi.Op == format.OpConst && least == most {
		return lo, lo
	}
	return lo, hi
}

// narrowSizes gives the variables that decide the length only the values that the string can have.
// Their pins min and max, and their goals in the report of bounds, are then values that an input can reach.
func (p *stringParser) narrowSizes() {
	s := p.text
	length := s.Length
	if !length.Fixed() && !length.Unbounded {
		p.keepInStep(length, 0)
	}
	size, plus := p.ownSize(length.Max)
	if size != nil && size.Domain == nil && size.Min.Op == format.OpConst {
		least, _, _ := s.LengthsWithin(lengthSpan(length.Min, length.Max))
		size.Span.Lo = bigint.Max(size.Span.Lo, bigint.Of(int64(least)-plus))
		size.Min = constantBound(size.Min, size.Span.Lo)
	}
	size, plus = p.ownSize(length.Min)
	if size == nil {
		return
	}
	_, most, _ := s.LengthsWithin(lengthSpan(length.Min, length.Max))
	_, bounded := s.Longest()
	if bounded && size.Domain == nil && size.Max.Op == format.OpConst {
		size.Span.Hi = bigint.Min(size.Span.Hi, bigint.Of(int64(most)-plus))
		size.Max = constantBound(size.Max, size.Span.Hi)
	}
	if length.Fixed() {
		p.keepInStep(size, plus)
	}
}

// ownSize reads a bound of the length as a number plus a constant, if the string comes whenever that number does.
// Otherwise size is nil.
func (p *stringParser) ownSize(bound *format.Expr) (size *format.Var, plus int64) {
	size, plus = bound.Linear()
	if size == nil || size.Role != format.RoleValue || size.Fixed() || !size.Span.Known || !slices.Contains(p.columns, size) {
		return nil, 0
	}
	return size, plus
}

// keepInStep notes that a variable plus a constant is a length of the string, if all its lengths are some step apart.
// The rule of the string enforces that, as an assertion would.
func (p *stringParser) keepInStep(v *format.Var, plus int64) {
	s := p.text
	step := s.LengthStep()
	if step < 2 {
		return
	}
	shortest, _, _ := s.LengthsWithin(0, maxStringLength)
	remainder := bigint.Of(int64(shortest) - plus).Mod(bigint.Of(step))
	source := fmt.Sprintf("%s %% %d == %s", v.Name, step, remainder)
	p.narrow(v, format.Qualifier{Step: format.Integer(step), Remainder: format.Constant(remainder), Source: source, Asserted: true})
	v.Domain.OnlyCongruences = false // No released format has such a string, so its length need not be found by trying again.
}

// lengthSpan returns lengths that hold all those between two bounds.
func lengthSpan(lo, hi *format.Expr) (low, high int) {
	low, high = 0, maxStringLength
	if span := lo.Span(); span.Known {
		low = int(min(max(span.Lo.Saturated(), 0), maxStringLength))
	}
	if span := hi.Span(); span.Known {
		high = int(min(max(span.Hi.Saturated(), -1), maxStringLength))
	}
	return low, high
}

// lengthHint says which lengths the rules of a string allow.
func lengthHint(s *format.String) string {
	longest, bounded := s.Longest()
	least, most, ok := s.LengthsWithin(0, maxStringLength)
	switch {
	case s.Brackets != "":
		return "a string of nothing but balanced brackets has an even length"
	case !ok:
		return fmt.Sprintf("there are only %d different characters", longest)
	case least == most:
		return fmt.Sprintf("they allow only the length %d", least)
	case bounded:
		return fmt.Sprintf("the shortest that they allow has %d characters, and the longest %d", least, most)
	}
	next, _, _ := s.LengthsWithin(least+1, maxStringLength)
	return fmt.Sprintf("the shortest lengths that they allow are %d and %d", least, next)
}
