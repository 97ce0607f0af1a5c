package terminal

import (
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/problem"
)

func TestACellOfTheLiveGridShowsTheFirstFailureAmongItsCases(t *testing.T) {
	status := &Status{width: minWidth}
	view := NewProgressView(status)
	judged := func(label string, index int, verdict problem.Verdict) {
		view.Show(engine.CaseJudged{Label: label, Index: index, Total: 8, Result: engine.Result{Verdict: verdict}})
	}
	view.Show(engine.ProblemStarted{ID: "sum"})
	view.Show(engine.SolutionsStarted{Labels: []string{"good.c", "a_long_name.c"}, Cases: 8}) // There is room for four cells.
	judged("good.c", 0, problem.Accepted)
	judged("a_long_name.c", 0, problem.Accepted)
	judged("a_long_name.c", 1, problem.WrongAnswer)
	judged("a_long_name.c", 5, problem.TimeLimit)
	want := "sum: judging\n  good.c      ·   \n  a_long_na…  W T "
	if status.text != want {
		t.Errorf("got %q, want %q", status.text, want)
	}
}
