package classroom

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// NoProgramError says that a student's folder has no program for a problem, which Grade marks with 0.
type NoProgramError struct {
	// Reason and Advice are for the student.
	Reason, Advice string
	cause          error
}

func (e *NoProgramError) Error() string { return e.cause.Error() }
func (e *NoProgramError) Unwrap() error { return e.cause }

// Build builds one submission. Of a folder it takes the program that Grade would mark if that were a
// student's. What Grade would note in the row is among the program's Warnings.
func Build(ctx context.Context, e *engine.Engine, p *problem.Problem, source program.Source) (*program.Program, error) {
	builder := e.NewBuilder(p)
	bundle, readErr := builder.Read(source)
	c := chooser{engine: e, builder: builder, problem: p, source: source, whole: bundle}
	chosen, err := c.choose(ctx)
	switch {
	case err != nil:
		return nil, err
	case chosen.isEmpty && readErr != nil:
		return nil, &NoProgramError{Reason: "no source file was handed in", Advice: "hand in the source itself, and not a document or a built program", cause: readErr}
	case chosen.bundle == nil && readErr != nil:
		return nil, readErr
	case chosen.bundle == nil && bundle == nil:
		return buildExecutable(ctx, builder, p, source)
	case chosen.bundle == nil:
		chosen, err = asItIs(bundle, builder)
		if err != nil {
			return nil, err
		}
	}
	built, err := builder.Compile(ctx, chosen.bundle)
	if err != nil {
		return nil, err
	}
	for _, note := range chosen.notes {
		message, isUnclear := strings.CutPrefix(note, unclearMark)
		finding := diag.Warningf(diag.Pos{}, "%s", text.Visible(message))
		if !isUnclear {
			finding.Severity = diag.SeverityNote
		}
		built.Warnings = append(built.Warnings, finding)
	}
	return built, nil
}

// buildExecutable takes an executable or a command, whose language nobody can check.
func buildExecutable(ctx context.Context, builder *engine.Builder, p *problem.Problem, source program.Source) (*program.Program, error) {
	built, err := builder.Build(ctx, source)
	if err != nil || p.Submissions.Languages == nil {
		return built, err
	}
	const message = "the problem takes only %s, which cannot be checked of an executable or a command"
	warning := diag.Warningf(diag.Pos{}, message, text.List(p.Submissions.Languages))
	warning.Hint = "to judge it as a submission, give its source"
	if p.Submissions.LanguagesFollowDrivers {
		warning.Message += ", and it runs without the problem's driver"
	}
	built.Warnings = append(built.Warnings, warning)
	return built, nil
}

// choice is a program with what there is to say of how it was chosen.
type choice struct {
	// bundle is nil if nothing was picked out of the source, which is then built as a whole.
	bundle *program.Bundle
	notes  []string
	// isEmpty means that all of a folder was read, and that it has no source in any language.
	isEmpty bool
}

// asItIs chooses a program that has been read already.
func asItIs(bundle *program.Bundle, builder *engine.Builder) (choice, error) {
	driver, err := builder.Includes.Driver(bundle.Language)
	if driver == nil {
		return choice{bundle: bundle}, err
	}
	var entry Entry
	entry.addFitNotes(driver.Fit(bundle).Notes)
	return choice{bundle: bundle, notes: entry.Notes}, nil
}

// wholeSource is the choice to build a source as it was given.
func wholeSource() choice { return choice{} }

// chooser picks what Grade would mark in a folder, a zip or a .txt file.
type chooser struct {
	engine  *engine.Engine
	builder *engine.Builder
	problem *problem.Problem
	source  program.Source
	// whole is the source read as one program, with its data files. It is nil if the source cannot be read so.
	whole *program.Bundle
}

func (c chooser) choose(ctx context.Context) (choice, error) {
	if !isHandIn(c.source, c.problem) {
		return wholeSource(), nil
	}
	f, work, err := readFolder(ctx, c.engine, c.problem, c.source)
	if err != nil {
		// If the same error kept the source from being read as a whole, Build reports it. Otherwise the whole can be built.
		return wholeSource(), ctx.Err()
	}
	switch {
	case len(work.sources)+len(work.unsupported) == 0 && !work.incomplete && !work.hasLinks:
		return choice{isEmpty: true}, nil
	case c.isWholeEnough(work):
		return wholeSource(), nil
	case c.problem.Submissions.Make != nil:
		return c.chooseByMake(f, work)
	}
	return c.chooseBySources(work)
}

// ids lists the problems that are graded, which is only one.
func (c chooser) ids() []string { return []string{c.problem.ID} }

// hasOtherProblems reports whether some of the sources are named after other problems.
func (c chooser) hasOtherProblems(work *studentWork) bool {
	return len(work.rivals(c.problem.ID, c.ids())) > 0
}

// isWholeEnough reports whether there is no need to look for a program within the source.
func (c chooser) isWholeEnough(work *studentWork) bool {
	// The whole was read through links, and within wider bounds, so it may have files that work lacks.
	isWholeFuller := c.whole != nil && c.problem.Submissions.Takes(c.whole.Language.ID) && (work.hasLinks || work.incomplete)
	isFolderForMake := c.problem.Submissions.Make != nil && !isZip(c.source.Path)
	return (isWholeFuller || isFolderForMake) && !c.hasOtherProblems(work)
}

func (c chooser) chooseByMake(f *finder, work *studentWork) (choice, error) {
	entry, bundle := f.entryByMake(work, c.problem.ID, c.ids())
	if bundle == nil && c.hasOtherProblems(work) {
		return choice{}, work.onlyOthersError(c.source.Path, c.problem.ID)
	}
	return choice{bundle: bundle, notes: entry.Notes}, nil
}

func (c chooser) chooseBySources(work *studentWork) (choice, error) {
	found := work.findProgram(c.problem.ID, c.ids())
	if found.Start == nil && c.hasOtherProblems(work) {
		return choice{}, work.onlyOthersError(c.source.Path, c.problem.ID)
	}
	entry, bundle := work.entryOfFound(found, c.problem.ID, c.ids())
	if bundle == nil || c.isSameAsWhole(found, work) {
		return wholeSource(), nil
	}
	bundle.Name = c.source.Name()
	bundle = c.builder.InProblemLanguage(bundle)
	if c.source.Language != "" {
		if c.whole == nil || !slices.Equal(c.whole.Language.Extensions, bundle.Language.Extensions) {
			return wholeSource(), nil // What was found is not in the language that the user has named.
		}
		bundle.Language = c.whole.Language
	}
	if c.source.Debug {
		bundle.AskForDebugBuild()
	}
	return choice{bundle: bundle, notes: entry.Notes}, nil
}

// isSameAsWhole reports whether the whole source builds the program that was found, with no driver.
func (c chooser) isSameAsWhole(found program.Found, work *studentWork) bool {
	if found.Start == nil || c.whole == nil {
		return false
	}
	hasDriver := work.catalog.intakes[c.problem.ID].DriverFor(found.Language) != nil
	return !hasDriver && c.whole.IsSameProgram(found)
}

// onlyOthersError says that a folder's programs are all for other problems than id.
func (w *studentWork) onlyOthersError(folder, id string) error {
	reason := fmt.Sprintf("the folder holds no program for %s, only for %s", id, text.List(w.rivals(id, []string{id})))
	advice := "name a file " + strings.Join(w.catalog.namesOf(id), " or ")
	cause := diag.Errorf(diag.Pos{File: folder}, "%s", reason).WithHint(advice + ", or give the file in place of the folder")
	return &NoProgramError{Reason: reason, Advice: advice, cause: cause}
}

// isHandIn reports whether a source is a folder in which the program is still to be chosen, or a file that needs repairs.
func isHandIn(source program.Source, p *problem.Problem) bool {
	info, err := os.Stat(source.Path)
	if err != nil || len(source.Command) > 0 || source.Entry != "" {
		return false
	}
	if !info.IsDir() {
		return source.Language == "" && info.Mode().IsRegular() && hasExtension(source.Path, ".txt .zip")
	}
	path, err := filepath.Abs(source.Path)
	return err == nil && !slices.ContainsFunc(p.Solutions, func(s problem.Solution) bool { return s.Source.Path == path })
}

// readFolder reads a folder as one student's work. It passes over the problem's own files, which may lie in it.
func readFolder(ctx context.Context, e *engine.Engine, p *problem.Problem, source program.Source) (*finder, *studentWork, error) {
	languages := e.Programs.Languages
	catalog, err := newCatalog([]*problem.Problem{p}, languages)
	if err != nil {
		return nil, nil, err
	}
	root, err := filepath.Abs(source.Path)
	if err != nil {
		return nil, nil, err
	}
	root, err = filepath.EvalSymlinks(root)
	if err != nil {
		return nil, nil, err
	}
	scratch, err := e.Cache.Scratch()
	if err != nil {
		return nil, nil, err
	}
	defer store.RemoveAll(scratch)
	private := p.Private()
	f := &finder{scratch: scratch, ids: []string{p.ID}, catalog: catalog, languages: languages, encoding: source.Encoding}
	f.isPrivate = func(path string, isDir bool) bool {
		// In a folder of the problem itself, anything but code could give the answers away.
		isData := !isDir && !languages.IsCode(path) && slices.Contains(private, root)
		return isData || path != root && slices.Contains(private, path)
	}
	top := namedPath{path: root}
	if info, err := os.Stat(root); err == nil && !info.IsDir() {
		top.name = filepath.Base(source.Path)
	}
	work, err := f.readFiles(ctx, &submission{paths: []namedPath{top}})
	return f, work, err
}
