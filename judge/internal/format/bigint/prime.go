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

// isPrime is the Baillie-PSW test, which is known to expose every composite number below 2^64.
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
	return m.passesBaseTwo() && m.passesLucas()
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

func (m modulus) subtract(a, b uint64) uint64 {
	difference, borrow := bits.Sub64(a, b, 0)
	return difference + m.n&-borrow
}

func (m modulus) add(a, b uint64) uint64 { return m.subtract(a, m.n-b) }

// passesBaseTwo reports whether n is a strong probable prime to the base 2.
func (m modulus) passesBaseTwo() bool {
	twos := bits.TrailingZeros64(m.n - 1)
	exponent := (m.n - 1) >> twos
	one := m.convert(1)
	x := one
	for bit := bits.Len64(exponent) - 1; bit >= 0; bit-- {
		x = m.multiply(x, x)
		x = m.add(x, x&-(exponent>>bit&1)) // This doubles x if the bit is set, without a branch to mispredict.
	}
	if x == one {
		return true
	}
	minusOne := m.n - one
	for squarings := 1; squarings < twos && x != minusOne; squarings++ {
		x = m.multiply(x, x)
	}
	return x == minusOne
}

// passesLucas reports whether n is an extra strong Lucas probable prime, with Q = 1 and Baillie's choice of P.
func (m modulus) passesLucas() bool {
	parameter := uint64(3)
	for ; ; parameter++ {
		symbol := jacobi(parameter*parameter-4, m.n)
		if symbol == 0 {
			return false // A square soon ends here, because one that passes the base 2 has the factor 1093 or 3511.
		}
		if symbol < 0 {
			break
		}
	}
	p, two := m.convert(parameter), m.convert(2)
	twos := bits.TrailingZeros64(m.n + 1)
	index := (m.n + 1) >> twos
	v, next := two, p // the terms k and k+1 of the sequence V, where k is the bits of index so far
	for bit := bits.Len64(index) - 1; bit >= 0; bit-- {
		between := m.subtract(m.multiply(v, next), p)
		if index>>bit&1 == 1 {
			v, next = between, m.subtract(m.multiply(next, next), two)
		} else {
			v, next = m.subtract(m.multiply(v, v), two), between
		}
	}
	if (v == two || v == m.n-two) && m.multiply(v, p) == m.add(next, next) {
		return true
	}
	for range twos - 1 {
		if v == 0 {
			return true
		}
		v = m.subtract(m.multiply(v, v), two)
	}
	return false
}

// jacobi returns the Jacobi symbol of a over an odd n.
func jacobi(a, n uint64) int {
	symbol := 1
	for a != 0 {
		twos := bits.TrailingZeros64(a)
		a >>= twos
		if twos%2 == 1 && (n%8 == 3 || n%8 == 5) {
			symbol = -symbol
		}
		if a%4 == 3 && n%4 == 3 {
			symbol = -symbol
		}
		a, n = n%a, a
	}
	if n != 1 {
		return 0
	}
	return symbol
}
