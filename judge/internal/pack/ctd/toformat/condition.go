package toformat

import (
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/pack/ctd/syntax"
)

func isComparison(t *term) bool { return t != nil && syntax.Op(t.op).IsComparison() }

// mirrored returns the comparison that says the same of its operands in the other order.
func mirrored(op string) string { return strings.NewReplacer("<", ">", ">", "<").Replace(op) }

// opposite returns the comparison that holds exactly when another does not.
func opposite(op string) string {
	return map[string]string{"<": ">=", ">=": "<", ">": "<=", "<=": ">", "==": "!=", "!=": "=="}[op]
}

// compare makes a comparison. One that the bounds of its operands decide is true or false.
func compare(op string, a, b *term) *term {
	switch {
	case a == nil || b == nil || a.isText() != b.isText():
		return nil
	case a.isText():
		return compareTexts(op, a, b)
	case a.value != nil && b.value == nil:
		return compare(mirrored(op), b, a)
	}
	// An index of a script is that of the format minus one, so most comparisons of one have an offset to cancel.
	base, offset := splitOffset(a)
	other, otherOffset := splitOffset(b)
	if same(base, other) {
		a, b = integer(offset), integer(otherOffset)
	} else if b.is(opNumber) || offset == otherOffset {
		a, b = base, plus(b, -offset)
	}
	left, right := spanOf(a), spanOf(b)
	switch {
	case left.always(op, right):
		return truth(true)
	case left.always(opposite(op), right):
		return truth(false)
	case op == "<=" && left.always(">=", right), op == ">=" && left.always("<=", right):
		return apply("==", a, b)
	}
	return apply(op, a, b)
}

func compareTexts(op string, a, b *term) *term {
	switch {
	case op != "==" && op != "!=":
		return nil
	case a.is(opText) && b.is(opText):
		return truth((a.text == b.text) == (op == "=="))
	}
	return apply(op, a, b)
}

func not(t *term) *term {
	switch {
	case t.is(opTrue), t.is(opFalse):
		return truth(t.is(opFalse))
	case isComparison(t):
		return compare(opposite(t.op), t.args[0], t.args[1])
	case t.is("and"):
		return or(not(t.args[0]), not(t.args[1]))
	case t.is("or"):
		return and(not(t.args[0]), not(t.args[1]))
	case t.is("in"):
		return apply("not in", t.args...)
	case t.is("not in"):
		return apply("in", t.args...)
	}
	return nil
}

func and(a, b *term) *term {
	switch {
	case a.is(opTrue) || b.is(opFalse):
		return b
	case b.is(opTrue) || a.is(opFalse):
		return a
	}
	return apply("and", a, b)
}

func or(a, b *term) *term {
	switch {
	case a.is(opFalse) || b.is(opTrue):
		return b
	case b.is(opFalse) || a.is(opTrue):
		return a
	}
	return apply("or", a, b)
}

// choose returns the term that is a if a condition holds, and b otherwise.
func choose(condition, a, b *term) *term {
	switch {
	case condition.is(opTrue) || same(a, b):
		return a
	case condition.is(opFalse):
		return b
	case a.isText() != b.isText():
		return nil
	case isComparison(condition) && strings.ContainsAny(condition.op, "<>"):
		less, greater := condition.args[0], condition.args[1]
		if condition.op[0] == '>' {
			less, greater = greater, less
		}
		switch {
		case same(a, less) && same(b, greater):
			return apply("min", less, greater)
		case same(a, greater) && same(b, less):
			return apply("max", less, greater)
		case greater.equals(0) && same(a, negate(less)) && same(b, less):
			return apply("abs", less)
		}
	}
	chosen := apply("if", condition, a, b)
	if chosen != nil {
		chosen.isFloat = a.isFloat || b.isFloat
	}
	return chosen
}
