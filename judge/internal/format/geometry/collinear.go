package geometry

import (
	"math/bits"

	"github.com/gavel-judge/gavel/judge/internal/interrupt"
)

// modulus is a prime that is greater than any difference of two coordinates.
const modulus = 1<<61 - 1

// verticalSlope stands for the slope of a vertical line. It is no residue.
const verticalSlope = modulus

// firstOnOneLine finds the earliest of some distinct points that is on a line with two before it. It hashes the
// slopes from each point to the earlier ones, modulo a prime, and tests exactly where two are the same.
func firstOnOneLine(poller *interrupt.Poller, points []Point) *Fault {
	const spread = 0x9e3779b97f4a7c15
	slopes := make([]uint64, len(points))
	table := make([]int32, 4<<bits.Len(uint(len(points)))) // each is 0, or 1 more than the index of a point
	for at := 2; at < len(points); at++ {
		poller.Steps(at)
		fillSlopes(slopes, points[:at], points[at])
		tableBits := bits.Len(uint(at)) + 2
		mask := uint64(1)<<tableBits - 1
		clear(table[:mask+1])
		for i, slope := range slopes[:at] {
			place := slope * spread >> (64 - tableBits)
			for ; table[place] != 0; place = (place + 1) & mask {
				other := int(table[place] - 1)
				if slopes[other] == slope && turn(points[other], points[i], points[at]) == 0 {
					return &Fault{Kind: OnOneLine, At: at, Other: other, Third: i}
				}
			}
			table[place] = int32(i + 1)
		}
	}
	return nil
}

// fillSlopes stores the slope from an origin to each point. One inversion serves them all: that of the product of
// the differences in x, from which the second loop takes one factor after another.
func fillSlopes(slopes []uint64, points []Point, origin Point) {
	product := uint64(1)
	for i, p := range points {
		if p.X == origin.X {
			slopes[i] = verticalSlope
			continue
		}
		slopes[i] = modularProduct(product, residue(p.Y-origin.Y))
		product = modularProduct(product, residue(p.X-origin.X))
	}
	inverse := modularInverse(product)
	for i := len(points) - 1; i >= 0; i-- {
		if slopes[i] != verticalSlope {
			slopes[i] = modularProduct(slopes[i], inverse)
			inverse = modularProduct(inverse, residue(points[i].X-origin.X))
		}
	}
}

func residue(difference int64) uint64 { return uint64(difference + (difference>>63)&modulus) }

func modularProduct(a, b uint64) uint64 {
	high, low := bits.Mul64(a, b)
	sum := (high<<3 | low>>61) + low&modulus
	return residue(int64(sum) - modulus)
}

// modularInverse raises x to the power modulus-2, which by Fermat's little theorem is its inverse.
func modularInverse(x uint64) uint64 {
	result := uint64(1)
	for exponent := uint64(modulus - 2); exponent > 0; exponent >>= 1 {
		if exponent&1 == 1 {
			result = modularProduct(result, x)
		}
		x = modularProduct(x, x)
	}
	return result
}
