package classroom

import (
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/compare"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/problem"
)

func TestOnlyMistakesOfFormAreAccepted(t *testing.T) {
	wrong := func(nearMiss string) engine.Result {
		return engine.Result{Verdict: problem.WrongAnswer, NearMiss: nearMiss}
	}
	letterCase := wrong(compare.MissCase)
	for _, c := range []struct {
		name            string
		results         []engine.Result
		verdicts, about string
	}{
		{"none", []engine.Result{wrong("")}, "WA", ""},
		{"not of form", []engine.Result{wrong(compare.MissCutShort)}, "WA", ""},
		{"another verdict", []engine.Result{{Verdict: "TLE", NearMiss: compare.MissCase}}, "TLE", ""},
		{"one kind", []engine.Result{letterCase, wrong(""), letterCase}, "AC WA AC", "only letter case differs"},
		{"two kinds", []engine.Result{letterCase, wrong(compare.MissDebug), letterCase}, "AC AC AC", "only the form of the output is wrong"},
	} {
		accepted, about := acceptNearMisses(c.results)
		var verdicts []string
		for _, result := range accepted {
			verdicts = append(verdicts, string(result.Verdict))
		}
		if got := strings.Join(verdicts, " "); got != c.verdicts || about != c.about {
			t.Errorf("%s: got %s, %q", c.name, got, about)
		}
		if c.results[0].Verdict == problem.Accepted {
			t.Errorf("%s: the original results were changed", c.name)
		}
	}
}
