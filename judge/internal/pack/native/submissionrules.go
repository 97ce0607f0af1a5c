package native

import (
	"maps"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/includes"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
)

// writeSubmissionRules adds to the spec which submissions are taken and how they are built, and saves the included files.
func writeSubmissionRules(d *draft, programs *programWriter, spec *specYAML) {
	rules := d.Problem.Submissions
	if !rules.LanguagesFollowDrivers {
		spec.Languages = allowedLanguages(d)
	}
	spec.Build.Flags = map[string]wordList{}
	for id, flags := range rules.Flags {
		spec.Build.Flags[id] = flags.Words
	}
	if rules.Make != nil {
		spec.Build.Make = &makeYAML{Target: rules.Make.Target, Program: rules.Make.Program}
	}
	spec.Forbid = map[string]wordList{}
	for id, names := range rules.Forbidden {
		spec.Forbid[id] = names
	}
	spec.Include = map[string]includeYAML{}
	for _, id := range slices.Sorted(maps.Keys(rules.Include)) {
		if id == problem.AnyLanguage || d.knowsLanguage(id) {
			spec.Include[id] = programs.include(id, rules.Include[id])
		} else {
			d.lose("the included files for %s: gavel has no such language", id)
		}
	}
}

// allowedLanguages returns those of the problem's languages that a spec can name, or nil if any is allowed.
func allowedLanguages(d *draft) []string {
	rules := d.Problem.Submissions
	if rules.Languages == nil && includes.LimitLanguages(rules, d.Languages) {
		// A package with a driver takes every language, which a spec has to say.
		return lists.Map(d.Languages, func(l *program.Language) string { return l.ID })
	}
	allowed := lists.Unique(rules.Languages)
	known := lists.Filter(allowed, d.knowsLanguage)
	unknown := strings.Join(lists.Filter(allowed, func(id string) bool { return !d.knowsLanguage(id) }), ", ")
	switch {
	case unknown == "":
	case len(known) == 0:
		d.loseJudging("that only %s may be used: gavel has no such language, so any is allowed", unknown)
	default:
		d.lose("%s among the allowed languages: gavel has no such language", unknown)
	}
	return known
}

func (d *draft) knowsLanguage(id string) bool {
	language, err := d.Languages.Named(id)
	return err == nil && language.ID == id
}
