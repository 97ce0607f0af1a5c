package engine

import (
	"maps"
	"path/filepath"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
)

// checkFlagsHaveAPlace refuses a spec with flags that a language's commands would never get.
func checkFlagsHaveAPlace(rules problem.SubmissionRules, languages program.Languages) error {
	for _, id := range slices.Sorted(maps.Keys(rules.Flags)) {
		language, err := languages.Named(id)
		if err != nil {
			return err
		}
		if rules.Make != nil && !language.TakesFlagsUnderMake() {
			return diag.Errorf(rules.Flags[id].Pos, `with "make", flags can be given only for C and C++`).
				WithHint(`put them in a Makefile of your own, and list that under "include"`)
		}
		if !language.TakesFlags() {
			return diag.Errorf(rules.Flags[id].Pos, "%s takes no flags, because its commands have no {flags}", language.Name).
				WithHint("add {flags} to its build or run command in " + program.LanguagesFile())
		}
	}
	return nil
}

// completeReference returns the reference with the files that the problem includes, and with
// those of the rules that it may need in order to be built. No rule refuses it.
func (b *Builder) completeReference(bundle *program.Bundle) (*program.Bundle, error) {
	rules := b.problem.Submissions
	reference := *bundle
	reference.Rules = rules.BuildRulesFor(bundle.Language.ID)
	reference.Rules.IsReference = true
	reference.Rules.Forbidden = nil
	return b.withIncludedFiles(&reference)
}

// withIncludedFiles is withIncludes, unless make builds the bundle. Its Makefile then says what the program is made of.
func (b *Builder) withIncludedFiles(bundle *program.Bundle) (*program.Bundle, error) {
	rules := b.problem.Submissions
	if rules.Make == nil || bundle.Rules.IsReference && !bundle.HasMakefile() {
		return b.withIncludes(bundle)
	}
	files, err := b.Includes.Files(bundle.Language)
	if err != nil {
		return nil, err
	}
	return bundle.WithForMake(files, rules.IncludeFor(bundle.Language.ID).Submission), nil
}

// readByRules reads a source as the problem builds it. Make needs a whole folder, but a reference may do without a Makefile.
func (b *Builder) readByRules(source program.Source) (*program.Bundle, error) {
	languages := b.engine.Programs.Languages
	if b.problem.Submissions.Make == nil {
		return languages.Read(source, b.private)
	}
	rule := *b.problem.Submissions.Make
	if !source.IsReference {
		return languages.ReadForMake(source, rule, b.private)
	}
	whole := source
	private := b.private
	if program.LiesBesideMakefile(source.Path) {
		// A reference is named by its main file. The known solutions in its folder are no part of it.
		whole.Path = filepath.Dir(source.Path)
		solutions := lists.Map(b.problem.Solutions, func(s problem.Solution) string { return s.Source.Path })
		mainFile, _ := filepath.EvalSymlinks(source.Path) // It is known to exist.
		private = lists.Filter(slices.Concat(private, solutions), func(path string) bool { return path != mainFile && path != source.Path })
	}
	bundle, err := languages.ReadForMake(whole, rule, private)
	if err != nil || bundle == nil || bundle.HasMakefile() {
		return bundle, err
	}
	return languages.Read(source, b.private)
}
