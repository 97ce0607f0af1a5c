package render

import (
	"fmt"
	"slices"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/classroom"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

func TestStudentLabelsDifferByMoreThanCase(t *testing.T) {
	rows := lists.Map([]string{"Ann", "ann", "Ann 2", "Ann", "Bo"}, func(name string) classroom.Row {
		return classroom.Row{Student: classroom.Student{Name: name}}
	})
	got := StudentLabels(rows, text.Visible)
	want := []string{"Ann", "ann 2", "Ann 2 2", "Ann 3", "Bo"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAveragesLeaveOutWorkThatIsMissingOrNotMarked(t *testing.T) {
	tally := NewTally([]classroom.Entry{
		{Verdict: problem.JudgeError, File: "a.c"},
		{Verdict: problem.Skipped},
		{Verdict: problem.Accepted, File: "b.c", Score: 100},
		{Verdict: problem.CompileError, File: "c.c"},
		{Verdict: problem.WrongAnswer, File: "d.c", Score: 30},
	})
	got := fmt.Sprint(tally.Mean(), tally.Median(), tally.Verdicts())
	if want := "43.3 30 [AC WA CE SKIP JE]"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
