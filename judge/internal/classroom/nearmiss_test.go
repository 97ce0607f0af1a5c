package classroom

import (
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/compare"
	"github.com/gavel-judge/gavel/judge/internal/grade"
)

func TestOnlyMistakesOfFormAreAccepted(t *testing.T) {
	wrong := func(nearMiss string) grade.Result {
		return grade.Result{Verdict: grade.WrongAnswer, NearMiss: nearMiss}
	}
	letterCase := wrong(compare.MissCase)
	for _, c := range []struct {
		name            string
		results         []grade.Result
		verdicts, about string
	}{
		{"none", []grade.Result{wrong("")}, "WA", ""},
		{"not of form", []grade.Result{wrong(compare.MissCutShort)}, "WA", ""},
		{"another verdict", []grade.Result{{Verdict: "TLE", NearMiss: compare.MissCase}}, "TLE", ""},
		{"one kind", []grade.Result{letterCase, wrong(""), letterCase}, "AC WA AC", "only letter case differs"},
		{"two kinds", []grade.Result{letterCase, wrong(compare.MissDebug), letterCase}, "AC AC AC", "only the form of the output is wrong"},
	} {
		accepted, about := acceptNearMisses(c.results)
		var verdicts []string
		for _, result := range accepted {
			verdicts = append(verdicts, string(result.Verdict))
		}
		if got := strings.Join(verdicts, " "); got != c.verdicts || about != c.about {
			t.Errorf("%s: got %s, %q", c.name, got, about)
		}
		if c.results[0].Verdict == grade.Accepted {
			t.Errorf("%s: the original results were changed", c.name)
		}
	}
}
