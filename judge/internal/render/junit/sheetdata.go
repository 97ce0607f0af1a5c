package junit

import (
	"slices"
	"strings"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/classroom"
	"github.com/gavel-judge/gavel/judge/internal/grade"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/render"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// Sheet has a suite for each problem, and a test for each student.
func Sheet(s *classroom.Sheet) ([]byte, error) {
	var suites []junitSuite
	names := render.StudentLabels(s.Rows, text.Visible)
	for i, task := range s.Tasks {
		suite := junitSuite{Name: text.Visible(task.Problem.ID)}
		for n, row := range s.Rows {
			e := row.Entries[i]
			c := newJUnitCase(suite.Name, names[n], totalTime(e.Report))
			c.Output = text.Visible(strings.Join(slices.Concat(row.Notes, e.Notes), "; "))
			switch e.Verdict {
			case problem.Accepted:
			case problem.Skipped:
				c.Skipped = newJUnitMessage(c.Output)
			case problem.JudgeError:
				c.Error = newJUnitMessage(c.Output)
			default:
				c.Failure = newJUnitMessage(string(e.Verdict) + ", " + render.ScoreOutOf(e.Score, e.MaxScore) + ": " + e.Report.Message)
			}
			suite.Cases = append(suite.Cases, c)
		}
		suites = append(suites, suite)
	}
	return junit("gavel grade", suites)
}

func totalTime(r *grade.Report) (took time.Duration) {
	if r != nil {
		for _, c := range r.Cases {
			took += c.Time
		}
	}
	return took
}
