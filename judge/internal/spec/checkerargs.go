package spec

import (
	"bytes"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// groupArgs is the value of one group's "checker_args".
type groupArgs struct {
	group string
	args  []string
}

// giveCheckerArgs gives each case the checker arguments of its group. A new input gets those of the last case that
// has any. So does a case in no group.
func (r *groupReader) giveCheckerArgs(p *problem.Problem) {
	byCase := r.readCheckerArgs(p)
	for i, c := range p.Cases {
		given, ok := byCase[c.Name]
		if !ok {
			continue
		}
		p.Cases[i].CheckerArgs = given.args
		// Saving a case must not change how the next new input is checked.
		if !c.NamesGroups || p.Defaults.CheckerArgs == nil {
			p.Defaults.CheckerArgs = given.args
		}
	}
	grouped := map[string]bool{}
	for _, name := range r.root.CaseNames() {
		grouped[name] = true
	}
	for i, c := range p.Cases {
		if !grouped[c.Name] {
			p.Cases[i].CheckerArgs = p.Defaults.CheckerArgs
		}
	}
}

// readCheckerArgs returns the groups' checker arguments by the names of their cases.
// It records a fault if two groups give one case different arguments.
func (r *groupReader) readCheckerArgs(p *problem.Problem) map[string]groupArgs {
	byCase := map[string]groupArgs{}
	for g := range r.root.All() {
		n, ok := r.checkerArgs[g]
		if !ok {
			continue
		}
		if p.Checker.Program == nil && p.NeedsAnswers() {
			n.Reject(`name one with "checker:"`, `"checker_args" needs a checker program`)
		}
		for _, name := range g.CaseNames() {
			earlier, given := byCase[name]
			if given && !slices.Equal(earlier.args, g.CheckerArgs) {
				n.Reject(`a case is checked once: keep it in one of the groups, and let the other have "requires"`,
					`the case %s is also in the group %q, which has other "checker_args"`, name, earlier.group)
				break
			}
			byCase[name] = groupArgs{group: g.Name, args: g.CheckerArgs}
		}
	}
	return byCase
}

// warnOfMissingCheckerArgs warns if the checker asks for the name of the group, and no group has checker arguments.
func (r *groupReader) warnOfMissingCheckerArgs(p *problem.Problem) {
	if len(r.checkerArgs) > 0 || !asksForGroup(p.Checker.Program) {
		return
	}
	warning := diag.Warningf(diag.Pos{File: p.Path}, "the checker calls checker.group(), and no group tells it its name")
	warning.Hint = `give each group "checker_args: --group NAME"`
	p.Warnings = append(p.Warnings, warning)
}

// asksForGroup reports whether a checker, which may be nil, asks testlib for a group that its own arguments do not name.
func asksForGroup(checker *problem.Helper) bool {
	if checker == nil || slices.Contains(checker.Args, "--group") {
		return false
	}
	code, _ := store.File(checker.Source.Path).Head(int64(units.MiB)) // An unreadable source is reported when it is built.
	return bytes.Contains(code, []byte("registerTestlibCmd")) && bytes.Contains(code, []byte("checker.group()"))
}
