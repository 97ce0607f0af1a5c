package bigint_test

import (
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
)

func TestIsPrimeAgreesWithMathBig(t *testing.T) {
	// These pass the base 2 of Miller-Rabin or the Lucas test without being prime, or lie at the edges of a word.
	numbers := []uint64{
		2047, 3277, 5777, 10877, 27971, 1093 * 1093, 3511 * 3511, 25326001, 3215031751, 4759123141, 2152302898747,
		1093 * 1093 * 3511 * 3511, 341550071728321, 3825123056546413051, 1<<61 - 1, 1<<63 - 25, 1<<63 + 29, 1<<64 - 59, 1<<64 - 1,
	}
	r := rand.New(rand.NewPCG(1, 2))
	for n := range uint64(12_000) {
		numbers = append(numbers, n, r.Uint64()>>r.IntN(50)|1)
	}
	for _, n := range numbers {
		x := new(big.Int).SetUint64(n)
		if got := bigint.FromBig(x).IsPrime(); got != x.ProbablyPrime(0) {
			t.Errorf("IsPrime(%d) = %v", n, got)
		}
	}
	if bigint.Of(-7).IsPrime() {
		t.Error("-7 is a prime")
	}
}

func TestDivRoundsDownAndModFollowsTheDivisor(t *testing.T) {
	for _, tc := range [][4]int{{7, 2, 3, 1}, {-7, 2, -4, 1}, {7, -2, -4, -1}, {-7, -2, 3, -1}, {-6, 2, -3, 0}} {
		a, b := bigint.Of(tc[0]), bigint.Of(tc[1])
		if !a.Div(b).Equal(bigint.Of(tc[2])) || !a.Mod(b).Equal(bigint.Of(tc[3])) {
			t.Errorf("%v by %v is %v and leaves %v", a, b, a.Div(b), a.Mod(b))
		}
	}
}
