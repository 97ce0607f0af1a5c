package forecast

import (
	"math"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
)

const (
	plenty       = 1 << 30 // a number of choices that no list can use up
	plentyLength = 30      // above which there are plenty of strings, even of two characters
	maxElements  = 1 << 25 // keeps the arithmetic small; the generator makes no longer list
)

// choices returns how many different values an atom can have, or more, but no more than plenty.
func (f prover) choices(atom format.Atom) int64 {
	span := f.spans.values[atom.Variable()]
	s, isString := atom.(*format.String)
	switch {
	case !span.Known || isString && (len(s.Chars) < 2 || span.Hi.Saturated() > plentyLength):
		return plenty
	case !isString:
		return min(span.Hi.Sub(span.Lo).Plus(1).Saturated(), plenty)
	}
	var all bigint.Int
	for length := max(span.Lo.Saturated(), 0); length <= span.Hi.Saturated(); length++ {
		all = all.Add(bigint.Of(len(s.Chars)).Pow(length))
	}
	return min(all.Saturated(), plenty)
}

// rowChoices is choices for the distinct columns of a Repeat together, with one left out.
func (f prover) rowChoices(r *format.Repeat, except *format.Var) int64 {
	product := int64(1)
	for _, v := range r.Distinct {
		if v != except {
			product = min(product*f.choices(r.AtomOf(v)), plenty)
		}
	}
	return product
}

// leastDistinctSum returns the least sum of n different values of an atom, or of the lengths of n different strings.
func (f prover) leastDistinctSum(atom format.Atom, n int64) (sum bigint.Int) {
	least := f.spans.values[atom.Variable()].Lo
	n = min(n, maxElements)
	s, isString := atom.(*format.String)
	switch {
	case !isString || len(s.Chars) == 1:
		return least.Mul(bigint.Of(n)).Plus(n * (n - 1) / 2)
	case least.Saturated() > plentyLength || s.Chars == "":
		return least.Mul(bigint.Of(n))
	}
	for length := least.Int64(); n > 0; length++ {
		taken := min(n, bigint.Of(len(s.Chars)).Pow(length).Saturated())
		sum = sum.Plus(taken * length)
		n -= taken
	}
	return sum
}

// sortedColumnOverflows reports whether the sorted column of n or more distinct lines is all but sure to hold
// some value more often than the other columns can tell apart.
//
// Where it has too few values to be made distinct, its values are independent draws from one distribution. The
// uniform one is the least likely to overflow. There the counts of the values are negatively associated, so the
// chance that none overflows is at most (1-p)^values, where p is the chance that one does. That must be below
// e^-45. With at most 17,000 tries at a test, the chance that trying again would have succeeded is below 10^-15.
// Rounding cannot change an input, since trying again fails on either side of the threshold.
func (f prover) sortedColumnOverflows(r *format.Repeat, n int64) bool {
	const threshold = -45
	if len(r.Distinct) < 2 || !slices.Contains(r.Distinct, r.Sorted) {
		return false
	}
	lo, hi := f.spans.of(r.Sorted.Min), f.spans.of(r.Sorted.Max)
	mayBeDistinct := !lo.Known || !hi.Known || bigint.Of(n).Less(hi.Hi.Sub(lo.Lo))
	if mayBeDistinct || n > maxElements {
		return false
	}
	values := f.choices(r.AtomOf(r.Sorted))
	room := f.rowChoices(r, r.Sorted)
	return values > 1 && float64(values)*math.Log1p(-chanceAbove(room, n, values)) < threshold
}

// chanceAbove returns the chance, or a little less, that more than room of n uniform draws hit a given one of some values.
func chanceAbove(room, n, values int64) (chance float64) {
	const maxTerms = 1 << 12
	logFactorial := func(k int64) float64 {
		result, _ := math.Lgamma(float64(k + 1))
		return result
	}
	hit := 1 / float64(values)
	for k := room + 1; k <= min(n, room+maxTerms); k++ {
		ways := logFactorial(n) - logFactorial(k) - logFactorial(n-k)
		chance += math.Exp(ways + float64(k)*math.Log(hit) + float64(n-k)*math.Log1p(-hit))
	}
	return min(chance, 0.99)
}

// missesRemainders reports whether an assertion on the remainders of a distinct column is all but sure to fail on one of n lines.
//
// The values of such a column are chosen before its lines, as a uniform sample of n or more consecutive numbers.
// If the assertion has a period of at most n/90 and fails for some remainder, it fails for at least one in two periods
// of those numbers. The chance that the sample misses them all is below e^-45, as in sortedColumnOverflows.
func (f prover) missesRemainders(r *format.Repeat, assert *format.Assert, n bigint.Int) bool {
	const leastPeriods = 90
	used := assert.Condition.Vars()
	if len(r.Distinct) != 1 || !slices.Equal(used, r.Distinct) || !r.SharesBounds(used[0]) || !assert.Condition.Scalar() {
		return false
	}
	period := periodOf(assert.Condition)
	if period.Sign() == 0 || min(n.Saturated(), maxElements)/leastPeriods < period.Saturated() {
		return false
	}
	for remainder := range period.Int64() {
		f.Poller.Step()
		f.Values[used[0].Slot] = bigint.Of(remainder)
		holds := f.Holds(assert.Condition)
		if f.TakeFault() != "" || !holds {
			return true
		}
	}
	return false
}

// periodOf returns a period of an expression whose only variable is always divided by a constant for its remainder, or else 0.
func periodOf(e *format.Expr) bigint.Int {
	switch {
	case e.Op == format.OpMod && e.Args[0].Op == format.OpVar && e.Args[1].Op == format.OpConst:
		return e.Args[1].Value.Abs()
	case e.Var != nil:
		return bigint.Int{}
	}
	period := bigint.Of(1)
	for _, arg := range e.Args {
		period = period.Mul(periodOf(arg))
	}
	return period
}
