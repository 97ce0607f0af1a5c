package icpc

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

const (
	// expectationKeys say what is expected of a submission, on all cases or on some.
	expectationKeys keySet = "permitted required score message use_for_time_limit "
	// ruleKeys are the keys of a rule. Any other key with a mapping under it is a glob of cases.
	ruleKeys = expectationKeys + "language entrypoint authors model_solution "
)

// rule is an entry of submissions.yaml. It is about the submissions that its glob matches.
type rule struct {
	glob   string
	pos    diag.Pos
	fields fields
	// scoped are the expectations that are about only some of the cases.
	scoped []problem.Expectation
	// used means that the rule has matched a submission.
	used bool
}

// readRules reads the entries of submissions.yaml. The problem must have its cases and groups.
func readRules(entries []yamlnode.Pair, p *problem.Problem, report *findings) []*rule {
	var rules []*rule
	for _, pair := range entries {
		r := &rule{glob: strings.TrimSuffix(pair.Name, "/"), pos: pair.Key.Pos()}
		var plain []yamlnode.Pair
		for _, inner := range pair.Value.Pairs() {
			if inner.Value.IsMapping() && !slices.Contains(ruleKeys.names(), inner.Name) {
				r.scoped = append(r.scoped, readScoped(inner, p, report)...)
			} else {
				plain = append(plain, inner)
			}
		}
		r.fields = readFields(plain, ruleKeys, report)
		rules = append(rules, r)
	}
	return rules
}

// readScoped reads what is expected on the cases that a glob matches. Only a group has a score, so an
// expected score becomes an expectation of its own for each outermost group that the glob matches.
func readScoped(pair yamlnode.Pair, p *problem.Problem, report *findings) []problem.Expectation {
	glob := pair.Name
	pos := pair.Key.Pos()
	ofCases := problem.Expectation{Pos: pos}
	readExpectation(&ofCases, readFields(pair.Value.Pairs(), expectationKeys, report))
	for _, c := range p.Cases {
		if matches(glob, c.Name) {
			ofCases.Cases = append(ofCases.Cases, c.Name)
		}
	}
	if ofCases.Cases == nil {
		report.warn(pos, "", "no case matches %q", glob)
		return nil
	}
	score := ofCases.Score
	ofCases.Score = nil
	all := []problem.Expectation{ofCases}
	if score == nil {
		return all
	}

	for g := range p.RootGroup.All() {
		if matches(glob, g.Name) && !matches(glob, path.Dir(g.Name)) {
			all = append(all, problem.Expectation{Group: g, Score: score, Pos: pos})
		}
	}
	if len(all) == 1 {
		report.warn(pos, "", "the score is not checked, since %q names no group that has one", glob)
	}
	return all
}

// apply changes a submission as the rule says, if the rule is about it.
func (r *rule) apply(s *submission, languages program.Languages) {
	if !matches(r.glob, s.Name) {
		return
	}
	r.used = true
	s.described = true
	if r.fields.hasAny(expectationKeys) {
		r.applyExpectation(s)
	}
	s.Expect = append(s.Expect, r.scoped...)
	code := r.fields.text("language")
	if code != "" {
		s.Source.Language = languageFor(code, languages)
	}
	s.Source.Entry = cmp.Or(r.fields.text("entrypoint"), s.Source.Entry)
	model := r.fields.text("model_solution")
	if model != "" {
		s.isModel = !isFalse(model)
	}
}

// applyExpectation changes what the submission's folder expects, if the rule is about that whole
// folder. Any other rule adds an expectation.
func (r *rule) applyExpectation(s *submission) {
	ofFolder := &s.Expect[0]
	if r.glob == s.Folder {
		if r.fields.hasAny("permitted required") {
			ofFolder.Verdicts = nil
			ofFolder.Pos = r.pos
		}
		readExpectation(ofFolder, r.fields)
		return
	}
	added := problem.Expectation{Pos: r.pos}
	readExpectation(&added, r.fields)
	// To leave a submission out of the time limit would mean nothing if its folder still counted it.
	if added.Untimed {
		ofFolder.Untimed = true
	}
	s.Expect = append(s.Expect, added)
}

// warnOfUnusedRules warns about the rules that matched no submission. A rule for a folder that is
// named after a verdict is no mistake, even if the package has no such folder.
func warnOfUnusedRules(rules []*rule, report *findings) {
	for _, r := range rules {
		if !r.used && verdictsNamed(strings.TrimSuffix(r.glob, "/*")) == nil {
			report.warn(r.pos, "", "no submission matches %q", r.glob)
		}
	}
}

// readExpectation changes those parts of e that the fields give.
func readExpectation(e *problem.Expectation, f fields) {
	if n, ok := f["permitted"]; ok {
		e.Permitted = readVerdicts(n)
	}
	if n, ok := f["required"]; ok {
		e.Required = readVerdicts(n)
	}
	if n, ok := f["score"]; ok {
		e.Score = new(readRange(n))
	}
	if n, ok := f["message"]; ok {
		// The white space is folded, as it is in the message of a case.
		e.Message = strings.Join(strings.Fields(n.Text()), " ")
	}
	if n, ok := f["use_for_time_limit"]; ok {
		use := n.Text()
		e.Untimed = isFalse(use)
		e.Timed = use == "lower"
		e.TooSlow = use == "upper"
		if !e.Untimed && !e.Timed && !e.TooSlow && !strings.EqualFold(use, "true") {
			n.Reject("", "use_for_time_limit is false, lower or upper")
		}
	}
}

func readVerdicts(n yamlnode.Node) verdicts {
	var all verdicts
	for _, name := range words(n) {
		named := verdictsNamed(name)
		if named == nil {
			n.Reject("the verdicts are AC, WA, TLE and RTE", "unknown verdict %q", name)
		}
		all = union(all, named)
	}
	return all
}
