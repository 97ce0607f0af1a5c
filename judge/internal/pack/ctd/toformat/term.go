package toformat

import (
	"math/big"
	"slices"
	"strconv"
)

const (
	maxTermSize = 150     // operators and operands
	maxBits     = 100_000 // of a constant
)

// The operators of a term, besides the arithmetic, comparisons and functions that it spells as a format does.
const (
	opNumber   = "number"
	opText     = "text"
	opTrue     = "true"
	opFalse    = "false"
	opVariable = "variable"
	opNegate   = "negate"
	opElement  = "element" // of the list args[0], at args[1]
	opAll      = "all"     // args are an index, its greatest value and a condition
	opTuple    = "tuple"
)

// term is an expression of the format. It never changes. The nil term stands for a value that the format cannot say,
// and whatever is computed from it is nil too.
type term struct {
	op       string
	args     []*term
	variable *variable
	text     string
	value    *big.Rat // of any term that is a constant number
	isFloat  bool     // as the script sees it, which decides what "/" does
	size     int
}

// apply makes a term without simplifying it.
func apply(op string, args ...*term) *term {
	t := &term{op: op, args: args, size: 1}
	for _, arg := range args {
		if arg == nil {
			return nil
		}
		t.size += arg.size
		t.isFloat = t.isFloat || arg.isFloat
	}
	if t.size > maxTermSize {
		return nil
	}
	return t
}

func number(value *big.Rat, isFloat bool) *term {
	if value.Num().BitLen()+value.Denom().BitLen() > maxBits {
		return nil
	}
	return &term{op: opNumber, value: value, isFloat: isFloat, size: 1}
}

func integer(n int64) *term { return number(big.NewRat(n, 1), false) }

func textTerm(s string) *term {
	if !isPrintable(s) {
		return nil
	}
	return &term{op: opText, text: s, size: 1}
}

func truth(holds bool) *term { return apply(strconv.FormatBool(holds)) }

func reference(v *variable) *term {
	t := &term{op: opVariable, variable: v, isFloat: v.isFloat, size: 1}
	if v.role == constant {
		t.value = v.first.value
	}
	return t
}

func (t *term) is(op string) bool { return t != nil && t.op == op }

// asVariable returns the variable that a term is, or nil.
func (t *term) asVariable() *variable {
	if t == nil {
		return nil
	}
	return t.variable
}

// asInteger returns the value of a constant that is a whole number of moderate size.
func (t *term) asInteger() (n int64, ok bool) {
	if t == nil || t.value == nil || !t.value.IsInt() || t.value.Num().BitLen() > 60 {
		return 0, false
	}
	return t.value.Num().Int64(), true
}

func (t *term) equals(n int64) bool {
	value, ok := t.asInteger()
	return ok && value == n
}

func (t *term) isText() bool {
	if t.is("if") {
		return t.args[1].isText()
	}
	v := t.asVariable()
	return t.is(opText) || v != nil && v.pattern != nil
}

func (t *term) isNumber() bool { return t != nil && !t.isText() }

// same reports whether two terms are known, and are the same expression.
func same(a, b *term) bool {
	switch {
	case a == nil || b == nil:
		return false
	case a.value != nil && b.value != nil:
		return a.value.Cmp(b.value) == 0
	}
	return a.op == b.op && a.variable == b.variable && a.text == b.text && slices.EqualFunc(a.args, b.args, same)
}

func (t *term) eachVariable(visit func(*variable)) {
	if t == nil {
		return
	}
	if t.variable != nil {
		visit(t.variable)
	}
	for _, arg := range t.args {
		arg.eachVariable(visit)
	}
}

func (t *term) mentions(v *variable) (found bool) {
	t.eachVariable(func(other *variable) { found = found || other == v })
	return found
}

// latest returns the greatest serial of the variables in a term, or 0. Constants are known from the start.
func (t *term) latest() (serial int) {
	t.eachVariable(func(v *variable) {
		if v.role != constant {
			serial = max(serial, v.serial)
		}
	})
	return serial
}

// places returns how many decimal places a format gives to a term.
func (t *term) places() (most int) {
	switch {
	case t.op == opNumber:
		most, _ = t.value.FloatPrec()
	case t.variable != nil:
		most = t.variable.decimals.most
	case t.op == "*":
		most = t.args[0].places() + t.args[1].places()
	case t.op == "if":
		most = max(t.args[1].places(), t.args[2].places())
	default:
		for _, arg := range t.args {
			most = max(most, arg.places())
		}
	}
	return most
}
