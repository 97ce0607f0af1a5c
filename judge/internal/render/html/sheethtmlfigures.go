package html

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/classroom"
	"github.com/gavel-judge/gavel/judge/internal/grade"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/render"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

type figureHTML struct{ Label, Value, Of string }

// binHTML is a bar of the histogram. Top and Height are percentages of the plot.
type binHTML struct {
	Label, Title string
	Students     int
	Top, Height  float64
}

type verdictCountHTML struct {
	Verdict  problem.Verdict
	Words    string
	Students int
}

func percentage(part, whole float64) float64 {
	if whole <= 0 {
		return 0
	}
	return min(max(render.Round(100*part/whole, 10), 0), 100)
}

// passedEveryCase is more than AC, which a package's grading may give for part of the score.
func (s *studentHTML) passedEveryCase() bool {
	for _, w := range s.Work {
		if r := w.Report; r != nil && r.FirstFailure() != nil {
			return false
		}
	}
	return s.Total.Verdict == problem.Accepted
}

func (p *sheetPage) addFigures() {
	t := render.NewTally(render.Each(p.Students, func(s *studentHTML) classroom.Entry { return s.Total }))
	handedIn, flawless, flagged := 0, 0, 0
	for _, s := range p.Students {
		if s.passedEveryCase() {
			flawless++
		}
		if s.Total.File != "" || !s.Total.Marked() {
			handedIn++
		}
		if s.Flags != nil {
			flagged++
		}
	}
	ofClass, ofMost := "of "+text.Number(len(p.Students)), ""
	if p.MaxScore > 0 {
		ofMost = "of " + render.Points(p.MaxScore)
	}
	p.Figures = []figureHTML{{"handed in a program", text.Number(handedIn), ofClass}, {"passed every case", text.Number(flawless), ofClass}}
	if len(t.Scores) > 0 {
		p.Figures = append(p.Figures, figureHTML{"mean score", render.Points(t.Mean()), ofMost}, figureHTML{"median score", render.Points(t.Median()), ofMost})
		p.Histogram = histogram(t.Scores, max(p.MaxScore, slices.Max(t.Scores)))
	}
	p.Figures = append(p.Figures, figureHTML{"to look at", text.Number(flagged), ofClass})
	words := map[problem.Verdict]string{
		problem.Accepted: "accepted", problem.WrongAnswer: "wrong answer", problem.TimeLimit: "too slow", problem.MemoryLimit: "too much memory",
		problem.OutputLimit: "too much output", problem.RuntimeError: "crashed", problem.CompileError: "did not compile",
		problem.Skipped: "work missing", problem.JudgeError: "not marked",
	}
	for _, v := range t.Verdicts() {
		p.Verdicts = append(p.Verdicts, verdictCountHTML{v, words[v], t.Counts[v]})
	}
}

// histogram has a bar for each tenth of the range, and one more for the top score alone.
func histogram(scores []float64, top float64) []binHTML {
	const tenths, tallest = 10, 86 // the rest of the height is for a bar's count
	top = cmp.Or(max(top, 0), 1)
	bins, fullest := make([]binHTML, tenths+1), 0
	for _, score := range scores {
		bin := &bins[int(max(score, 0)*tenths/top+1e-9)]
		bin.Students++
		fullest = max(fullest, bin.Students)
	}
	edge := func(i int) string { return render.Points(render.Round(top*float64(i)/tenths, 100)) }
	for i := range bins {
		bin := &bins[i]
		bin.Label, bin.Height = edge(i), math.Ceil(tallest*float64(bin.Students)/float64(fullest))
		bin.Top, bin.Title = 100-bin.Height, text.Count(bin.Students, "student")+" with "+bin.Label
		if i < tenths {
			bin.Label, bin.Title = bin.Label+"+", bin.Title+" to under "+edge(i+1)
		}
	}
	return bins
}

type taskHTML struct {
	Anchor, ID, Name string
	Summary          []string
	Ran              int // the students whose programs were run
	Cases, Groups    []rateHTML
	Clusters         []*clusterHTML
}

type rateHTML struct {
	Name       string
	Passed, Of int
}

// Share is the pass rate, as a percentage.
func (r rateHTML) Share() float64 { return percentage(float64(r.Passed), float64(r.Of)) }

// Percent is 0 or 100 only if that is exact.
func (r rateHTML) Percent() int {
	if r.Passed == 0 || r.Passed == r.Of {
		return int(r.Share())
	}
	return min(max(int(math.Round(r.Share())), 1), 99)
}

func (r *rateHTML) count(name string, passed bool) {
	if r.Name, r.Of = name, r.Of+1; passed {
		r.Passed++
	}
}

// clusterHTML is the students who fail just the same cases.
type clusterHTML struct {
	Title, Cases string
	Verdicts     []problem.Verdict
	Students     []*studentHTML
}

func newTaskHTML(index int, task classroom.Task, students []*studentHTML) taskHTML {
	view := taskHTML{Anchor: fmt.Sprint("p", index+1), ID: task.Problem.ID, Name: cmp.Or(task.Problem.Name, task.Problem.ID)}
	t := render.NewTally(render.Each(students, func(s *studentHTML) classroom.Entry { return *s.Work[index].Entry }))
	clusters := map[string]*clusterHTML{}
	for _, s := range students {
		e := s.Work[index].Entry
		if e.Report == nil || !e.Marked() {
			continue
		}
		if e.Verdict != problem.CompileError {
			view.count(e.Report)
		}
		failed := render.FailedCases(e.Report)
		if len(failed) == 0 && e.Verdict != problem.CompileError {
			continue
		}
		key := strings.Join(failed, "\x00")
		if clusters[key] == nil {
			clusters[key] = newClusterHTML(failed, len(e.Report.Cases))
			view.Clusters = append(view.Clusters, clusters[key])
		}
		c := clusters[key]
		if c.Students = append(c.Students, s); !slices.Contains(c.Verdicts, e.Verdict) {
			c.Verdicts = append(c.Verdicts, e.Verdict)
		}
	}
	slices.SortStableFunc(view.Clusters, func(a, b *clusterHTML) int { return len(b.Students) - len(a.Students) })
	view.Summary = []string{text.Count(len(task.Cases), "case"), text.Number(len(t.Scores)) + " marked"}
	if len(t.Scores) > 0 {
		view.Summary = append(view.Summary, "mean "+render.Points(t.Mean())+strings.TrimPrefix(render.ScoreOutOf(0, task.MaxScore), "0"))
	}
	return view
}

func (t *taskHTML) count(r *grade.Report) {
	if t.Ran++; t.Ran == 1 {
		t.Cases, t.Groups = make([]rateHTML, len(r.Cases)), make([]rateHTML, len(r.Groups))
	}
	for i, c := range r.Cases {
		t.Cases[i].count(c.Name, c.Verdict == problem.Accepted)
	}
	for i, g := range r.Groups {
		t.Groups[i].count(g.Name, g.Verdict == problem.Accepted && g.Blocked == "")
	}
}

func newClusterHTML(failed []string, cases int) *clusterHTML {
	switch len(failed) {
	case 0:
		return &clusterHTML{Title: "no case was run"}
	case cases:
		return &clusterHTML{Title: "every case failed"}
	}
	return &clusterHTML{Title: fmt.Sprintf("%d of %d cases failed", len(failed), cases), Cases: firstNames(failed, 6)}
}

func firstNames(names []string, most int) string {
	if len(names) <= most+1 {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
}
