// Package forecast proves that the generator cannot make a test with some pins by trying again, which
// saves the minutes that it may take to give up.
//
// An Attempt holds what all tries have in common. Its method Fails walks a format, works out a span for
// each value (spans.go), and looks for a rule that no values within those spans can meet. The reasons that
// concern arrays and repeats are in lists.go, and those that count distinct values in distinct.go.
//
// A wrong "fails" would change the input of a saved seed, so each reason is a proof, but for two
// in distinct.go, which state their chance of error. Missing a reason only costs time.
package forecast

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
)

// Attempt is what is known of every attempt at a test.
type Attempt struct {
	*format.Env       // receives the values that are the same in every attempt
	Pins        []Pin // by slot
	HasBudgets  bool  // a sum over the tests limits the values

	// Range returns the values from which a variable is drawn, once all that its bounds use is in Env.
	// The span is not Known if it differs among attempts.
	Range func(*format.Var) format.Span
}

// Pin is what a user asks of a variable. The zero value asks nothing.
type Pin struct {
	AtMin, AtMax bool
	Range        format.Span // counts only if it is Known
}

// Fails reports whether some items are sure to fail.
func (a Attempt) Fails(items []format.Item) bool {
	spans := knownSpans{values: map[*format.Var]format.Span{}, lengths: map[*format.Var]format.Span{}}
	return slices.ContainsFunc(items, prover{a, spans}.itemFails)
}

// prover keeps the spans of the variables that it has passed.
type prover struct {
	Attempt
	spans knownSpans
}

func (f prover) itemFails(item format.Item) bool {
	switch item := item.(type) {
	case *format.Line:
		return slices.ContainsFunc(item.Fields, f.fieldFails)
	case *format.Repeat:
		return f.repeatFails(item)
	case *format.Assert:
		return f.neverHolds(item)
	}
	return false
}

func (f prover) neverHolds(assert *format.Assert) bool {
	return exactly(bigint.Of(1)).Above(f.spans.of(assert.Condition))
}

func (f prover) fieldFails(field format.Field) bool {
	switch field := field.(type) {
	case *format.Array:
		return f.arrayFails(field)
	case format.Atom:
		span := f.singleSpan(field.Variable())
		f.spans.values[field.Variable()] = span
		return isEmpty(span)
	}
	return false
}

// singleSpan returns the values that a variable outside any list can get. If the pins leave it one, that is stored.
func (f prover) singleSpan(v *format.Var) format.Span {
	span := f.elementSpan(v)
	var settled format.Span
	if f.hasSettledBounds(v) {
		settled = f.Range(v)
	}
	switch {
	case settled.Known:
		span = settled
	case f.Pins[v.Slot].AtMax && !f.HasBudgets:
		span.Lo = bigint.Max(span.Lo, f.leastCeiling(v, span.Lo))
	}
	if isExact(span) {
		f.Values[v.Slot] = span.Lo
	}
	return span
}

// leastCeiling returns a number that the upper bounds of a variable cannot be below, or else otherwise.
func (f prover) leastCeiling(v *format.Var, otherwise bigint.Int) bigint.Int {
	least := v.Max
	for _, e := range v.Ceilings {
		least = format.Binary(format.OpMin, least, e)
	}
	span := f.spans.of(least)
	if span.Known {
		return span.Lo
	}
	return otherwise
}

// hasSettledBounds reports whether the bounds of a variable are the same in every attempt.
func (f prover) hasSettledBounds(v *format.Var) bool {
	varies := func(used *format.Var) bool { return !isExact(f.spans.values[used]) }
	for _, e := range v.AllBounds() {
		if !e.Scalar() || slices.ContainsFunc(e.Vars(), varies) {
			return false
		}
	}
	return v.Domain == nil
}

// elementSpan returns the values that the bounds of a variable and a pin on a range allow.
func (f prover) elementSpan(v *format.Var) format.Span {
	lo, hi := f.spans.of(v.Min), f.spans.of(v.Max)
	span := format.Span{Lo: lo.Lo, Hi: hi.Hi, Known: lo.Known && hi.Known}
	asked := f.Pins[v.Slot].Range
	if asked.Known && span.Known {
		span.Lo = bigint.Max(span.Lo, asked.Lo)
		span.Hi = bigint.Min(span.Hi, asked.Hi)
	}
	return span
}
