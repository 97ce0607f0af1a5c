package icpc

import (
	"cmp"

	"github.com/gavel-judge/gavel/judge/internal/problem"
)

// The format has two ways to score, and a folder of data/ shows by its keys which it uses.
const (
	// gradedKeys belong to the legacy way, in which a grader gives each folder a verdict and a score.
	gradedKeys keySet = "on_reject grading grader_flags accept_score reject_score range "
	// scoredKeys belong to the newer way, in which each group has a number of points to give.
	scoredKeys keySet = "max_score score_aggregation require_pass scoring "
)

// scoringReader decides how a package is scored, and has gradedGroups or scoredGroups make its groups.
type scoringReader struct {
	problem  *problem.Problem
	config   config
	programs programFinder
	report   *findings
}

// read sets the problem's groups. It goes by the keys that the folders use rather than by the
// version of the format, because the drafts mix the two ways.
func (r scoringReader) read(data *folder) {
	p, c := r.problem, r.config
	scored := data.uses(scoredKeys)
	graded := data.uses(gradedKeys) || c.legacy && (c.scoring || c.grading.text("on_reject") != "")
	switch {
	case scored && !c.scoring:
		r.report.warn(data.pos, "", `the groups' scores have no effect, since problem.yaml does not say "type: scoring"`)
	case scored, c.scoring && !graded:
		p.RootGroup = r.readScored(data)
	case graded:
		groups := gradedGroups{config: c, programs: r.programs, report: r.report}
		p.RootGroup = groups.root(data)
	default:
		p.StopsAtFailure = c.legacy
	}

	if p.RootGroup != nil {
		p.Cases = problem.InGroups(p.Cases, p.RootGroup)
		return
	}
	// The package is pass-fail, whatever its output validator could award.
	validator := r.outputValidator()
	if validator != nil {
		validator.Awards = problem.AwardsNothing
	}
}

// readScored returns the root group of a package that is scored in the newer way.
func (r scoringReader) readScored(data *folder) *problem.Group {
	if data.uses(gradedKeys) {
		r.report.warn(data.pos, "", "the groups have keys of both the legacy and the newer scoring; the legacy ones have no effect")
	}
	root := scoredGroups{report: r.report, byName: map[string]*problem.Group{}}.root(data)
	// In the drafts that have the key "scoring", score.txt holds a share of what the case is worth.
	validator := r.outputValidator()
	if validator != nil && r.config.draft && data.uses("scoring") && !root.Unbounded {
		validator.Scale = problem.Fraction
	}
	return root
}

// outputValidator returns the program that can award points, or nil.
func (r scoringReader) outputValidator() *problem.Helper {
	return cmp.Or(r.problem.Interactor, r.problem.Checker.Program)
}
