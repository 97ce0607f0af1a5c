// Package bigint is an immutable integer of any size that costs no allocation while it fits an int64.
// Nearly all numbers of an input fit, and math/big would make checking them many times slower.
package bigint

import (
	"cmp"
	"math"
	"math/big"
	"math/bits"
)

// Sum adds up a list.
func Sum(list []Int) (total Int) {
	for _, x := range list {
		total = total.Add(x)
	}
	return total
}

// Int is an integer of any size. The zero value is 0.
type Int struct {
	small int64
	large *big.Int // nil if the value fits small
}

// Of returns n as an Int.
func Of[T int | int64](n T) Int { return Int{small: int64(n)} }

// FromBig returns b as an Int. The caller must not change b afterwards.
func FromBig(b *big.Int) Int {
	if b.IsInt64() {
		return Int{small: b.Int64()}
	}
	return Int{large: b}
}

// PowerOfTen returns 10^n.
func PowerOfTen(n int) Int { return Of(10).Pow(int64(n)) }

// Big returns the value, which the caller must not change.
func (a Int) Big() *big.Int {
	if a.large != nil {
		return a.large
	}
	return big.NewInt(a.small)
}

// IsInt64 reports whether the value fits an int64.
func (a Int) IsInt64() bool { return a.large == nil }

// Int64 returns the value, or 0 if it does not fit.
func (a Int) Int64() int64 { return a.small }

// Saturated returns the int64 that is nearest to the value.
func (a Int) Saturated() int64 {
	switch {
	case a.large == nil:
		return a.small
	case a.large.Sign() < 0:
		return math.MinInt64
	}
	return math.MaxInt64
}

// Cmp returns -1, 0 or 1 as a is less than, equal to or greater than b.
func (a Int) Cmp(b Int) int {
	switch {
	case a.large == nil && b.large == nil:
		return cmp.Compare(a.small, b.small)
	case b.large == nil:
		return a.large.Sign()
	case a.large == nil:
		return -b.large.Sign()
	}
	return a.large.Cmp(b.large)
}

// Less reports whether a < b.
func (a Int) Less(b Int) bool {
	if a.large == nil && b.large == nil {
		return a.small < b.small
	}
	return a.Cmp(b) < 0
}

// Equal reports whether a and b are the same number, which == does not tell for large ones.
func (a Int) Equal(b Int) bool { return a == b || a.large != nil && a.Cmp(b) == 0 }

// Sign returns -1, 0 or 1 as a is negative, zero or positive.
func (a Int) Sign() int { return a.Cmp(Int{}) }

// Neg returns -a.
func (a Int) Neg() Int { return Int{}.Sub(a) }

// Plus is Add for an int64.
func (a Int) Plus(n int64) Int { return a.Add(Of(n)) }

// Abs returns the absolute value.
func (a Int) Abs() Int { return Max(a, a.Neg()) }

// Min returns the lesser of a and b.
func Min(a, b Int) Int {
	if b.Less(a) {
		return b
	}
	return a
}

// Max returns the greater of a and b.
func Max(a, b Int) Int {
	if a.Less(b) {
		return b
	}
	return a
}

// Clamp returns the number in lo..hi that is nearest to a, or lo if that range is empty.
func (a Int) Clamp(lo, hi Int) Int { return Max(lo, Min(a, hi)) }

// Add returns a + b.
func (a Int) Add(b Int) Int {
	sum := a.small + b.small
	overflowed := (sum > a.small) != (b.small > 0)
	if a.large == nil && b.large == nil && !overflowed {
		return Of(sum)
	}
	return FromBig(new(big.Int).Add(a.Big(), b.Big()))
}

// Sub returns a - b.
func (a Int) Sub(b Int) Int {
	difference := a.small - b.small
	overflowed := (difference < a.small) != (b.small > 0)
	if a.large == nil && b.large == nil && !overflowed {
		return Of(difference)
	}
	return FromBig(new(big.Int).Sub(a.Big(), b.Big()))
}

// Mul returns a * b.
func (a Int) Mul(b Int) Int {
	if a.BitLen()+b.BitLen() < 64 {
		return Of(a.small * b.small)
	}
	return FromBig(new(big.Int).Mul(a.Big(), b.Big()))
}

// Div returns a / b, rounded down. b must not be zero.
func (a Int) Div(b Int) Int {
	if a.large == nil && b.large == nil && b.small > 0 {
		quotient := a.small / b.small
		if a.small%b.small < 0 {
			quotient--
		}
		return Of(quotient)
	}
	if b.Sign() < 0 {
		a, b = a.Neg(), b.Neg()
	}
	return FromBig(new(big.Int).Div(a.Big(), b.Big()))
}

// Mod returns the remainder that Div leaves, which has the sign of b. b must not be zero.
func (a Int) Mod(b Int) Int {
	if a.large == nil && b.large == nil && b.small > 0 {
		remainder := a.small % b.small
		if remainder < 0 {
			remainder += b.small
		}
		return Of(remainder)
	}
	return a.Sub(a.Div(b).Mul(b))
}

// GCD returns the greatest common divisor of a and b.
func GCD(a, b Int) Int { return FromBig(new(big.Int).GCD(nil, nil, a.Big(), b.Big())) }

// Pow returns a^n.
func (a Int) Pow(n int64) Int { return FromBig(new(big.Int).Exp(a.Big(), big.NewInt(n), nil)) }

// ShiftRight returns a / 2^n, rounded down.
func (a Int) ShiftRight(n int) Int {
	if a.large == nil {
		return Of(a.small >> n)
	}
	return FromBig(new(big.Int).Rsh(a.large, uint(n)))
}

// BitLen returns the number of bits in the absolute value.
func (a Int) BitLen() int {
	if a.large != nil {
		return a.large.BitLen()
	}
	return bits.Len64(uint64(max(a.small, -a.small)))
}
