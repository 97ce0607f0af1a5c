package html

import (
	"math"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/render"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// figure is one of the large numbers at the top of the page, such as "28 of 30 handed in a program".
type figure struct{ Label, Value, Of string }

func newFigures(students []*student, tally render.Tally, maxScore float64) []figure {
	countStudents := func(label string, counts func(*student) bool) figure {
		return figure{Label: label, Value: text.Number(lists.Count(students, counts)), Of: "of " + text.Number(len(students))}
	}
	figures := []figure{
		countStudents("handed in a program", func(s *student) bool { return s.Total.File != "" || !s.Total.HasScore() }),
		countStudents("passed every case", passedEveryCase),
	}
	if len(tally.Scores) > 0 {
		ofMax := ""
		if maxScore > 0 {
			ofMax = "of " + render.Points(maxScore)
		}
		figures = append(figures,
			figure{Label: "mean score", Value: render.Points(tally.Mean()), Of: ofMax},
			figure{Label: "median score", Value: render.Points(tally.Median()), Of: ofMax})
	}
	return append(figures, countStudents("to look at", func(s *student) bool { return len(s.Flags) > 0 }))
}

// passedEveryCase looks at the cases as well as the verdict, because some problems give AC for part of the score.
func passedEveryCase(s *student) bool {
	failsACase := func(w work) bool { return w.Report != nil && w.Report.FirstFailure() != nil }
	return s.Total.Verdict == problem.Accepted && !slices.ContainsFunc(s.Work, failsACase)
}

// verdictCount is the number of students who got a verdict.
type verdictCount struct {
	Verdict  problem.Verdict
	Words    string
	Students int
}

func newVerdictCounts(students []*student, tally render.Tally) []verdictCount {
	words := map[problem.Verdict]string{
		problem.Accepted:     "accepted",
		problem.WrongAnswer:  "wrong answer",
		problem.TimeLimit:    "too slow",
		problem.MemoryLimit:  "too much memory",
		problem.OutputLimit:  "too much output",
		problem.RuntimeError: runtimeErrorWords(students),
		problem.CompileError: "did not compile",
		problem.Skipped:      "work missing",
		problem.JudgeError:   "not marked",
	}
	return lists.Map(tally.Verdicts(), func(v problem.Verdict) verdictCount {
		return verdictCount{Verdict: v, Words: words[v], Students: tally.Counts[v]}
	})
}

// runtimeErrorWords says what RE stands for in this class, since the memory check gives it to programs that do not crash.
func runtimeErrorWords(students []*student) string {
	var failures []*engine.Result
	for _, s := range students {
		for _, w := range s.Work {
			if w.Verdict == problem.RuntimeError && w.Report != nil {
				failures = append(failures, w.Report.FirstFailure())
			}
		}
	}
	switch lists.Count(failures, func(r *engine.Result) bool { return r != nil && r.Memcheck.IsOnlyFailure }) {
	case 0:
		return "crashed"
	case len(failures):
		return "failed the memory check"
	}
	return "crashed or failed the memory check"
}

// bin is a bar of the histogram. Top and Height are percentages of the height of the plot.
type bin struct {
	Label, Title string
	Students     int
	Top, Height  float64
}

// newHistogram returns a bar for each tenth of the range of scores, and one more for the top score alone.
func newHistogram(scores []float64, maxScore float64) []bin {
	const (
		tenths    = 10
		maxHeight = 86   // The rest of the height is for the count above the bar.
		slack     = 1e-9 // It keeps a score that is on an edge from being rounded into the bar below.
	)
	if len(scores) == 0 {
		return nil
	}
	top := max(maxScore, slices.Max(scores))
	if top <= 0 {
		top = 1
	}
	counts := make([]int, tenths+1)
	for _, score := range scores {
		counts[int(max(score, 0)*tenths/top+slack)]++
	}
	edge := func(i int) string { return render.Points(render.Round(top*float64(i)/tenths, 2)) }
	bins := make([]bin, len(counts))
	for i, students := range counts {
		height := math.Ceil(maxHeight * float64(students) / float64(slices.Max(counts)))
		bins[i] = bin{
			Label:    edge(i),
			Title:    text.Count(students, "student") + " with " + edge(i),
			Students: students,
			Top:      100 - height,
			Height:   height,
		}
		if i < tenths {
			bins[i].Label += "+"
			bins[i].Title += " to under " + edge(i+1)
		}
	}
	return bins
}

// percentage returns part of whole as a number from 0 to 100, to one decimal place.
func percentage(part, whole float64) float64 {
	if whole <= 0 {
		return 0
	}
	return min(max(render.Round(100*part/whole, 1), 0), 100)
}
