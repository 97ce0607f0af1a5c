// Package rng makes the random numbers from which inputs are generated. Saved cases depend on every number
// that it gives and on the order in which they are asked for, so neither may change.
package rng

import (
	"math"
	"math/big"
	"math/bits"

	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/interrupt"
)

// Source is the SplitMix64 generator.
type Source struct{ state uint64 }

// At returns the source whose state is a given number, which is not mixed first.
func At(state uint64) Source { return Source{state} }

// Next returns any 64 bits.
func (r *Source) Next() uint64 {
	r.state += 0x9e3779b97f4a7c15
	x := (r.state ^ r.state>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// New mixes the seed first, so that nearby seeds give unrelated sequences.
func New(seed uint64) Source {
	r := Source{seed}
	return Source{r.Next()}
}

// Below returns a number in [0, n).
func (r *Source) Below(n int) int {
	hi, _ := bits.Mul64(r.Next(), uint64(n))
	return int(hi)
}

// OneIn returns true with a chance of 1 in n.
func (r *Source) OneIn(n int) bool { return r.Below(n) == 0 }

// Between returns a number from lo to hi, each equally likely.
func (r *Source) Between(lo, hi bigint.Int) bigint.Int {
	if lo.IsInt64() && hi.IsInt64() {
		x := r.Next()
		count := uint64(hi.Int64()-lo.Int64()) + 1 // It wraps to 0 for the whole range of int64.
		if count != 0 {
			x, _ = bits.Mul64(x, count)
		}
		return bigint.Of(lo.Int64() + int64(x))
	}
	count := hi.Sub(lo).Plus(1)
	noise := make([]byte, count.BitLen()/8+9)
	for i := range noise {
		noise[i] = byte(r.Next())
	}
	x := new(big.Int).SetBytes(noise)
	return lo.Add(bigint.FromBig(x.Mod(x, count.Big())))
}

// AnyMagnitude returns a number from lo to hi, with every count of digits in its distance from zero equally likely.
func (r *Source) AnyMagnitude(lo, hi bigint.Int) bigint.Int {
	origin := bigint.Int{}.Clamp(lo, hi)
	width := hi.Sub(lo)
	reach := width.ShiftRight(r.Below(max(width.BitLen(), 1)))
	return r.Between(bigint.Max(lo, origin.Sub(reach)), bigint.Min(hi, origin.Add(reach)))
}

// BoundaryBiased returns a number from lo to hi. It favours those at which programs go wrong:
// the bounds, their neighbours, small numbers and powers of two.
func (r *Source) BoundaryBiased(lo, hi bigint.Int) bigint.Int {
	switch r.Below(16) {
	case 0, 1:
		return lo
	case 2, 3, 4:
		return hi
	case 5:
		return bigint.Min(lo.Plus(int64(1+r.Below(3))), hi)
	case 6:
		return bigint.Max(hi.Plus(int64(-1-r.Below(3))), lo)
	case 7, 8:
		return r.AnyMagnitude(lo, hi)
	case 9:
		width := bigint.Max(lo.Abs(), hi.Abs()).BitLen()
		if width > 6 {
			power := bigint.Of(2).Pow(int64(r.Below(width)))
			return power.Plus(int64(r.Below(3)-1)).Clamp(lo, hi)
		}
	}
	return r.Between(lo, hi)
}

// Shuffle puts a list into a random order.
func Shuffle[T any](poller *interrupt.Poller, r *Source, list []T) {
	for i := len(list) - 1; i > 0; i-- {
		poller.Step()
		j := r.Below(i + 1)
		list[i], list[j] = list[j], list[i]
	}
}

// Pick returns a random element of a list that is not empty.
func Pick[T any](r *Source, list []T) T { return list[r.Below(len(list))] }

// SwapTwo exchanges two random elements, which may be the same one.
func SwapTwo[T any](r *Source, list []T) {
	i, j := r.Below(len(list)), r.Below(len(list))
	list[i], list[j] = list[j], list[i]
}

// DrawnSince returns how many numbers have been drawn since an earlier state. Each adds the same odd number to
// the state, so the difference is multiplied by the inverse of that number.
func (r *Source) DrawnSince(earlier Source) int {
	const inverse = 0xf1de83e19937733d
	return int(min((r.state-earlier.state)*inverse, math.MaxInt32/8))
}
