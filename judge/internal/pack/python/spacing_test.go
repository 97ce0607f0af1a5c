package python

import (
	"math/rand/v2"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/format/formattest"
	"github.com/gavel-judge/gavel/judge/internal/format/generate"
)

func TestDerivedValidatorAgreesOnLooseSpacing(t *testing.T) {
	python := startPython(t)
	r := rand.New(rand.NewPCG(3, 4))
	agree := func(source string, inputs ...[]byte) {
		f := formattest.Parse(t, source)
		python.load(t, Validator(f, nil))
		if len(inputs) == 0 {
			inputs = append(inputs, formattest.Respace(r, f, formattest.Generate(t, f, generate.Options{Seed: 1})))
		}
		for range 24 {
			inputs = append(inputs, corrupt(r, inputs[r.IntN(len(inputs))]))
		}
		for _, input := range inputs {
			if python.accepts(t, "fault", input) != formattest.Valid(f, input) {
				t.Fatalf("%s\nPython disagrees on %.300q, of which Check says: %v", source, input, formattest.Check(f, string(input)))
			}
		}
	}
	for _, tc := range formattest.LooseCases() {
		agree(tc.Format, []byte(tc.Input))
	}
	for _, source := range testFormats() {
		agree(source + "spacing: loose\n")
	}
}
