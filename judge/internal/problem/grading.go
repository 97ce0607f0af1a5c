package problem

import "slices"

// Grading gives a group a verdict of its own as well as a score, as the legacy ICPC format
// does. Either every group of a tree has one or none has. The root's verdict is the whole run's.
type Grading struct {
	// Break leaves out the members after the first that is not accepted.
	Break bool
	// Grader, if set, decides in place of Rule, AnyAccepted, Ignored and the group's Scoring.
	Grader *Helper
	// Rule picks the verdict, unless AnyAccepted is set and some member is accepted.
	Rule        VerdictRule
	AnyAccepted bool
	// Ignored, if set, is the name of an inner group that does not count.
	Ignored string
	// RejectScore is the score of a case that fails. One that passes has its Worth.
	RejectScore float64
	// Range is where the score must lie. Its ends may be infinite.
	Range Range

	// Minimise, on the root, means that a lower score is better.
	Minimise bool
	// PassFail, on the root, means that only the verdict counts.
	PassFail bool
}

// VerdictRule is how a graded group's verdict follows from the verdicts of its members.
type VerdictRule string

// The rules.
const (
	WorstError   VerdictRule = "worst_error"
	FirstError   VerdictRule = "first_error"
	AlwaysAccept VerdictRule = "always_accept"
)

// MayAcceptFailure reports whether the group can be accepted although one of its members fails.
func (g *Grading) MayAcceptFailure() bool {
	return g.Grader != nil || g.AnyAccepted || g.Ignored != "" || g.Rule == AlwaysAccept
}

// Ignores reports whether a member is the Ignored group. A nil Grading ignores none.
func (g *Grading) Ignores(m Member) bool {
	return g != nil && g.Ignored != "" && m.Group != nil && m.Group.Name == g.Ignored
}

// Best is the score that cannot be bettered. It may be infinite.
func (g *Grading) Best() float64 {
	if g.Minimise {
		return g.Range.Low
	}
	return g.Range.High
}

// Grading returns the Grading of the root group, or nil.
func (p *Problem) Grading() *Grading {
	if p.RootGroup == nil {
		return nil
	}
	return p.RootGroup.Grading
}

// grader returns the program that grades g or any group within it, or nil.
func (g *Group) grader() *Helper {
	for _, one := range slices.AppendSeq([]*Group{g}, g.All()) {
		if one != nil && one.Grading != nil && one.Grading.Grader != nil {
			return one.Grading.Grader
		}
	}
	return nil
}
