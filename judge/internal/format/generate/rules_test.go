package generate_test

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/format/formattest"
	"github.com/gavel-judge/gavel/judge/internal/format/generate"
)

// BenchmarkRules generates and validates an input of each rule at two sizes, of which one is ten times the other.
// Generating includes one validation.
func BenchmarkRules(b *testing.B) {
	for _, r := range formattest.Rules() {
		if r.Pins == "" {
			continue
		}
		largest := cmp.Or(r.Largest, 200_000)
		for _, n := range []int{largest / 10, largest} {
			b.Run(fmt.Sprintf("%s/n=%d", r.Name, n), func(b *testing.B) {
				f := formattest.Parse(b, r.Sized(n))
				b.ReportAllocs()
				for seed := uint64(0); b.Loop(); seed++ {
					formattest.Generate(b, f, generate.Options{Seed: seed}, strings.Fields(r.Pins)...)
				}
			})
		}
	}
}
