package python

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/format/formattest"
	"github.com/gavel-judge/gavel/judge/internal/format/generate"
)

// In a crowded box, moving a point a little gives vertical edges, touches and overlaps.
func TestDerivedValidatorAgreesOnCrowdedFigures(t *testing.T) {
	python := startPython(t)
	r := rand.New(rand.NewPCG(1, 2))
	for _, tc := range []struct {
		entry  string
		rounds int
	}{
		{"polygon: {vertices: n, coordinates: 0..4}", 300},
		{"polygon: {vertices: n, coordinates: 0..5, collinear: false, direction: clockwise}", 120},
		{"polygon: {vertices: n, coordinates: 0..6, convex: true, collinear: true}", 120},
		{"polygon: {vertices: 1500, x: 0..5, y: 0..999}", 12},
		{"points: {count: n, coordinates: 0..6, collinear: false}", 120},
		{"points: {count: n, x: 0..5, y: 0..10^18, collinear: false}", 120},
	} {
		f := formattest.Parse(t, formattest.Lines("line: n in 3..12", tc.entry))
		python.load(t, Validator(f, nil))
		verdicts := map[bool]int{}
		for seed := range uint64(tc.rounds) {
			input := formattest.Generate(t, f, generate.Options{Seed: seed})
			values := formattest.Integers(input)
			values[1+r.IntN(len(values)-1)] += r.Int64N(5) - 2
			input = fmt.Appendf(nil, "%d\n", values[0])
			for i := 1; i < len(values); i += 2 {
				input = fmt.Appendf(input, "%d %d\n", values[i], values[i+1])
			}
			valid := formattest.Valid(f, input)
			verdicts[valid]++
			if python.accepts(t, "fault", input) != valid {
				t.Fatalf("%s: Python disagrees on %.300q, which is valid: %t", tc.entry, input, valid)
			}
		}
		if min(verdicts[true], verdicts[false]) < tc.rounds/10 {
			t.Errorf("%s: the inputs are lopsided: %v", tc.entry, verdicts)
		}
	}
}
