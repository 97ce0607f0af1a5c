package syntax

import (
	"math/big"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
)

// If all the elements of an array leave one remainder, that ties their sum to their number: an even sum of odd values
// needs an even length. This file states such a tie as an assertion, from which deriveDomains narrows the later of the two.

// sumCongruence returns an assertion that holds whenever an array has its sum, or nil if there is nothing to say.
func sumCongruence(a *format.Array) *format.Assert {
	if a.Sum == nil || !a.HasNewElements() {
		return nil
	}
	step, remainder := commonRemainder(a.Element.Variable())
	sum := a.Sum.Min
	if !a.Sum.Fixed() {
		sumStep, sumRemainder := commonRemainder(a.Sum)
		step = bigint.GCD(step, sumStep)
		sum = format.Constant(sumRemainder)
	}
	if !bigint.Of(1).Less(step) {
		return nil
	}
	count := a.Length
	if a.Rows != nil {
		count = format.Binary(format.OpMul, a.Rows, a.Length)
	}
	difference := format.Binary(format.OpSub, sum, format.Binary(format.OpMul, count, format.Constant(remainder)))
	if format.LastSlot(sum) < format.LastSlot(count) {
		// The congruence is divided by the remainder, so that the count stands alone in it.
		shared := bigint.GCD(step, remainder)
		step = step.Div(shared)
		if step.Equal(bigint.Of(1)) {
			return nil
		}
		inverse := bigint.FromBig(new(big.Int).ModInverse(remainder.Div(shared).Mod(step).Big(), step.Big()))
		wanted := format.Binary(format.OpMul, format.Binary(format.OpDiv, sum, format.Constant(shared)), format.Constant(inverse))
		difference = format.Binary(format.OpSub, count, wanted)
	}
	holds := format.Binary(format.OpEqual, format.Binary(format.OpMod, difference, format.Constant(step)), format.Integer(0))
	holds.Source = "the rule on " + a.Sum.Name
	return &format.Assert{Pos: a.Pos, Condition: holds}
}

// commonRemainder returns the greatest step that is known to part any two values of a variable, and the
// remainder that they leave. The step is 2 for -1|1, and 0 if there is only one value.
func commonRemainder(v *format.Var) (step, remainder bigint.Int) {
	d := v.Domain
	switch {
	case d == nil:
		return bigint.Of(1), bigint.Int{}
	case !d.Constant:
		return d.Widest.Step, d.Widest.Remainder
	}
	least := d.Widest.Hull().Lo
	for _, r := range d.Widest.Disjoint() {
		step = bigint.GCD(step, r.Lo.Sub(least))
		if r.Lo.Less(r.Hi) {
			step = bigint.GCD(step, d.Widest.Step)
		}
	}
	return step, least
}
