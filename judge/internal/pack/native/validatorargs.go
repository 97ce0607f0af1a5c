package native

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
)

// validatorArgs describes the arguments that a package gives its validators on each case, after their own. A spec can
// give each validator fixed arguments, and can give all validators the same further ones in a group.
type validatorArgs struct {
	problem    *problem.Problem
	validators []problem.Helper // those that are programs
	usual      [][]string       // each validator's arguments on a new input
	varyByCase bool
	// fromGroups means that the arguments vary by case but not by validator, so that the spec's groups can supply them.
	// Otherwise each validator gets its usual arguments on every case.
	fromGroups bool
}

func findValidatorArgs(p *problem.Problem) validatorArgs {
	a := validatorArgs{problem: p}
	a.validators = lists.Filter(p.Validators, func(v problem.Helper) bool { return v.Builtin == nil })
	a.usual = a.on(problem.Case{})
	a.varyByCase = slices.ContainsFunc(p.Cases, a.areUnusual)
	varyByValidator := slices.ContainsFunc(p.Cases, func(c problem.Case) bool {
		return len(slices.CompactFunc(a.on(c), slices.Equal)) > 1
	})
	a.fromGroups = a.varyByCase && !varyByValidator
	return a
}

// on returns each validator's arguments on a case, without the submission's, which follow them in a spec too.
func (a validatorArgs) on(c problem.Case) [][]string {
	c.Args = nil
	return lists.Map(a.validators, func(v problem.Helper) []string { return c.ArgsOf(v)[len(v.Args):] })
}

func (a validatorArgs) areUnusual(c problem.Case) bool {
	return !slices.EqualFunc(a.on(c), a.usual, slices.Equal)
}

// needGroup reports whether an input is validated with other arguments than the spec gives an input outside any group.
func (a validatorArgs) needGroup(c problem.Case) bool {
	if slices.ContainsFunc(c.Groups, func(g *problem.Group) bool { return len(g.ValidatorArgs) > 0 }) {
		return true
	}
	if a.fromGroups {
		return len(a.on(c)[0]) > 0
	}
	return a.areUnusual(c)
}
