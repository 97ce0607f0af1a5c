package python

import (
	"math/rand/v2"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/format/formattest"
	"github.com/gavel-judge/gavel/judge/internal/format/generate"
)

func TestDerivedValidatorAgreesOnTheShapesOfAGroup(t *testing.T) {
	python := startPython(t)
	r := rand.New(rand.NewPCG(3, 4))
	for _, g := range formattest.GroupShapes() {
		whole, f := g.Whole(t), g.Parse(t)
		python.load(t, Validator(f, nil))
		for seed := range uint64(20) {
			options := generate.Options{Seed: seed, Scale: 4}
			shaped := formattest.Generate(t, f, options)
			for _, input := range [][]byte{shaped, corrupt(r, shaped), formattest.Generate(t, whole, options)} {
				if python.accepts(t, "fault", input) != formattest.Valid(f, input) {
					t.Fatalf("%v: Python disagrees on %q", g, input)
				}
			}
		}
	}
}
