package terminal

import (
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/grade"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
)

func TestAFailureFoundOnlyByScoringStillGetsItsLine(t *testing.T) {
	var screen strings.Builder
	view := NewRunView(NewPrinter(&screen, false, 80), []problem.Case{{Name: "a"}}, false)
	view.Case(grade.Result{Name: "a", Verdict: problem.Accepted})
	view.Finish(&grade.Report{
		Program: &program.Program{},
		Verdict: problem.JudgeError,
		Cases:   []grade.Result{{Name: "a", Verdict: problem.JudgeError, Message: "too many points"}},
	})
	if want := "  ✗ a  JE     too many points\n"; !strings.Contains(screen.String(), want) {
		t.Errorf("want %q in:\n%s", want, &screen)
	}
}
