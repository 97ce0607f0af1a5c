package bigint

import "math/bits"

// PrimeBits is the most bits that a number may have for IsPrime to decide about it.
const PrimeBits = 64

// IsPrime reports whether a is a prime of at most PrimeBits bits. The answer is exact.
func (a Int) IsPrime() bool {
	switch {
	case a.large == nil:
		return a.small > 1 && isPrime(uint64(a.small))
	case a.large.IsUint64():
		return isPrime(a.large.Uint64())
	}
	return false
}

// isPrime is the Miller-Rabin test, with bases that are known to expose every composite number of n's size.
func isPrime(n uint64) bool {
	const primesBelow64 = 0x28208a20a08a28ac // Bit p is set for each prime p.
	if n < 64 {
		return uint64(primesBelow64)>>n&1 == 1
	}
	if hasSmallFactor(n) {
		return false
	}
	if n < 59*59 {
		return true
	}
	m := newModulus(n)
	if !m.passes([]uint64{2}) {
		return false
	}
	if n < 4_759_123_141 {
		return m.passes([]uint64{7, 61})
	}
	return m.passes([]uint64{325, 9375, 28178, 450775, 9780504, 1795265022})
}

// hasSmallFactor reports whether a prime below 59 divides n. The divisors are constants, which need no division.
func hasSmallFactor(n uint64) bool {
	return n%2 == 0 || n%3 == 0 || n%5 == 0 || n%7 == 0 || n%11 == 0 || n%13 == 0 || n%17 == 0 || n%19 == 0 ||
		n%23 == 0 || n%29 == 0 || n%31 == 0 || n%37 == 0 || n%41 == 0 || n%43 == 0 || n%47 == 0 || n%53 == 0
}

// modulus does arithmetic modulo an odd number in Montgomery form, in which x is held as x * 2^64.
type modulus struct {
	n       uint64
	inverse uint64 // of n, modulo 2^64
}

func newModulus(n uint64) modulus {
	inverse := n // It is right in three bits, and each step of Newton's method doubles that.
	for range 5 {
		inverse *= 2 - n*inverse
	}
	return modulus{n: n, inverse: inverse}
}

// convert returns the Montgomery form of a number below n.
func (m modulus) convert(x uint64) uint64 {
	_, remainder := bits.Div64(x, 0, m.n)
	return remainder
}

func (m modulus) multiply(a, b uint64) uint64 {
	high, low := bits.Mul64(a, b)
	excess, _ := bits.Mul64(low*m.inverse, m.n)
	product, borrow := bits.Sub64(high, excess, 0)
	return product + m.n&-borrow
}

// passes reports whether n is a strong probable prime to each of at most six bases, which are below n.
// It raises the bases side by side, so that the processor can overlap their multiplications.
func (m modulus) passes(bases []uint64) bool {
	twos := bits.TrailingZeros64(m.n - 1)
	exponent := (m.n - 1) >> twos
	var storage [6]uint64
	powers := storage[:len(bases)]
	for i, base := range bases {
		bases[i] = m.convert(base)
		powers[i] = bases[i]
	}
	for bit := bits.Len64(exponent) - 2; bit >= 0; bit-- {
		for i, x := range powers {
			powers[i] = m.multiply(x, x)
		}
		if exponent>>bit&1 == 1 {
			for i, x := range powers {
				powers[i] = m.multiply(x, bases[i])
			}
		}
	}
	one := m.convert(1)
	minusOne := m.n - one
	for _, x := range powers {
		if x == one {
			continue
		}
		for squarings := 1; squarings < twos && x != minusOne; squarings++ {
			x = m.multiply(x, x)
		}
		if x != minusOne {
			return false
		}
	}
	return true
}
