package formattest

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
)

// RandomValues returns a declaration such as "1..5|9..20 odd", and the numbers that it allows in ascending order.
// There is at least one, and all are from -20 to 40.
func RandomValues(r *rand.Rand) (declaration string, allowed []int) {
	qualifiers := []struct {
		text  string
		holds func(x int) bool
	}{
		{"", func(int) bool { return true }},
		{" even", func(x int) bool { return x%2 == 0 }},
		{" odd", func(x int) bool { return x%2 != 0 }},
		{" multiple of 3", func(x int) bool { return x%3 == 0 }},
		{" odd multiple of 5", func(x int) bool { return x%2 != 0 && x%5 == 0 }},
		{" prime", func(x int) bool { return big.NewInt(int64(x)).ProbablyPrime(0) }},
	}
	for len(allowed) == 0 {
		q := qualifiers[r.IntN(len(qualifiers))]
		var parts []string
		for range 1 + r.IntN(3) {
			lo := r.IntN(41) - 20
			hi := lo + r.IntN(1+r.IntN(21))
			parts = append(parts, fmt.Sprintf("%d..%d", lo, hi))
			for x := lo; x <= hi; x++ {
				if q.holds(x) {
					allowed = append(allowed, x)
				}
			}
		}
		declaration = strings.Join(parts, "|") + q.text
	}
	slices.Sort(allowed)
	return declaration, slices.Compact(allowed)
}
