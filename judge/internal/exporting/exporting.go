// Package exporting is the workflow of `gavel export`. It does the part that needs the engine: it generates and answers
// the cases, reads the programs and tries solutions. It hands the results, as an export.Input, to the writer of the
// chosen format, and saves the package that the writer makes.
//
// A workspace for students is written by the package native instead, and is searched for secrets before it is saved.
package exporting

import (
	"bytes"
	"cmp"
	"context"
	"path"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/pack/export"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
)

// Options say what to write.
type Options struct {
	Format string // one of Formats
	// Output is a folder, or a file whose name ends in ".zip". The default is a zip named after the problem.
	Output string
}

// Report says what was written.
type Report struct {
	// Problems are those that were exported. Only a workspace for students can have several.
	Problems         []*problem.Problem
	Format, Output   string
	Cases, Solutions int
	Needs            []string // the tools that a judge must have to run the package's validators
	Losses           []export.Loss
	Warnings         []diag.Finding

	// Hidden is how many cases a workspace for students lacks.
	Hidden int
	// VisibleSets says where the cases of such a workspace are from, as in "sum/samples: 2 cases".
	VisibleSets []string
	// Programs names the files of checkers, interactors and included code in such a workspace, which students can read.
	Programs []string
}

// Run exports a problem, or several if the format is StudentFormat. The result appears whole or not at all, and
// overwrites nothing.
func Run(ctx context.Context, e *engine.Engine, problems []*problem.Problem, options Options) (*Report, error) {
	if options.Format == StudentFormat {
		return exportForStudents(ctx, e, problems, options.Output)
	}
	if len(problems) > 1 {
		return nil, diag.Errorf(diag.Pos{}, "a package in the format %s holds one problem", options.Format).
			WithHint("export each by itself; only --format student takes several")
	}
	return exportPackage(ctx, e, problems[0], options)
}

func exportPackage(ctx context.Context, e *engine.Engine, p *problem.Problem, options Options) (*Report, error) {
	output := cmp.Or(options.Output, defaultOutput(p.ID))
	if err := export.CheckOutput(output); err != nil {
		return nil, err
	}
	cases, err := p.Select(nil)
	if err != nil {
		return nil, err
	}
	prepared, err := prepareCases(ctx, e, p, cases)
	if err != nil {
		return nil, err
	}
	in := &export.Input{Problem: prepared.Problem, Name: export.NameOf(output), Cases: prepared.Cases, Solutions: readSolutions(prepared)}
	if err := readPrograms(ctx, prepared, in); err != nil {
		return nil, err
	}
	writer := writers()[options.Format]
	for _, trial := range writer.Trials(in) {
		trial.Solution.Outcome, err = runTrial(ctx, prepared, trial)
		if err != nil {
			return nil, err
		}
	}
	written, err := writer.Write(in)
	if err != nil {
		return nil, err
	}
	if err := written.Save(ctx, output); err != nil {
		return nil, err
	}
	return &Report{
		Problems: []*problem.Problem{prepared.Problem}, Warnings: prepared.Problem.Warnings, Format: options.Format, Output: output,
		Cases: written.Cases, Solutions: written.Solutions, Needs: written.Needs, Losses: written.Losses,
	}, nil
}

// prepareCases generates and answers some of a problem's cases.
func prepareCases(ctx context.Context, e *engine.Engine, p *problem.Problem, cases []problem.Case) (*engine.Prepared, error) {
	prepared, err := e.Prepare(ctx, p, engine.PrepareOptions{Cases: cases})
	if err != nil {
		return nil, err
	}
	if prepared.Fault != nil {
		fault := *prepared.Fault
		fault.Message = cases[prepared.FaultyCase].Name + ": " + fault.Message
		return nil, &fault
	}
	return prepared, nil
}

// readPrograms sets the interactor, the checker and the validators of in.
func readPrograms(ctx context.Context, prepared *engine.Prepared, in *export.Input) (err error) {
	p := prepared.Problem
	if p.Interactor != nil {
		in.Interactor, err = readProgram(ctx, prepared, problem.InteractorRole, *p.Interactor)
		if err != nil {
			return err
		}
	}
	if p.Checker.Program != nil && (p.Interactor == nil || p.ChecksResult) {
		in.Checker, err = readProgram(ctx, prepared, problem.CheckerRole, *p.Checker.Program)
		if err != nil {
			return err
		}
	}
	for _, helper := range p.Validators {
		validator, err := readProgram(ctx, prepared, problem.ValidatorRole, helper)
		if err != nil {
			return err
		}
		in.Validators = append(in.Validators, validator)
	}
	return nil
}

// readProgram reads a helper's source. It also builds one for the JVM, because only a build finds the main class.
func readProgram(ctx context.Context, prepared *engine.Prepared, role problem.Role, helper problem.Helper) (*export.Program, error) {
	if helper.Builtin != nil {
		return &export.Program{Helper: helper, Role: role}, nil
	}
	bundle, err := prepared.Builder.Read(*helper.Source)
	if err != nil {
		return nil, err
	}
	if bundle == nil {
		const hint = "name its source in the spec"
		return nil, export.Refuse(helper.Source.Path, hint, "the %s is an executable, which a judge cannot build", role)
	}
	read := &export.Program{Helper: helper, Role: role, Bundle: bundle}
	if bundle.Language.ID == "java" || bundle.Language.ID == "kotlin" {
		built, err := prepared.Builder.Own(ctx, role, helper.Source)
		if err != nil {
			return nil, err
		}
		read.MainClass = built.Entry
	}
	return read, nil
}

// readSolutions reads the known solutions. The reference comes first, unless it is one of them.
func readSolutions(prepared *engine.Prepared) []*export.Solution {
	var read []*export.Solution
	for _, s := range prepared.Problem.KnownSolutions() {
		bundle, err := prepared.Builder.Read(s.Source)
		if err == nil && bundle == nil {
			bundle, err = readUnknownLanguage(s.Source)
		}
		read = append(read, &export.Solution{Solution: s, Bundle: bundle, ReadError: err})
	}
	return read
}

// readUnknownLanguage reads a source in a language that gavel does not know, because the judge may know it.
// It returns nil for an executable.
func readUnknownLanguage(source program.Source) (*program.Bundle, error) {
	if path.Ext(source.Path) == "" {
		return nil, nil
	}
	files, err := program.ReadFiles([]string{source.Path})
	if err != nil {
		return nil, err
	}
	if bytes.IndexByte(files[0].Data, 0) >= 0 {
		return nil, nil
	}
	files[0].Data = program.Substitute(files[0].Data, source.Constants)
	return &program.Bundle{Name: source.Name(), Language: &program.Language{}, Files: files}, nil
}

// runTrial runs a solution on the cases. A solution that cannot be built on this machine is an outcome, not an error.
func runTrial(ctx context.Context, prepared *engine.Prepared, trial export.Trial) (*export.Outcome, error) {
	built, err := prepared.Builder.Build(ctx, trial.Solution.Source)
	if engine.IsUnusable(err) {
		return &export.Outcome{NotRun: diag.Findings(err)[0].Message}, nil
	}
	if err != nil {
		return nil, err
	}
	options := engine.RunOptions{Label: trial.Solution.Name, FailFast: trial.FailFast, MostTimeouts: 1}
	report, err := prepared.Run(ctx, prepared.NewSubmission(built), options)
	if err != nil {
		return nil, err
	}
	passed := map[string]bool{}
	for _, c := range report.Cases {
		passed[c.Name] = c.Verdict == problem.Accepted
	}
	return &export.Outcome{Verdict: report.Verdict, FullScore: report.Score >= report.MaxScore, Passed: passed}, nil
}
