package exporting

import (
	"cmp"
	"context"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/importing"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/pack/export"
	"github.com/gavel-judge/gavel/judge/internal/pack/native"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// studentProblem is one problem of a workspace for students.
type studentProblem struct {
	// Prepared is the whole problem, with the visible cases as its Cases.
	*engine.Prepared
	written *native.Result
}

// exportForStudents writes a workspace in a temporary folder, searches it for secrets, and only then saves it.
func exportForStudents(ctx context.Context, e *engine.Engine, problems []*problem.Problem, output string) (*Report, error) {
	output = cmp.Or(output, defaultStudentOutput(problems))
	if err := export.CheckOutput(output); err != nil {
		return nil, err
	}
	if err := checkDistinctIDs(problems); err != nil {
		return nil, err
	}
	absolute, err := filepath.Abs(output)
	if err != nil {
		return nil, err
	}
	staging, err := store.NewStaging(filepath.Dir(absolute))
	if err != nil {
		return nil, diag.FileError(output, err)
	}
	defer staging.Close()

	var all []studentProblem
	for _, p := range problems {
		one, err := writeStudentProblem(ctx, e, p, staging.Dir())
		if err != nil {
			return nil, err
		}
		all = append(all, one)
	}
	workspace, err := readWorkspace(staging.Dir())
	if err != nil {
		return nil, err
	}
	warnings, err := searchForSecrets(ctx, workspace, all)
	if err != nil {
		return nil, err
	}
	workspace.AddText("README.md", studentReadme(all))
	if err := workspace.Save(ctx, output); err != nil {
		return nil, err
	}
	return studentReport(all, output, warnings), nil
}

// plainID matches an id that needs no quoting in a shell, and is not taken for a flag or a hidden file.
var plainID = text.LazyRegexp(`^[\pL\pN][\pL\pM\pN_.-]*$`)

// studentID is the id of a problem in the students' workspace. That is its own, if students can type it as it is.
func studentID(p *problem.Problem) string {
	if plainID().MatchString(p.ID) {
		return p.ID
	}
	return native.IDFrom(p.ID)
}

func checkDistinctIDs(problems []*problem.Problem) error {
	foldedID := func(p *problem.Problem) string { return strings.ToLower(studentID(p)) }
	for _, namesakes := range lists.GroupBy(problems, foldedID) {
		if len(namesakes) > 1 {
			return diag.Errorf(diag.Pos{}, "two of the problems have the id %q", studentID(namesakes[0])).
				WithHint("name each problem once, or rename one of them")
		}
	}
	return nil
}

// writeStudentProblem adds a problem to the workspace at root.
func writeStudentProblem(ctx context.Context, e *engine.Engine, p *problem.Problem, root string) (studentProblem, error) {
	visible, err := visibleCases(p)
	if err != nil {
		return studentProblem{}, err
	}
	prepared, err := prepareCases(ctx, e, p, visible)
	if err != nil {
		return studentProblem{}, err
	}
	in := &native.Input{Problem: prepared.Problem, Cases: prepared.Cases, Read: prepared.Builder.Read, Languages: e.Programs.Languages}
	if p.RootGroup != nil && native.MayAwardPoints(p) {
		in.Awards, err = importing.MeasureAwards(ctx, prepared)
		if err != nil {
			return studentProblem{}, err
		}
	}
	written, err := native.WriteForStudents(ctx, in, root, studentID(p))
	return studentProblem{Prepared: prepared, written: written}, err
}

// visibleCases returns the cases that students may see. It fails unless there are some, and all can be judged.
func visibleCases(p *problem.Problem) ([]problem.Case, error) {
	if err := p.RequireInteractor(); err != nil {
		return nil, err
	}
	all, err := p.Matching(nil)
	if err != nil {
		return nil, err
	}
	visible := lists.Filter(all, problem.Case.IsVisible)
	if len(visible) > 0 {
		return visible, p.RequireAnswers(visible)
	}
	hint := `write "visible: true" in a case or at the top of a case set, or start the name of a case with "sample"`
	if p.Storage.ReadOnly {
		hint = `only the samples of a package and its cases with "full_feedback" are visible; "gavel import" makes a problem whose cases can have "visible: true"`
	}
	return nil, diag.Errorf(diag.Pos{File: p.Path}, "no case is visible, so students would have nothing to run").WithHint(hint)
}

// readWorkspace lists the files below a folder, without reading them.
func readWorkspace(root string) (*export.Package, error) {
	workspace := &export.Package{}
	err := fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		content := store.File(filepath.Join(root, name))
		workspace.Files = append(workspace.Files, export.File{Name: name, Content: content, Executable: info.Mode()&0o100 != 0})
		return nil
	})
	return workspace, err
}

func studentReport(all []studentProblem, output string, warnings []diag.Finding) *Report {
	report := &Report{Format: StudentFormat, Output: output}
	for _, one := range all {
		report.Problems = append(report.Problems, one.Problem)
		report.Warnings = append(report.Warnings, one.Problem.Warnings...)
		report.Cases += len(one.Cases)
		report.VisibleSets = append(report.VisibleSets, one.visibleSets()...)
		report.Hidden += len(one.Problem.Cases) - len(one.Cases)
		for _, loss := range one.written.Losses {
			report.Losses = append(report.Losses, export.Loss{Part: one.written.ID, Message: loss.Message})
		}
		for _, name := range slices.Sorted(maps.Keys(one.written.Copies)) {
			if !one.isStatement(name) {
				report.Programs = append(report.Programs, name)
			}
		}
	}
	report.Warnings = append(report.Warnings, warnings...)
	return report
}

// visibleSets names the sets and the folders that students get cases from, with the number of those cases.
func (p studentProblem) visibleSets() []string {
	setOf := func(c problem.Case) string { return path.Join(p.Problem.ID, path.Dir(c.Name)) }
	return lists.Map(lists.GroupBy(p.Cases, setOf), func(cases []problem.Case) string {
		return setOf(cases[0]) + ": " + text.Count(len(cases), "case")
	})
}

// isStatement reports whether a file of the workspace is the problem's page, or one that the page shows.
func (p studentProblem) isStatement(name string) bool {
	stem := "problems/" + p.written.ID
	return name == stem+".md" || strings.HasPrefix(name, stem+"/statement/")
}
