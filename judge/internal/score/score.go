// Package score turns the results of a program's cases into the scores of the groups, the whole
// score and the overall verdict. It is pure: it runs nothing, and changes none of its arguments.
//
// [New] gives the [Rules] of a problem. The engine asks [Rules.CheckCredit] about each case
// before its result is shown, and [Rules.Total] once all are in. Both kinds of scoring walk the
// tree of groups in the same way, and differ in how one group follows from its members:
// points.go adds up points, and grading.go applies a [problem.Grading].
package score

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/problem"
)

// Case is what scoring needs to know of one case's result.
type Case struct {
	Name    string
	Verdict problem.Verdict
	Credit  Credit
	// Unanswered means that the case has no answer. If the program ended well on it, the verdict is SKIP.
	Unanswered bool
	// FailsOnlyMemcheck means that nothing but the memory check has failed the case.
	FailsOnlyMemcheck bool
}

// VerdictIn returns the verdict with which the case counts in a group that holds it.
func (c Case) VerdictIn(g *problem.Group) problem.Verdict {
	switch {
	case !c.FailsOnlyMemcheck || g.Memcheck:
		return c.Verdict
	case c.Unanswered:
		return problem.Skipped
	}
	return problem.Accepted
}

// Credit is what a checker awarded to an accepted output. The zero Credit is all that the case is worth.
type Credit struct {
	// Scale is problem.Fraction or problem.Points.
	Scale problem.Scale
	Value float64
}

// Of is the score that the credit earns on a case of some worth.
func (c Credit) Of(worth float64) float64 {
	switch c.Scale {
	case problem.Fraction:
		return c.Value * worth
	case problem.Points:
		return c.Value
	default:
		return worth
	}
}

// Group is the result of one group.
type Group struct {
	Name string
	// Verdict is that of the first failure, or else SKIP unless every case was judged. A Grading may choose another.
	Verdict         problem.Verdict
	Score, MaxScore float64
	Passed, Cases   int
	// Blocked names a group that this one requires, and that did not pass.
	Blocked string
}

// Total is the result of a whole run.
type Total struct {
	Verdict         problem.Verdict
	Score, MaxScore float64
	Groups          []Group
	// OutOfRange warns of each score that the problem's Grading rules out.
	OutOfRange []diag.Finding
}

// Rules score the runs on one list of cases. They are safe for concurrent use.
type Rules struct {
	// points is the tree that gives the points, and graded the tree with a Grading, if there is one.
	// They are the same tree unless only the verdict is graded.
	points, graded *problem.Group
	// places has, by the name of a case, each place where it stands in the tree of points.
	places map[string][]place
}

type place struct {
	group *problem.Group
	worth float64
}

// New returns the rules for runs on some cases. Without a root group, the cases share 100 points, and
// one that fails the memory check loses its share.
func New(root *problem.Group, cases []problem.Case) *Rules {
	r := &Rules{points: root, places: map[string][]place{}}
	if root != nil && root.Grading != nil {
		r.graded = root
	}
	passFail := r.graded != nil && root.Grading.PassFail
	if root == nil || passFail {
		r.points = &problem.Group{Points: 100, Scoring: problem.Sum, Unbounded: passFail, Memcheck: true}
		r.points.Members = r.points.Shares(cases)
	}
	r.notePlaces(r.points)
	return r
}

func (r *Rules) notePlaces(g *problem.Group) {
	for _, member := range g.Members {
		if member.Group != nil {
			r.notePlaces(member.Group)
			continue
		}
		r.places[member.Case] = append(r.places[member.Case], place{group: g, worth: member.Worth})
	}
}

// MaxScore is the score of a perfect run.
func (r *Rules) MaxScore() float64 { return r.points.Points }

// CheckCredit says why a checker's award on an accepted case breaks the rules, or returns nil.
// The case is then a judge error.
func (r *Rules) CheckCredit(caseName string, credit Credit) error {
	for _, place := range r.places[caseName] {
		awarded := credit.Of(place.worth)
		if awarded > place.worth+roundingError && !place.group.Unbounded {
			return fmt.Errorf("%v points were awarded on a case that is worth %.6g", awarded, place.worth)
		}
		if place.group.NeedsScore && credit.Scale != problem.Points {
			return errors.New("the output was accepted without the score.txt that its group needs")
		}
	}
	return nil
}

// NotBuilt is the result of a program that did not compile.
func (r *Rules) NotBuilt() Total {
	total := addPoints(r.points, nil)
	total.Verdict = problem.CompileError
	return total
}

// Total scores a run. The grader is called only for groups that have a grader program. If it
// fails, Total returns its error together with a judge error.
func (r *Rules) Total(cases []Case, grader Grader) (Total, error) {
	total := addPoints(r.points, cases)
	total.Verdict = firstVerdict(cases)
	if r.graded == nil || total.Verdict == problem.JudgeError || total.Verdict == problem.Skipped {
		return total, nil
	}

	graded, err := grade(r.graded, cases, grader)
	if err != nil {
		total.Verdict = problem.JudgeError
		return total, err
	}
	if graded.Verdict == problem.Skipped {
		// Too few cases were judged to grade them, so the plain verdict stands.
		graded.Verdict = total.Verdict
	}
	if r.graded.Grading.PassFail {
		graded.Score = total.Score
		graded.MaxScore = total.MaxScore
		graded.Groups = nil
	}
	return graded, nil
}

// Alone scores a run on one input that is not among the problem's cases, and so in none of its groups.
func Alone(c Case) Total {
	return addPoints(New(nil, []problem.Case{{Name: c.Name}}).points, []Case{c})
}

// firstVerdict is the overall verdict where no Grading chooses one: that of the first failing
// case. A judge error comes before all else, since no verdict can be trusted beside it. A run in
// which no case was judged is a judge error too, unless that is for want of answers: then it is SKIP.
func firstVerdict(cases []Case) problem.Verdict {
	verdict := problem.JudgeError
	if slices.ContainsFunc(cases, func(c Case) bool { return c.Unanswered }) {
		verdict = problem.Skipped
	}
	failed := false
	for _, c := range cases {
		if c.Verdict == problem.JudgeError {
			return problem.JudgeError
		}
		if !failed && c.Verdict != problem.Skipped {
			verdict = c.Verdict
			failed = c.Verdict.Failed()
		}
	}
	return verdict
}
