package spec

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/problem"
)

// markMemcheckCases marks the cases whose memory is checked, because the problem or one of their groups asks for it.
// A new input is checked if anything asks, so that a search finds whatever would cost points.
func markMemcheckCases(p *problem.Problem) {
	p.Defaults.Memcheck = p.Memcheck
	for g := range p.RootGroup.All() {
		g.Memcheck = g.Memcheck || p.Memcheck
		p.Defaults.Memcheck = p.Defaults.Memcheck || g.Memcheck
	}
	for i, c := range p.Cases {
		p.Cases[i].Memcheck = p.Memcheck || slices.ContainsFunc(c.Groups, func(g *problem.Group) bool { return g.Memcheck })
	}
}
