package spec

import (
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// readForbidden reads "forbid:" into the rules. It is a list of names, or has such a list for each language.
func readForbidden(n yamlnode.Node, rules *problem.SubmissionRules) {
	if !n.Present() {
		return
	}
	rules.Forbidden = map[string][]string{}
	if !n.IsMapping() {
		rules.Forbidden[problem.AnyLanguage] = lists.Map(n.OneOrList(), yamlnode.Node.Word)
		return
	}
	for _, pair := range n.Pairs() {
		rules.Forbidden[pair.Name] = lists.Map(pair.Value.OneOrList(), yamlnode.Node.Word)
		if pair.Name != problem.AnyLanguage {
			rules.Mentions = append(rules.Mentions, problem.Mention{Name: pair.Name, Pos: pair.Key.Pos()})
		}
	}
}
