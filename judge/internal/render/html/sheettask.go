package html

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/classroom"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/render"
	"github.com/gavel-judge/gavel/judge/internal/score"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// taskSection shows how the class did on one problem.
type taskSection struct {
	Anchor, ID, Name string
	Summary          []string
	Ran              int // how many students' programs were run
	Cases, Groups    []passRate
	Clusters         []failureCluster
}

// newTaskSection sums up the work at one index of every student.
func newTaskSection(index int, task classroom.Task, students []*student) taskSection {
	section := taskSection{
		Anchor:   fmt.Sprint("p", index+1),
		ID:       task.Problem.ID,
		Name:     cmp.Or(task.Problem.Name, task.Problem.ID),
		Clusters: clusterByFailures(index, students),
	}
	entries := lists.Map(students, func(s *student) classroom.Entry { return *s.Work[index].Entry })
	for _, e := range entries {
		if e.Report != nil && e.HasScore() && e.Verdict != problem.CompileError {
			section.addRun(e.Report)
		}
	}
	tally := render.NewTally(entries)
	section.Summary = []string{text.Count(len(task.Cases), "case"), text.Number(len(tally.Scores)) + " marked"}
	if len(tally.Scores) > 0 {
		section.Summary = append(section.Summary, "mean "+render.ScoreOutOf(tally.Mean(), task.MaxScore))
	}
	return section
}

// addRun counts one student's results in the pass rates. All runs of a problem have the same cases and groups.
func (t *taskSection) addRun(r *engine.Report) {
	if t.Ran == 0 {
		t.Cases = lists.Map(r.Cases, func(c engine.Result) passRate { return passRate{Name: c.Name} })
		t.Groups = lists.Map(r.Groups, func(g score.Group) passRate { return passRate{Name: g.Name} })
	}
	t.Ran++
	for i, c := range r.Cases {
		t.Cases[i].add(c.Verdict == problem.Accepted)
	}
	for i, g := range r.Groups {
		t.Groups[i].add(g.Verdict == problem.Accepted && g.Blocked == "")
	}
}

// passRate is how many students passed a case or a group.
type passRate struct {
	Name       string
	Passed, Of int
}

func (r *passRate) add(passed bool) {
	r.Of++
	if passed {
		r.Passed++
	}
}

// Share is the pass rate as a percentage.
func (r passRate) Share() float64 { return percentage(float64(r.Passed), float64(r.Of)) }

// Percent is Share as a whole number. It is 0 only if nobody passed, and 100 only if everybody did.
func (r passRate) Percent() int {
	if r.Passed == 0 || r.Passed == r.Of {
		return int(r.Share())
	}
	return min(max(int(math.Round(r.Share())), 1), 99)
}

// failureCluster is the students who fail exactly the same cases, and so may have made the same mistake.
type failureCluster struct {
	Title, Cases string
	Verdicts     []problem.Verdict
	Students     []*student
}

// clusterByFailures groups students by the cases that their work at an index fails, the largest group first.
// Those whose programs did not compile are a group too.
func clusterByFailures(index int, students []*student) []failureCluster {
	failing := lists.Filter(students, func(s *student) bool {
		w := s.Work[index]
		return w.Report != nil && w.HasScore() && (w.Verdict == problem.CompileError || w.Report.FirstFailure() != nil)
	})
	failedCases := func(s *student) string { return strings.Join(render.FailedCases(s.Work[index].Report.Cases), "\x00") }
	groups := lists.GroupBy(failing, failedCases)
	slices.SortStableFunc(groups, func(a, b []*student) int { return len(b) - len(a) })
	return lists.Map(groups, func(alike []*student) failureCluster { return newFailureCluster(index, alike) })
}

func newFailureCluster(index int, alike []*student) failureCluster {
	verdicts := lists.Map(alike, func(s *student) problem.Verdict { return s.Work[index].Verdict })
	cluster := failureCluster{Students: alike, Verdicts: lists.Unique(verdicts)}
	cases := alike[0].Work[index].Report.Cases
	failed := render.FailedCases(cases)
	switch len(failed) {
	case 0:
		cluster.Title = "no case was run"
	case len(cases):
		cluster.Title = "every case failed"
	default:
		cluster.Title = fmt.Sprintf("%d of %d cases failed", len(failed), len(cases))
		cluster.Cases = abbreviateList(failed, 6)
	}
	return cluster
}

// abbreviateList joins the first few names and counts the rest. It never says "and 1 more", since the name is as short.
func abbreviateList(names []string, few int) string {
	if len(names) <= few+1 {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:few], ", "), len(names)-few)
}
