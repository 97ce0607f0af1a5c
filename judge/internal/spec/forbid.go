package spec

import (
	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/forbid"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// readForbidden reads "forbid:" into the rules. It is a list of names, or has such a list for each language.
func (l *loader) readForbidden(n yamlnode.Node) {
	if !n.Present() {
		return
	}
	rules := &l.problem.Submissions
	byLanguage := map[string][]string{}
	if n.IsMapping() {
		for _, pair := range n.Pairs() {
			byLanguage[pair.Name] = l.readForbiddenNames(pair.Value, pair.Name)
			if pair.Name != problem.AnyLanguage {
				rules.Mentions = append(rules.Mentions, problem.Mention{Name: pair.Name, Pos: pair.Key.Pos(), IsUnderForbid: true})
			}
		}
	} else {
		byLanguage[problem.AnyLanguage] = l.readForbiddenNames(n, problem.AnyLanguage)
	}
	for _, names := range byLanguage {
		if len(names) > 0 {
			rules.Forbidden = byLanguage // Empty lists alone forbid nothing.
		}
	}
}

func (l *loader) readForbiddenNames(n yamlnode.Node, language string) []string {
	items := n.OneOrList()
	if len(items) > forbid.MaxNames {
		n.Reject("forbid a whole header, module or package in place of its parts", "a list may have at most %d names", forbid.MaxNames)
		return nil
	}
	names := lists.Map(items, readForbiddenName)
	for i, name := range names {
		message, hint := forbid.Warning(name, language == "c")
		if message != "" {
			l.warnings.add(items[i].Pos(), hint, message)
		}
	}
	return lists.Unique(names)
}

func readForbiddenName(n yamlnode.Node) string {
	if n.IsNull() {
		n.Reject(`in YAML, "#" starts a comment: write a header as string.h or <algorithm>`, "a name is missing")
		return ""
	}
	written := n.Word()
	name, err := forbid.ParseName(written)
	if err != nil && written != "" {
		finding := diag.Findings(err)[0]
		n.Reject(finding.Hint, "%s", finding.Message)
	}
	return name
}
