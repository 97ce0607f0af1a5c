package validate

import (
	"slices"
	"strings"
	"unicode"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/check"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
)

// UnreachedBound is a bound that no valid case reaches, or none of a group.
type UnreachedBound struct {
	check.Bound
	// Group names the group whose format has the bound. It is "" for the problem's own format.
	Group string
}

// newCoverages returns an empty record of the bounds reached, for each format that a case must fit.
func newCoverages(p *problem.Problem, c problem.Case) engine.Coverages {
	coverages := engine.Coverages{}
	if p.Format != nil {
		coverages[p.Format] = check.NewCoverage(p.Format)
	}
	for _, g := range c.Groups {
		if g.Format != nil {
			coverages[g.Format] = check.NewCoverage(g.Format)
		}
	}
	return coverages
}

// mergeCoverages adds what one case has reached to a total, which may take over its records.
func mergeCoverages(total, ofCase engine.Coverages) {
	for f, coverage := range ofCase {
		if total[f] == nil {
			total[f] = coverage
			continue
		}
		total[f].Merge(coverage)
	}
}

// unreachedBounds lists the bounds of the problem's format that no case reaches, and then those of each group's format
// that none of its cases does. A group does not repeat a bound that it shares with the problem, if no case reaches that.
func unreachedBounds(p *problem.Problem, reached engine.Coverages) []UnreachedBound {
	if reached[p.Format] == nil {
		return nil
	}
	ofProblem := reached[p.Format].Missing()
	unreached := lists.Map(ofProblem, func(b check.Bound) UnreachedBound { return UnreachedBound{Bound: b} })
	for _, g := range p.GroupsOfSecretCases() {
		if reached[g.Format] == nil {
			continue
		}
		changed := g.Format.ChangedConstants(p.Format)
		for _, bound := range reached[g.Format].Missing() {
			named := constantsNamedIn(bound.Message, changed)
			isSame := func(other check.Bound) bool { return other.Pos == bound.Pos && other.Message == bound.Message }
			if named == nil && slices.ContainsFunc(ofProblem, isSame) {
				continue
			}
			if named != nil {
				bound.Message += " (" + strings.Join(lists.Map(named, format.NamedConstant.String), ", ") + ")"
			}
			unreached = append(unreached, UnreachedBound{Bound: bound, Group: g.Name})
		}
	}
	return unreached
}

// constantsNamedIn returns those of some constants that a bound's message names. It quotes the bound as it is written.
func constantsNamedIn(message string, constants []format.NamedConstant) []format.NamedConstant {
	words := strings.FieldsFunc(message, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return lists.Filter(constants, func(c format.NamedConstant) bool { return slices.Contains(words, c.Name) })
}

// unreachedWarning warns of a bound that no case reaches. Its hint is a command that generates such a case, if one is known.
func unreachedWarning(bound UnreachedBound, problemName string) diag.Finding {
	warning := diag.Warningf(bound.Pos, "%s", bound.Message)
	command := "gavel gen " + problemName
	if bound.Group != "" {
		warning.Message = "in the group " + bound.Group + ", " + warning.Message
		command += " --group " + shellQuote(bound.Group)
	}
	for _, pin := range bound.Pins {
		command += " --set " + shellQuote(pin.String())
	}
	if len(bound.Pins) > 0 {
		warning.Hint = command
	}
	return warning
}
