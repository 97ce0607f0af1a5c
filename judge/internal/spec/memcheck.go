package spec

import (
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// readMemcheck reads "memcheck:".
func readMemcheck(n yamlnode.Node) bool {
	if n.IsScalar() && strings.ContainsAny(n.Text(), "0123456789") {
		const hint = `for a part of the points, add a group such as {name: memory, points: 20, cases: "*", memcheck: true}`
		n.Reject(hint, `"memcheck" must be true or false`)
	}
	return n.Bool()
}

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
