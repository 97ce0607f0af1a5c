package generate

import (
	"math/big"
	"math/bits"

	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/interrupt"
)

// random is the SplitMix64 generator. Saved cases depend on every number that it
// gives and on the order in which they are asked for, so neither may change.
type random struct{ state uint64 }

func (r *random) next() uint64 {
	r.state += 0x9e3779b97f4a7c15
	x := (r.state ^ r.state>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// newRandom mixes the seed first, so that nearby seeds give unrelated sequences.
func newRandom(seed uint64) random {
	r := random{seed}
	return random{r.next()}
}

// below returns a number in [0, n).
func (r *random) below(n int) int {
	hi, _ := bits.Mul64(r.next(), uint64(n))
	return int(hi)
}

func (r *random) oneIn(n int) bool { return r.below(n) == 0 }

// between returns a number from lo to hi, each equally likely.
func (r *random) between(lo, hi bigint.Int) bigint.Int {
	if lo.IsInt64() && hi.IsInt64() {
		x := r.next()
		count := uint64(hi.Int64()-lo.Int64()) + 1 // It wraps to 0 for the whole range of int64.
		if count != 0 {
			x, _ = bits.Mul64(x, count)
		}
		return bigint.Of(lo.Int64() + int64(x))
	}
	count := hi.Sub(lo).Plus(1)
	noise := make([]byte, count.BitLen()/8+9)
	for i := range noise {
		noise[i] = byte(r.next())
	}
	x := new(big.Int).SetBytes(noise)
	return lo.Add(bigint.FromBig(x.Mod(x, count.Big())))
}

// anyMagnitude returns a number from lo to hi, with every count of digits in its distance from zero equally likely.
func (r *random) anyMagnitude(lo, hi bigint.Int) bigint.Int {
	origin := bigint.Int{}.Clamp(lo, hi)
	width := hi.Sub(lo)
	reach := width.ShiftRight(r.below(max(width.BitLen(), 1)))
	return r.between(bigint.Max(lo, origin.Sub(reach)), bigint.Min(hi, origin.Add(reach)))
}

// boundaryBiased returns a number from lo to hi. It favours those at which programs go wrong:
// the bounds, their neighbours, small numbers and powers of two.
func (r *random) boundaryBiased(lo, hi bigint.Int) bigint.Int {
	switch r.below(16) {
	case 0, 1:
		return lo
	case 2, 3, 4:
		return hi
	case 5:
		return bigint.Min(lo.Plus(int64(1+r.below(3))), hi)
	case 6:
		return bigint.Max(hi.Plus(int64(-1-r.below(3))), lo)
	case 7, 8:
		return r.anyMagnitude(lo, hi)
	case 9:
		width := bigint.Max(lo.Abs(), hi.Abs()).BitLen()
		if width > 6 {
			power := bigint.Of(2).Pow(int64(r.below(width)))
			return power.Plus(int64(r.below(3)-1)).Clamp(lo, hi)
		}
	}
	return r.between(lo, hi)
}

func shuffle[T any](poller *interrupt.Poller, r *random, list []T) {
	for i := len(list) - 1; i > 0; i-- {
		poller.Step()
		j := r.below(i + 1)
		list[i], list[j] = list[j], list[i]
	}
}

// pick returns a random element of a list that is not empty.
func pick[T any](r *random, list []T) T { return list[r.below(len(list))] }

// swapTwo exchanges two random elements, which may be the same one.
func swapTwo[T any](r *random, list []T) {
	i, j := r.below(len(list)), r.below(len(list))
	list[i], list[j] = list[j], list[i]
}
