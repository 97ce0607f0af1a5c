package terminal

import (
	"regexp"
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/format/infer"
	"github.com/gavel-judge/gavel/judge/internal/stress"
)

func TestWhatComesBeforeAPass(t *testing.T) {
	for want, result := range map[string]*stress.Result{
		`^no failure found · `:                             {Unjudged: 1},
		`^not judged: .* on 1 input; .*\nno failure found`: {Unjudged: 2, MaybeTooSlow: 1},
		`^warning: .* probably wrong: .* 20 of 27 inputs\nhint: .*gavel infer \. --save\n\nno failure found, but little`: {
			Doubt: &stress.Doubt{Crashed: 20, Tried: 27},
		},
	} {
		var screen strings.Builder
		Stress(NewPrinter(&screen, false, 120), result, &stress.Guess{Proposal: &infer.Proposal{}}, "gavel infer .")
		if !regexp.MustCompile(want).MatchString(screen.String()) {
			t.Errorf("got:\n%s\nwant a match of %s", &screen, want)
		}
	}
}
