package bigint_test

import (
	"math/big"
	"testing"

	"pgregory.net/rapid"

	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
)

func TestArithmeticAgreesWithBigInt(t *testing.T) {
	number := rapid.Custom(func(t *rapid.T) *big.Int {
		x := big.NewInt(rapid.Int64().Draw(t, "x"))
		return x.Lsh(x, rapid.SampledFrom([]uint{0, 0, 0, 1, 31, 63}).Draw(t, "shift"))
	})
	rapid.Check(t, func(t *rapid.T) {
		x, y := number.Draw(t, "x"), number.Draw(t, "y")
		a, b := bigint.FromBig(x), bigint.FromBig(y)
		agree := func(op string, got bigint.Int, want *big.Int) {
			if !got.Equal(bigint.FromBig(want)) || got.String() != want.String() {
				t.Fatalf("%v %s %v = %v, want %v", x, op, y, got, want)
			}
		}
		agree("+", a.Add(b), new(big.Int).Add(x, y))
		agree("-", a.Sub(b), new(big.Int).Sub(x, y))
		agree("*", a.Mul(b), new(big.Int).Mul(x, y))
		agree("cmp", bigint.Of(a.Cmp(b)), big.NewInt(int64(x.Cmp(y))))
		if y.Sign() > 0 {
			agree("/", a.Div(b), new(big.Int).Div(x, y))
		}
	})
}
