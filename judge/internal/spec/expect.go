package spec

import (
	"fmt"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// withExpectations reads "solutions:", and returns the solutions with what it expects of them.
func withExpectations(solutions []problem.Solution, n yamlnode.Node, groups *problem.Group) []problem.Solution {
	solutions = slices.Clone(solutions)
	var names []string
	for _, s := range solutions {
		names = append(names, s.Name)
	}
	for _, pair := range n.Pairs() {
		found := false
		for i, s := range solutions {
			if matchesSolution(pair.Name, s.Name) {
				found = true
				solutions[i].Expect = readExpectations(pair.Value, s.Expect, groups)
			}
		}
		if !found {
			pair.Key.Reject(diag.Suggest(pair.Name, names), "no solution matches %q", pair.Name)
		}
	}
	return solutions
}

// matchesSolution tries a glob on a solution's name with and without its folder. A bad glob matches nothing.
func matchesSolution(glob, name string) bool {
	withFolder, _ := path.Match(glob, name)
	withoutFolder, _ := path.Match(glob, path.Base(name))
	return withFolder || withoutFolder
}

// readExpectations adds one entry of "solutions:" to a solution's expectations. The first of those
// comes from the solution's folder, and a verdict or a score in the entry takes the place of its own.
func readExpectations(n yamlnode.Node, before []problem.Expectation, groups *problem.Group) []problem.Expectation {
	all := slices.Clone(before)
	keys := yamlnode.Decode[expectationKeys](n)
	if keys.Verdict.Present() {
		all[0].Verdicts = nil
		all[0].Share = ""
		all = append(all, problem.Expectation{Verdicts: readVerdicts(keys.Verdict), Pos: keys.Verdict.Pos()})
	}
	if keys.Score.Present() {
		all[0].Share = ""
		all = append(all, problem.Expectation{Score: readScore(keys.Score), Pos: keys.Score.Pos()})
	}
	for _, pair := range keys.Groups.Pairs() {
		group, err := groups.Find(pair.Name)
		if err != nil {
			pair.Key.Reject(diag.Findings(err)[0].Hint, "there is no group %q", pair.Name)
		}
		e := problem.Expectation{Group: group, Pos: pair.Value.Pos()}
		if pair.Value.IsScalar() && strings.ContainsAny(pair.Value.Text(), "0123456789") {
			e.Score = readScore(pair.Value)
		} else {
			e.Verdicts = readVerdicts(pair.Value)
		}
		all = append(all, e)
	}
	return all
}

func readVerdicts(n yamlnode.Node) []problem.Verdict {
	choices := slices.Concat([]problem.Verdict{problem.Accepted}, problem.Failures(), []problem.Verdict{problem.CompileError})
	var verdicts []problem.Verdict
	for _, item := range n.OneOrList() {
		verdicts = append(verdicts, readChoice(item, "verdict", choices))
	}
	if verdicts == nil {
		n.Reject("", "name at least one verdict")
	}
	return verdicts
}

func readScore(n yamlnode.Node) *problem.Range { return new(yamlnode.As(n, "a score", parseRange)) }

// parseRange reads "30..60", or one number as the range that holds it alone.
func parseRange(s string) (problem.Range, error) {
	from, to, isRange := strings.Cut(s, "..")
	if !isRange {
		to = from
	}
	low, lowErr := strconv.ParseFloat(strings.TrimSpace(from), 64)
	high, highErr := strconv.ParseFloat(strings.TrimSpace(to), 64)
	if lowErr != nil || highErr != nil || math.IsNaN(low+high) || low > high {
		return problem.Range{}, fmt.Errorf("a score is a number or a range such as 30..60, not %q", s)
	}
	return problem.Range{Low: low, High: high}, nil
}
