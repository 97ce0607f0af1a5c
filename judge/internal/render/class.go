package render

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/classroom"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
)

// MarkedScore writes an entry's score. It is empty if the entry could not be marked.
func MarkedScore(e classroom.Entry) string {
	if !e.HasScore() {
		return ""
	}
	return Points(e.Score)
}

// StudentLabels returns a label for each row, made of the student's name and id
// and passed through clean. A label that is already taken gets a number. Labels
// differ by more than case, because some become file names.
func StudentLabels(rows []classroom.Row, clean func(string) string) []string {
	uses := map[string]int{}
	return lists.Map(rows, func(r classroom.Row) string {
		base := clean(strings.TrimSpace(r.Name + " " + r.ID))
		label := base
		for uses[strings.ToLower(label)] > 0 {
			uses[strings.ToLower(base)]++
			label = clean(base + " " + strconv.Itoa(uses[strings.ToLower(base)]))
		}
		uses[strings.ToLower(label)]++
		return label
	})
}

// Tally holds the statistics of a class's marks.
type Tally struct {
	Counts map[problem.Verdict]int
	// Scores is sorted. It leaves out work that is missing or not marked, which would otherwise count as zero.
	Scores []float64
}

// NewTally counts the verdicts and collects the scores of some entries.
func NewTally(entries []classroom.Entry) Tally {
	t := Tally{Counts: map[problem.Verdict]int{}}
	for _, e := range entries {
		t.Counts[e.Verdict]++
		if e.HasScore() && e.File != "" {
			t.Scores = append(t.Scores, e.Score)
		}
	}
	slices.Sort(t.Scores)
	return t
}

// Verdicts lists the verdicts that were given, best first.
func (t Tally) Verdicts() []problem.Verdict {
	all := append([]problem.Verdict{problem.Accepted}, problem.Failures()...)
	all = append(all, problem.CompileError, problem.Skipped, problem.JudgeError)
	return lists.Filter(all, func(v problem.Verdict) bool { return t.Counts[v] > 0 })
}

// Mean is the mean score, to one decimal place. Scores must not be empty.
func (t Tally) Mean() float64 {
	sum := 0.0
	for _, score := range t.Scores {
		sum += score
	}
	return Round(sum/float64(len(t.Scores)), 1)
}

// Median is the median score, to one decimal place. Scores must not be empty.
func (t Tally) Median() float64 {
	n := len(t.Scores)
	return Round((t.Scores[n/2]+t.Scores[(n-1)/2])/2, 1)
}
