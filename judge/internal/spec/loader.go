package spec

import (
	"cmp"
	"errors"
	"path/filepath"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// loader fills in one problem, in the order that the package comment gives.
type loader struct {
	problem  *problem.Problem
	warnings warnings
	// caseDir and referenceDir are cases/ID and reference/ID. They are "" unless the spec is among
	// the problems of a workspace. For a folder's own spec, caseDir is that folder.
	caseDir, referenceDir string
}

func newLoader(path, id string) *loader {
	l := &loader{problem: problem.New(path, id)}
	if isWorkspaceSpec(path) {
		root := workspaceAbove(path)
		l.caseDir = filepath.Join(root, casesFolder, id)
		l.referenceDir = filepath.Join(root, referenceFolder, id)
	}
	return l
}

// loadSpec reads a problem from its spec and from the files that go with it.
func loadSpec(path string) (*problem.Problem, error) {
	root, err := readVersioned(path)
	if err != nil {
		return nil, err
	}
	return loadParsedSpec(path, root)
}

// loadParsedSpec is loadSpec for a spec that has been parsed.
func loadParsedSpec(path string, root yamlnode.Node) (*problem.Problem, error) {
	dir := filepath.Dir(path)
	l := newLoader(path, stem(filepath.Base(path)))
	if isFolderSpec(path) {
		l = newLoader(path, filepath.Base(dir))
		l.caseDir = dir
		l.problem.Storage.IsPlainFolder = true
	}
	p := l.problem
	p.Storage.HiddenFolders = []string{dir}
	if statement := filepath.Join(dir, p.ID+".md"); exists(statement) {
		p.Statement = statement
	}

	keys := yamlnode.Decode[specKeys](root)
	l.readSettings(keys, dir)
	groups := readGroups(keys.Groups, p.Format)
	l.readRunRules(keys, dir)
	l.readSubmissionRules(keys, dir)
	caseRoots := readCaseRoots(keys.Cases, dir, l.caseDir)
	if err := root.Err(); err != nil {
		return nil, err
	}

	if groups != nil {
		p.RootGroup = groups.root // A case may name its groups.
	}
	programsErr := l.loadPrograms()
	casesErr := l.loadCases(caseRoots)
	if err := errors.Join(programsErr, casesErr); err != nil {
		return nil, err
	}
	l.noteStorage()

	if groups != nil {
		groups.addMembers(p)
		p.Cases = problem.InGroups(p.Cases, p.RootGroup)
	}
	markMemcheckCases(p)
	p.Solutions = withExpectations(p.Solutions, keys.Solutions, p.RootGroup)
	if err := root.Err(); err != nil {
		return nil, err
	}
	return p, nil
}

// loadPrograms looks in reference/ID for the solutions, and for the reference unless the spec names it.
func (l *loader) loadPrograms() error {
	if l.referenceDir == "" {
		return nil
	}
	names, err := programNames(l.referenceDir)
	if err != nil {
		return err
	}
	l.problem.Solutions, err = findSolutions(l.referenceDir, names, &l.warnings)
	if err != nil || l.problem.Reference != nil {
		return err
	}
	l.problem.Reference, err = findReference(l.referenceDir, names, &l.warnings)
	return err
}

// loadCases reads the cases in some folders, case sets and .in files.
func (l *loader) loadCases(roots []string) error {
	p := l.problem
	found, err := findCases(p, roots, &l.warnings)
	if err != nil {
		return err
	}
	if p.Reference != nil {
		found.leaveToReference(&l.warnings)
	}
	p.Cases = found.cases
	p.Defaults = settingsOfNewInputs(found.cases)
	p.SelfTests = found.selfTests
	p.Storage.CaseRoots = roots
	p.Storage.Paths = found.paths
	return nil
}

// noteStorage records what follows from the problem's files, once all of them have been found.
func (l *loader) noteStorage() {
	p := l.problem
	p.Warnings = l.warnings.all
	if p.Format != nil {
		p.Warnings = append(p.Warnings, p.Format.Warnings()...)
	}
	p.Storage.Advice = l.advice()
	if p.Storage.IsPlainFolder {
		p.Storage.PooledProblems = problemsWithin(p.Storage.CaseRoots[0])
	}
	p.Storage.HiddenFolders = append(p.Storage.HiddenFolders, WorkspaceFolders(p.Path)...)
	if l.referenceDir != "" {
		p.Storage.Paths = append(p.Storage.Paths, l.referenceDir)
	}
}

// advice says where cases and a reference would go. It also names a file that was skipped,
// because that is the likely cause when either is missing.
func (l *loader) advice() problem.Advice {
	skipped := l.warnings.firstSkipped
	advice := problem.Advice{
		AddCases:     `a spec outside a workspace's problems/ says where they are, as in "cases: tests"`,
		AddReference: problem.NameAReference,
	}
	if roots := l.problem.Storage.CaseRoots; len(roots) > 0 {
		advice.AddCases = cmp.Or(skipped, "add NAME.in with NAME.ans, or a YAML case set, to "+diag.Path(roots[0]))
	}
	if l.referenceDir != "" {
		advice.AddReference = "add a reference as " + diag.Path(l.referenceDir) + "/main.EXT"
	}
	if skipped != "" {
		advice.AddReference += "; " + skipped
	}
	return advice
}
