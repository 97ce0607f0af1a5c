package spec

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/includes"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// knownLanguages returns the languages that are set up. If the user's file of languages
// is faulty there are none, and the engine reports that before anything is built.
func knownLanguages() program.Languages {
	languages, _ := program.LoadLanguages()
	return languages
}

// readLanguages reads "languages:" into the rules. A language may be written by its id, its name or an extension.
func readLanguages(n yamlnode.Node, rules *problem.SubmissionRules) {
	items := n.OneOrList()
	if len(items) == 0 {
		n.Reject(`name some, as in "languages: [c, python]", or leave the key out to take all`, "no language would be taken")
		return
	}
	known := knownLanguages()
	for _, item := range items {
		id := item.Word()
		if strings.Contains(id, ",") {
			item.Reject(fmt.Sprintf(`write it as "languages: [%s]"`, id), "a list of languages needs brackets")
			continue
		}
		language, err := known.Named(strings.ReplaceAll(id, " ", ""))
		if err == nil {
			id = language.ID
		}
		if !slices.Contains(rules.Languages, id) {
			rules.Languages = append(rules.Languages, id)
		}
		rules.Mentions = append(rules.Mentions, problem.Mention{Name: id, Pos: item.Pos()})
	}
}

// takeOnlyDriverLanguages limits a problem with a driver to the languages that it includes files for.
func takeOnlyDriverLanguages(rules *problem.SubmissionRules) {
	if len(rules.Include) > 0 && includes.LimitLanguages(*rules, knownLanguages()) {
		rules.Languages = slices.Sorted(maps.Keys(rules.Include))
		rules.LanguagesFollowDrivers = true
	}
}
