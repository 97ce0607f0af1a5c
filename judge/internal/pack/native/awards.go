package native

import (
	"maps"
	"math"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/problem"
)

// NeedsAwards reports whether Write needs Input.Awards. It does if a checker awards points without a bound, because a
// spec has to say what every case is worth.
func NeedsAwards(p *problem.Problem) bool {
	isUnbounded := func(g *problem.Group) bool { return g.Unbounded }
	return isScored(p) && isJudgedByProgram(p) && slices.ContainsFunc(withSubgroups(p.RootGroup), isUnbounded)
}

// worthFromAwards returns a worth for each case of the unbounded groups on which points were awarded. That is the highest
// award on any case of the same group, unless the group's own points cover it. measured is true if an award was used.
func worthFromAwards(d *draft) (worth map[string]float64, measured bool) {
	const unbounded = "that the checker's points have no bound: "
	if d.Awards == nil {
		d.loseJudging(unbounded + "no accepted solution could be run to find one, so set the groups' points")
	}
	worth = map[string]float64{}
	for _, g := range withSubgroups(d.Problem.RootGroup) {
		if !g.Unbounded {
			continue
		}
		highest := 0.0
		for _, m := range g.Members {
			highest = max(highest, d.Awards[m.Case])
		}
		if g.Scoring == problem.Min && g.Points > 0 && g.Points >= highest {
			highest = g.Points
		} else if highest > 0 && g.Scoring != problem.AllOrNothing {
			highest = math.Ceil(highest)
			measured = true
			d.loseJudging(unbounded + "cases are worth what the accepted solutions earn, and more than that is a judge error")
		}
		for _, m := range g.Members {
			if _, ok := d.Awards[m.Case]; ok {
				worth[m.Case] = highest
			}
		}
	}
	return worth, measured
}

// dropOverAwarded removes each group that has no points although the checker awards some on its cases, because an award
// above a case's worth is a judge error.
func (l *groupList) dropOverAwarded(d *draft) {
	hasAward := func(name string) bool { return d.Awards[name] > 0 }
	var kept []*flatGroup
	for _, g := range l.list {
		if g.Points != 0 || !slices.ContainsFunc(g.cases, hasAward) {
			kept = append(kept, g)
			continue
		}
		d.lose("the group %s, with any arguments for its validators: it has no points, and the checker awards some", g.Name)
		if len(g.CheckerArgs) > 0 {
			d.loseJudging("the checker's arguments in the group %s", g.Name)
		}
		maps.DeleteFunc(l.equivalent, func(_ *problem.Group, flat *flatGroup) bool { return flat == g })
	}
	l.list = kept
}
