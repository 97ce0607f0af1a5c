package compare

import (
	"encoding/binary"
	"math/bits"
)

// fixedDigits is how many digits fit an int64 with room to subtract.
const fixedDigits = 18

// fixedWindow is all that parseFixed may look at: a sign, a point, and two
// runs of three words.
const fixedWindow = 56

// powersOfTen is a table that is never changed.
var powersOfTen = [fixedDigits + 1]int64{
	1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18,
}

// fixed is a short decimal without an exponent. Its value is units / 10^places.
type fixed struct {
	units         int64
	whole, places int // These count the digits before and after the point.
	size          int // size is the length in bytes, or 0 if there is no such number.
}

// skimNumbers returns the lengths of the short decimals that start a and b if
// they are within the tolerance, and otherwise zeros.
func (m *matcher) skimNumbers(a, b []byte) (int, int) {
	if len(a) < fixedWindow || len(b) < fixedWindow {
		return 0, 0
	}
	x, y := parseFixed((*[fixedWindow]byte)(a)), parseFixed((*[fixedWindow]byte)(b))
	places := max(x.places, y.places)
	if x.size == 0 || y.size == 0 || max(x.whole, y.whole)+places > fixedDigits || m.ExactIntegers && x.places == 0 {
		return 0, 0
	}
	want, got := x.units*powersOfTen[places-x.places], y.units*powersOfTen[places-y.places]
	off := float64(max(want-got, got-want))
	if off > m.Absolute*slack*float64(powersOfTen[places]) && off > m.Relative*slack*float64(max(want, -want)) {
		return 0, 0
	}
	return x.size, y.size
}

// parseFixed reads the number that starts b. With more than fixedDigits
// digits, its units mean nothing.
func parseFixed(b *[fixedWindow]byte) fixed {
	var start int
	if b[0] == '-' {
		start = 1
	}
	units, i := readDigits(b, start, 0)
	f := fixed{whole: i - start}
	if f.whole == 0 {
		return f
	}
	if b[i] == '.' {
		point := i
		units, i = readDigits(b, i+1, units)
		f.places = i - point - 1
	}
	f.units = units * int64(1-2*start)
	f.size = i
	return f
}

// readDigits appends to value up to 24 digits from b[i:], eight at a time.
func readDigits(b *[fixedWindow]byte, i int, value int64) (int64, int) {
	const ones = 0x0101010101010101
	for range 3 {
		word := binary.LittleEndian.Uint64(b[i:]) ^ ones*'0'
		n := bits.TrailingZeros64((word+ones*0x76|word)&(ones*0x80)) >> 3
		// Shifting out what follows the digits leaves leading zeros. Then
		// neighbours are joined: in twos, fours and eights.
		word <<= uint(64 - 8*n)
		word = word * (10<<8 + 1) >> 8 & 0x00ff00ff00ff00ff
		word = word * (100<<16 + 1) >> 16 & 0x0000ffff0000ffff
		word = word * (10000<<32 + 1) >> 32
		value = value*powersOfTen[n] + int64(word)
		i += n
		if n < 8 {
			break
		}
	}
	return value, i
}
