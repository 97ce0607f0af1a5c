package terminal

import (
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/classroom"
	"github.com/gavel-judge/gavel/judge/internal/problem"
)

func TestASheetOfSeveralProblemsFitsTheScreen(t *testing.T) {
	right := classroom.Entry{File: "a.py", Verdict: problem.Accepted, Score: 100, MaxScore: 100}
	missing := classroom.Entry{Problem: "grep", Verdict: problem.Skipped, MaxScore: 100, Notes: []string{"nothing was submitted"}}
	sheet := &classroom.Sheet{
		Tasks: []classroom.Task{{Problem: problem.New("", "grep")}, {Problem: problem.New("", "median")}},
		Rows: []classroom.Row{
			{Student: classroom.Student{Name: "Ann"}, Entries: []classroom.Entry{right, right}},
			{
				Student: classroom.Student{Name: "Fay"},
				Notes:   []string{"unpacked homework.zip", "ignored report.pdf and photo.png"},
				Entries: []classroom.Entry{missing, right},
			},
		},
	}
	const want = `             total   grep  median
  Ann  AC      200    100     100
  Fay  part    100      -     100
      unpacked homework.zip; ignored report.pdf and photo.png; grep: nothing was
      submitted

2 students · 1 AC · 1 in part · mean 150.0, median 150.0 of 200
`
	var printed strings.Builder
	Sheet(NewPrinter(&printed, false, 80), sheet, false)
	if !strings.HasPrefix(printed.String(), want) {
		t.Errorf("got\n%s\nwant\n%s", printed.String(), want)
	}
}
