package render

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/classroom"
	"github.com/gavel-judge/gavel/judge/internal/grade"
	"github.com/gavel-judge/gavel/judge/internal/problem"
)

// Mark is a score, or nothing if there is none to give.
func Mark(e classroom.Entry) string {
	if !e.Marked() {
		return ""
	}
	return Points(e.Score)
}

func FailedCases(r *grade.Report) []string {
	names := []string{}
	for _, c := range r.Cases {
		if c.Verdict.Failed() {
			names = append(names, c.Name)
		}
	}
	return names
}

// StudentLabels tells every student from the others.
func StudentLabels(rows []classroom.Row, spell func(string) string) []string {
	taken := map[string]int{}
	return Each(rows, func(r classroom.Row) string {
		label := spell(strings.TrimSpace(r.Name + " " + r.ID))
		for base := label; taken[strings.ToLower(label)] > 0; {
			taken[strings.ToLower(base)]++
			label = spell(base + " " + strconv.Itoa(taken[strings.ToLower(base)]))
		}
		taken[strings.ToLower(label)]++
		return label
	})
}

// Tally sums up some marks, for the terminal and the page alike.
type Tally struct {
	Counts map[problem.Verdict]int
	// scores is sorted, and leaves out work that is missing or not marked: that is no zero.
	Scores []float64
}

func NewTally(marks []classroom.Entry) Tally {
	t := Tally{Counts: map[problem.Verdict]int{}}
	for _, e := range marks {
		if t.Counts[e.Verdict]++; e.Marked() && e.File != "" {
			t.Scores = append(t.Scores, e.Score)
		}
	}
	slices.Sort(t.Scores)
	return t
}

// verdicts lists those that were given, best first.
func (t Tally) Verdicts() []problem.Verdict {
	all := slices.Concat([]problem.Verdict{problem.Accepted}, problem.Failures(), []problem.Verdict{problem.CompileError, problem.Skipped, problem.JudgeError})
	return slices.DeleteFunc(all, func(v problem.Verdict) bool { return t.Counts[v] == 0 })
}

// mean needs a score, as median does.
func (t Tally) Mean() float64 {
	sum := 0.0
	for _, score := range t.Scores {
		sum += score
	}
	return Round(sum/float64(len(t.Scores)), 10)
}

func (t Tally) Median() float64 {
	return Round((t.Scores[len(t.Scores)/2]+t.Scores[(len(t.Scores)-1)/2])/2, 10)
}
