package exporting

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// studentReadme returns the page that tells students what to type.
func studentReadme(all []studentProblem) string {
	sections := lists.Map(all, readmeSection)
	return `# Try your program before you hand it in

This folder has only the visible cases. Your mark may also depend on others, so a full score here is not your mark.
You need gavel; "gavel doctor" says whether your compiler is set up.
` + strings.Join(sections, "")
}

func readmeSection(p studentProblem) string {
	id := p.written.ID
	var page strings.Builder
	fmt.Fprintf(&page, "\n## %s\n\n", strings.Join(strings.Fields(text.Visible(p.Problem.Name)), " "))
	if p.Problem.Statement != "" {
		fmt.Fprintf(&page, "The task is in [problems/%s.md](problems/%[1]s.md).\n", id)
	}
	work := "my-" + id
	if p.Problem.Submissions.Make != nil {
		fmt.Fprintf(&page, "Put your Makefile and your sources in a folder `%s` beside this file, and run here:\n", work)
	} else {
		work = fileStem(p) + usualExtension(p)
		fmt.Fprintf(&page, "Save your program as `%s` beside this file, and run here:\n", work)
	}
	fmt.Fprintf(&page, "\n```sh\ngavel run %s %s\n```\n\n", id, work)
	fmt.Fprintf(&page, "That tries it on %s, which you can read in `cases/%s`. ", text.Count(len(p.Cases), "case"), id)
	fmt.Fprintf(&page, "In place of `%s` you can name any other file or folder.\n", work)
	if rules := readmeRules(p.Problem); len(rules) > 0 {
		fmt.Fprintf(&page, "\n- %s\n", strings.Join(lists.Map(rules, text.Visible), "\n- "))
	}
	return page.String()
}

// fileStem is what students should call their file: the problem's first alias, which is the name that they were given, or its id.
func fileStem(p studentProblem) string {
	if aliases := p.Problem.Aliases; len(aliases) > 0 && plainID().MatchString(aliases[0]) {
		return aliases[0]
	}
	return p.written.ID
}

// readmeRules words what a submission is held to besides the cases, in a sentence for each rule.
func readmeRules(p *problem.Problem) []string {
	rules := p.Submissions
	var sentences []string
	add := func(format string, args ...any) { sentences = append(sentences, fmt.Sprintf(format, args...)) }
	if rules.Languages != nil {
		add("The languages that are taken: %s.", strings.Join(rules.Languages, ", "))
	}
	if len(rules.Include) > 0 {
		add("Your code is built with the files for its language in `problems/%s/include`. Read there what they expect of it.", studentID(p))
	}
	if rules.Make != nil {
		add("`%s` must build the program `%s`.", strings.TrimSpace("make "+rules.Make.Target), rules.Make.Program)
	}
	for _, language := range slices.Sorted(maps.Keys(rules.Flags)) {
		add("The compiler's flags for %s are `%s`.", language, text.JoinWords(rules.Flags[language].Words))
	}
	for _, language := range slices.Sorted(maps.Keys(rules.Forbidden)) {
		where := " in " + language
		if language == problem.AnyLanguage {
			where = ""
		}
		add("You may not use%s: `%s`.", where, strings.Join(rules.Forbidden[language], "`, `"))
	}
	if slices.ContainsFunc(p.Cases, func(c problem.Case) bool { return c.Memcheck }) {
		add("Memory errors and leaks cost points.")
	}
	return sentences
}

// usualExtension is that of the language in which students most likely write. The problem's rules on languages say
// which they may use, and its reference says which of those is meant.
func usualExtension(p studentProblem) string {
	rules := p.Problem.Submissions
	candidates := rules.Languages
	if candidates == nil {
		candidates = slices.Concat(slices.Sorted(maps.Keys(rules.Include)), slices.Sorted(maps.Keys(rules.Flags)))
		candidates = lists.Filter(candidates, func(id string) bool { return id != problem.AnyLanguage })
	}
	if reference := p.Problem.Reference; reference != nil {
		bundle, _ := p.Builder.Read(*reference) // A reference that cannot be read suggests no language.
		if bundle != nil && (len(candidates) == 0 || slices.Contains(candidates, bundle.Language.ID)) {
			candidates = slices.Concat([]string{bundle.Language.ID}, candidates)
		}
	}
	for _, id := range candidates {
		language, err := p.Engine.Programs.Languages.Named(id)
		if err == nil && len(language.Extensions) > 0 {
			return language.Extensions[0]
		}
	}
	return ".py"
}
