package classroom

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/problem"
)

func TestTotalTakesTheFirstFailureUnlessThereIsAJudgeError(t *testing.T) {
	for verdicts, want := range map[string]problem.Verdict{
		"AC AC": "AC", "AC WA TLE": "WA", "AC SKIP": "SKIP", "SKIP AC": "SKIP",
		"SKIP WA": "WA", "CE SKIP": "CE", "WA JE AC": "JE", "JE WA": "JE",
	} {
		var row Row
		for verdict := range strings.FieldsSeq(verdicts) {
			row.Entries = append(row.Entries, Entry{Verdict: problem.Verdict(verdict)})
		}
		sheet := Sheet{Rows: []Row{row}}
		if got := row.Total().Verdict; got != want || sheet.Complete() != (want != problem.JudgeError) {
			t.Errorf("%s: got %s, complete %v", verdicts, got, sheet.Complete())
		}
	}
}

func TestTotalAddsUpTheEntries(t *testing.T) {
	row := Row{Notes: []string{"unpacked a.zip"}, Entries: []Entry{
		{Problem: "sum", File: "sum.py", Language: "python", Score: 100.0 / 3, MaxScore: 100, Notes: []string{"CRLF"}, Unclear: true},
		{Problem: "maze", MaxScore: 50},
		{Problem: "sort", File: "sort.py", Language: "python", Score: 100.0 / 3, MaxScore: 100},
	}}
	total := row.Total()
	got := fmt.Sprintf("%v/%v|%s|%s|%s|%v", total.Score, total.MaxScore, total.File, total.Language, total.Note(), total.Unclear)
	if want := "66.67/250|sum.py, sort.py|python|unpacked a.zip; sum: CRLF|true"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	row.Entries = row.Entries[:1]
	if got := row.Total().Note(); got != "unpacked a.zip; CRLF" {
		t.Errorf("with one problem the note is %q", got)
	}
}
