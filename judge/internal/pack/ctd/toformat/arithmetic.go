package toformat

import "math/big"

// asLiteral returns the value of a whole number that is written as one.
func (t *term) asLiteral() (n int64, ok bool) {
	n, ok = t.asInteger()
	return n, ok && t.op == opNumber && !t.isFloat
}

// splitOffset splits a term such as n-1 into n and -1. The base of a literal is 0.
func splitOffset(t *term) (base *term, offset int64) {
	if n, ok := t.asLiteral(); ok {
		return integer(0), n
	}
	if t.is("+") || t.is("-") {
		n, ok := t.args[1].asLiteral()
		if ok && t.op == "+" {
			return t.args[0], n
		}
		if ok {
			return t.args[0], -n
		}
	}
	return t, 0
}

// plus adds a whole number to a term, and merges it with one that is there already.
func plus(t *term, n int64) *term {
	base, offset := splitOffset(t)
	offset += n
	switch {
	case base.is(opNumber) && base.value.Sign() == 0 && !base.isFloat:
		return integer(offset)
	case offset == 0:
		return base
	case offset < 0:
		return computed("-", base, integer(-offset))
	}
	return computed("+", base, integer(offset))
}

func negate(t *term) *term {
	if !t.isNumber() {
		return nil
	}
	if t.op == opNumber {
		return number(new(big.Rat).Neg(t.value), t.isFloat)
	}
	negated := apply(opNegate, t)
	if negated != nil && t.value != nil {
		negated.value = new(big.Rat).Neg(t.value)
	}
	return negated
}

// arithmetic applies one of + - * / % and ^, as a script does.
func arithmetic(op string, a, b *term) *term {
	if !a.isNumber() || !b.isNumber() {
		return nil
	}
	left, leftIsLiteral := a.asLiteral()
	right, rightIsLiteral := b.asLiteral()
	switch {
	case op == "+" && rightIsLiteral:
		return plus(a, right)
	case op == "-" && rightIsLiteral:
		return plus(a, -right)
	case op == "+" && leftIsLiteral:
		return plus(b, left)
	case op == "^":
		return power(a, b)
	case op == "/" || op == "%":
		return divide(op, a, b)
	}
	return computed(op, a, b)
}

// computed applies + - or *, or / or % to whole numbers that are not negative. It works out the value of a constant.
func computed(op string, a, b *term) *term {
	t := apply(op, a, b)
	if t == nil || a.value == nil || b.value == nil {
		return t
	}
	t.value = new(big.Rat)
	switch op {
	case "+":
		t.value.Add(a.value, b.value)
	case "-":
		t.value.Sub(a.value, b.value)
	case "*":
		t.value.Mul(a.value, b.value)
	case "/":
		t.value.SetInt(new(big.Int).Quo(a.value.Num(), b.value.Num()))
	case "%":
		t.value.SetInt(new(big.Int).Rem(a.value.Num(), b.value.Num()))
	}
	if number(t.value, false) == nil {
		return nil
	}
	return t
}

func power(base, exponent *term) *term {
	if exponent.isFloat || !spanOf(exponent).isAtLeast(0) {
		return nil
	}
	t := apply("^", base, exponent)
	if t == nil || base.value == nil || exponent.value == nil {
		return t
	}
	n, ok := exponent.asInteger()
	if !ok || n > maxBits/int64(base.value.Num().BitLen()+base.value.Denom().BitLen()) {
		return nil
	}
	e := big.NewInt(n)
	t.value = new(big.Rat).SetFrac(new(big.Int).Exp(base.value.Num(), e, nil), new(big.Int).Exp(base.value.Denom(), e, nil))
	if !base.value.IsInt() {
		return number(t.value, true) // A format has powers of whole numbers only.
	}
	return t
}

// divide applies / or %. A script rounds toward zero and a format rounds down, so negative numbers need care.
func divide(op string, a, b *term) *term {
	switch {
	case a.isFloat || b.isFloat:
		return divideDecimals(op, a, b)
	case !spanOf(b).isAtLeast(1):
		return nil
	case spanOf(a).isAtLeast(0):
		return computed(op, a, b)
	}
	ofNegative := negate(computed(op, negate(a), b))
	return choose(compare("<", a, integer(0)), ofNegative, computed(op, a, b))
}

// divideDecimals returns a quotient of constants if it is a decimal too. A format has no other division of decimals.
func divideDecimals(op string, a, b *term) *term {
	if op != "/" || a.value == nil || b.value == nil || b.value.Sign() == 0 {
		return nil
	}
	quotient := new(big.Rat).Quo(a.value, b.value)
	if _, isExact := quotient.FloatPrec(); !isExact {
		return nil
	}
	return number(quotient, true)
}

func length(t *term) *term {
	switch {
	case t.is(opText):
		return integer(int64(len(t.text)))
	case !t.isText():
		return nil
	}
	return apply("len", t)
}
