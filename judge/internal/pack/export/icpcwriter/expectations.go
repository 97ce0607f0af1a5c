package icpcwriter

import (
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
)

// addExpectations writes submissions.yaml, which says what is expected of the submissions beyond what their folders say.
func addExpectations(d *draft, submissions []submission, placed []placedCase) {
	if d.legacy() {
		loseExpectations(d, submissions)
		return
	}
	w := expectationWriter{draft: d, placed: placed}
	var byFolder, bySubmission mapping
	for _, s := range submissions {
		// By default the format forbids other kinds of failure after the first one, and gavel allows them.
		if s.folder != "accepted" && s.folder != "rejected" && !byFolder.has(s.folder) {
			byFolder.set(s.folder, mapping{{"permitted", "[AC, WA, TLE, RTE]"}}.nested())
		}
		rules := w.rulesFor(s)
		if len(rules) > 0 {
			bySubmission.set(yamlText(s.path), rules.nested())
		}
	}
	if all := slices.Concat(byFolder, bySubmission); len(all) > 0 {
		d.out.AddText("submissions/submissions.yaml", all.String())
	}
}

// loseExpectations records what the legacy version, which has no submissions.yaml, cannot expect.
func loseExpectations(d *draft, submissions []submission) {
	isDetailed := func(x problem.Expectation) bool { return !coversAllCases(x) || x.Score != nil || x.Message != "" }
	for _, s := range submissions {
		if slices.ContainsFunc(s.Expect, isDetailed) {
			d.out.Lose("solutions", "of what is expected of %s, only its folder remains", s.Name)
		}
	}
}

// expectationWriter translates expectations into the rules of submissions.yaml.
type expectationWriter struct {
	*draft
	placed []placedCase
}

// rulesFor returns a submission's entry: first the rules for the whole run, then those for each scope.
func (w expectationWriter) rulesFor(s submission) mapping {
	var scopes []string
	byScope := map[string]mapping{}
	for _, x := range s.Expect {
		scope, ok := w.scopeOf(s, x)
		if !ok {
			continue
		}
		scopes = append(scopes, scope)
		// If two expectations set the same key, the later one wins, because it is the more specific.
		rules := byScope[scope]
		for _, rule := range w.translate(s, x) {
			rules.set(rule.key, rule.value)
		}
		byScope[scope] = rules
	}
	rules := byScope[""]
	if s.Bundle.Entry != "" {
		rules.set("entrypoint", yamlText(s.Bundle.Entry))
	}
	for _, scope := range lists.Unique(scopes) {
		if scope != "" && len(byScope[scope]) > 0 {
			rules.set(yamlText(scope), byScope[scope].nested())
		}
	}
	return rules
}

// scopeOf returns the glob below data that an expectation is about, or "" for the whole run.
// It returns false if the package has nothing that the expectation can apply to.
func (w expectationWriter) scopeOf(s submission, x problem.Expectation) (string, bool) {
	if coversAllCases(x) {
		return "", true
	}
	names := x.Cases
	if x.Group != nil {
		parts := lists.Filter(w.plan.groups, func(g flatGroup) bool { return !g.isCopy && slices.Contains(g.ancestry, x.Group) })
		if len(parts) == 1 {
			return parts[0].folder, true
		}
		if x.Score != nil || x.Share != "" {
			w.out.Lose("solutions",
				"the score of %s in the group %s cannot be expected, since that is not one group of the package",
				s.Name, x.Group.Name)
			return "", false
		}
		names = caseNames(x.Group)
	}
	var paths []string
	for _, placed := range w.placed {
		if slices.Contains(names, placed.name) {
			paths = append(paths, placed.path)
		}
	}
	return "{" + strings.Join(paths, ",") + "}", len(paths) > 0
}

// translate returns the rules for one expectation, without those that the submission's folder implies.
func (w expectationWriter) translate(s submission, x problem.Expectation) mapping {
	permitted := verdictCodes(x.Permitted)
	required := verdictCodes(x.Required)
	firstFailure := verdictCodes(x.Verdicts)
	if slices.Contains(firstFailure, "AC") {
		permitted = firstFailure
	} else if len(firstFailure) > 0 {
		required = firstFailure
	}

	var rules mapping
	if len(permitted) > 0 && (!coversAllCases(x) || s.folder != "accepted") {
		rules.set("permitted", yamlList(permitted))
	}
	if len(required) > 0 && (!coversAllCases(x) || s.folder != verdictFolder(required)) {
		rules.set("required", yamlList(required))
	}
	if x.Score != nil && w.plan.scored() {
		rules.set("score", "["+decimal(x.Score.Low)+", "+decimal(x.Score.High)+"]")
	}
	hasScore := func(x problem.Expectation) bool { return x.Score != nil }
	if x.Share == problem.PartialScore && !slices.ContainsFunc(s.Expect, hasScore) {
		w.out.Lose("solutions", `%s must get some points but not all, which this version cannot say; give it a "score:"`, s.Name)
	}
	if x.Message != "" {
		rules.set("message", yamlText(x.Message))
	}
	switch {
	case x.Untimed:
		rules.set("use_for_time_limit", "false")
	case x.TooSlow:
		rules.set("use_for_time_limit", "upper")
	case x.Timed:
		rules.set("use_for_time_limit", "lower")
	}
	return rules
}
