package format

import (
	"math/big"

	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
)

const (
	maxBits       = 1 << 20 // of any number, which is about 315,000 digits
	tooManyDigits = "a number has more than 300,000 digits"
)

// Apply computes an operation from OpAdd on. If it has no result, fault says why.
func Apply(op Op, a, b bigint.Int) (result bigint.Int, fault string) {
	switch op {
	case OpAdd:
		return a.Add(b), ""
	case OpSub:
		return a.Sub(b), ""
	case OpMul:
		if a.BitLen()+b.BitLen() > maxBits {
			return bigint.Int{}, tooManyDigits
		}
		return a.Mul(b), ""
	case OpDiv, OpMod:
		if b.Sign() == 0 {
			return bigint.Int{}, "it divides by zero"
		}
		if op == OpDiv {
			return a.Div(b), ""
		}
		return a.Mod(b), ""
	case OpPow:
		return power(a, b)
	case OpMin:
		return bigint.Min(a, b), ""
	case OpMax:
		return bigint.Max(a, b), ""
	case OpGCD:
		return bigint.GCD(a, b), ""
	case OpEqual:
		return fromBool(a.Equal(b)), ""
	case OpLess:
		return fromBool(a.Less(b)), ""
	}
	return fromBool(!b.Less(a)), ""
}

func power(a, b bigint.Int) (result bigint.Int, fault string) {
	if b.Sign() < 0 {
		return bigint.Int{}, "an exponent is negative"
	}
	if b.Saturated() > maxBits || int64(a.BitLen()-1)*b.Int64() > maxBits {
		return bigint.Int{}, tooManyDigits
	}
	result = a.Pow(b.Int64())
	if result.BitLen() > maxBits {
		return bigint.Int{}, tooManyDigits
	}
	return result, ""
}

func fromBool(b bool) bigint.Int {
	if b {
		return bigint.Of(1)
	}
	return bigint.Int{}
}

// factorial returns n!. If it has no value, it sets env.Fault.
func (env *Env) factorial(n bigint.Int) bigint.Int {
	const largest = 10_000
	if n.Sign() < 0 || n.Saturated() > largest {
		env.Fault = "factorial takes a number from 0 to 10000"
		return bigint.Int{}
	}
	env.Poller.Steps(int(n.Int64()))
	return bigint.FromBig(new(big.Int).MulRange(1, n.Int64()))
}
