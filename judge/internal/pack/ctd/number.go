package ctd

import (
	"fmt"
	"math/big"
	"strconv"

	"github.com/gavel-judge/gavel/judge/internal/pack/ctd/syntax"
)

// numberRule holds the arguments of INT, FLOAT or FLOATP.
type numberRule struct {
	low, high         expression
	fewest, most      expression // the bounds on the number of decimals; nil except in FLOATP
	fixed, scientific bool
	target            *reference
}

func (r *numberRule) readInteger(m *machine) {
	in := &m.in
	in.lastRead = in.at
	negative := in.accept('-')
	digits := in.readWholePart("an integer")
	if negative && digits[0] == '0' {
		in.expected(in.lastRead, "0 without a sign")
	}
	x := integer(0)
	if len(digits) > 18 { // it may not fit in an int64
		n, _ := new(big.Int).SetString(in.numberText(syntax.MaxDigits), 10)
		x = bigInteger(n)
	} else {
		for _, c := range digits {
			x.small = x.small*10 + int64(c-'0')
		}
		if negative {
			x.small = -x.small
		}
	}
	r.checkAndStore(m, x, "an integer")
}

// checkAndStore checks that the number just read is within the bounds, and assigns it to the target.
func (r *numberRule) checkAndStore(m *machine, x value, what string) {
	low, high := r.low(m), r.high(m)
	if m.math.compare(x, low) < 0 || m.math.compare(x, high) > 0 {
		m.in.reject(m.in.lastRead, "expected %s from %s to %s, found %s", what, low, high, syntax.Clip(m.in.lastText()))
	}
	m.assign(r.target, x)
}

func (r *numberRule) readFloat(m *machine) {
	in := &m.in
	in.lastRead = in.at
	in.accept('-')
	whole := in.readWholePart("a number")
	decimals := 0
	if in.accept('.') {
		decimals = len(in.readDigits())
		if decimals == 0 {
			in.expected(in.lastRead, "a number with a digit after its point")
		}
	}
	exponent := !r.fixed && (in.accept('e') || in.accept('E'))
	if exponent {
		if !in.accept('-') {
			in.accept('+')
		}
		in.readWholePart("a number with an exponent")
	} else if r.scientific {
		in.expected(in.lastRead, "a number with an exponent")
	}
	if r.fewest != nil {
		if exponent && (len(whole) > 1 || whole[0] == '0' || decimals == 0) {
			in.expected(in.lastRead, "one digit from 1 to 9, then a point, in a number with an exponent")
		}
		fewest := m.math.count(r.fewest(m), "a number of decimals")
		most := m.math.count(r.most(m), "a number of decimals")
		if int64(decimals) < fewest || int64(decimals) > most {
			in.expected(in.lastRead, fmt.Sprintf("a number with %d to %d decimals", fewest, most))
		}
	}
	written := in.numberText(syntax.MaxExponent)
	if r.target == nil {
		// Rounding never reverses an order, so a number that is strictly within the rounded bounds needs no exact value.
		approximate, err := strconv.ParseFloat(written, 64)
		if err == nil && approximate > m.math.number(r.low(m)).approximate() && approximate < m.math.number(r.high(m)).approximate() {
			return
		}
	}
	exact, ok := syntax.ParseDecimal(written)
	if !ok {
		in.expected(in.lastRead, fmt.Sprintf("a number with an exponent within %d", syntax.MaxExponent))
	}
	r.checkAndStore(m, boxed(kindFloat, exact), "a number")
}
