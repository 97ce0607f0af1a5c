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

func expectationKeys() yamlnode.Keys {
	return yamlnode.Keys{Known: []string{"verdict", "score", "groups"}, Mistaken: map[string]string{"points": `did you mean "score"?`}}
}

// readExpectations reads "solutions:", once the solutions and the groups are known.
func (p *loader) readExpectations(n yamlnode.Node) {
	for _, pair := range n.Pairs() {
		found := false
		var names []string
		for i, s := range p.Solutions {
			names = append(names, s.Name)
			whole, _ := path.Match(pair.Name, s.Name) // a bad glob matches nothing
			last, _ := path.Match(pair.Name, path.Base(s.Name))
			if found = found || whole || last; whole || last {
				p.expect(&p.Solutions[i], pair.Value)
			}
		}
		if !found {
			pair.Key.Reject(diag.Suggest(pair.Name, names), "no solution matches %q", pair.Name)
		}
	}
}

// expect adds to what a solution's folder says. A verdict or a score takes the place of the folder's.
func (p *loader) expect(s *problem.Solution, n yamlnode.Node) {
	fields := n.Mapping(expectationKeys())
	if n, ok := fields["verdict"]; ok {
		s.Expect[0].Verdicts, s.Expect[0].Share = nil, ""
		s.Expect = append(s.Expect, problem.Expectation{Verdicts: readVerdicts(n), Pos: n.Pos()})
	}
	if n, ok := fields["score"]; ok {
		s.Expect[0].Share = ""
		score := yamlnode.As(n, "a score", parseRange)
		s.Expect = append(s.Expect, problem.Expectation{Score: &score, Pos: n.Pos()})
	}
	groups, ok := fields["groups"]
	if !ok {
		return
	}
	for _, pair := range groups.Pairs() {
		group, err := p.Scoring.Find(pair.Name)
		if err != nil {
			pair.Key.Reject(diag.Findings(err)[0].Hint, "there is no group %q", pair.Name)
		}
		e := problem.Expectation{Group: group, Pos: pair.Value.Pos()}
		if pair.Value.IsScalar() && strings.ContainsAny(pair.Value.Text(), "0123456789") {
			score := yamlnode.As(pair.Value, "a score", parseRange)
			e.Score = &score
		} else {
			e.Verdicts = readVerdicts(pair.Value)
		}
		s.Expect = append(s.Expect, e)
	}
}

func readVerdicts(n yamlnode.Node) []problem.Verdict {
	var verdicts []problem.Verdict
	for _, item := range n.OneOrList() {
		verdicts = append(verdicts, readChoice(item, "verdict", slices.Concat([]problem.Verdict{problem.Accepted}, problem.Failures(), []problem.Verdict{problem.CompileError})...))
	}
	if verdicts == nil {
		n.Reject("", "name at least one verdict")
	}
	return verdicts
}

func parseRange(s string) (problem.Range, error) {
	low, high, isRange := strings.Cut(s, "..")
	if !isRange {
		high = low
	}
	a, err1 := strconv.ParseFloat(strings.TrimSpace(low), 64)
	b, err2 := strconv.ParseFloat(strings.TrimSpace(high), 64)
	if err1 != nil || err2 != nil || math.IsNaN(a+b) || a > b {
		return problem.Range{}, fmt.Errorf("a score is a number or a range such as 30..60, not %q", s)
	}
	return problem.Range{Low: a, High: b}, nil
}
