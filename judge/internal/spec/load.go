// Package spec reads and writes gavel's own files: workspaces, specs, case sets and folders of cases.
package spec

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// Load reads the problem that arg names: an id in the workspace around
// workingDir, the path of a spec, or a folder of cases. An id wins over a
// folder of the same name. Select reports a lack of cases or answers.
func Load(arg, workingDir string) (*problem.Problem, error) {
	if arg == "" {
		return nil, diag.Errorf(diag.Pos{}, "the name of the problem is empty").WithHint(problemHint)
	}
	workingDir, err := filepath.Abs(workingDir)
	if err != nil {
		return nil, err
	}
	root := workspaceAbove(workingDir)
	isID := filepath.Base(arg) == arg
	var known map[string][]string
	if root != "" && isID {
		if known, err = specs(root); err != nil {
			return nil, err
		}
		switch paths := known[arg]; {
		case len(paths) == 1:
			return loadSpec(paths[0])
		case len(paths) > 1:
			return nil, diag.Errorf(diag.Pos{File: paths[1]}, "problem %q also has the spec %s", arg, diag.Path(paths[0])).
				WithHint("keep one of them")
		}
	}

	path := resolve(workingDir, arg)
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist) && isID:
		return nil, unknownID(arg, root, sortedIDs(known))
	case err != nil:
		return nil, diag.FileError(path, err).WithHint(suggestSibling(path))
	case info.IsDir():
		return loadFolder(path)
	case !isYAML(path):
		return nil, diag.Errorf(diag.Pos{File: path}, "not a problem: a spec's name ends in .yaml").WithHint(problemHint)
	}
	return loadSpec(path)
}

// IsID reports whether arg is the id of a problem in the workspace around workingDir, which is absolute.
func IsID(arg, workingDir string) bool {
	root := workspaceAbove(workingDir)
	if root == "" || filepath.Base(arg) != arg {
		return false
	}
	known, _ := specs(root) // Load reports the error
	return len(known[arg]) > 0
}

// KnownByID reports whether p's ID, typed in workingDir, names p.
func KnownByID(p *problem.Problem, workingDir string) bool {
	root, err := FindWorkspace(workingDir)
	return err == nil && filepath.Dir(p.Path) == filepath.Join(root, problemsFolder) && IsID(p.ID, root)
}

const problemHint = "a problem is an id in the workspace, the path of a spec, a folder of .in and .ans files, or an ICPC or Polygon package"

func unknownID(id, root string, ids []string) error {
	if root == "" {
		return diag.Errorf(diag.Pos{}, "no file or folder is named %q, and this is not inside a workspace", id).
			WithHint(`give the path of a spec or of a folder of .in and .ans files, or make a workspace with "gavel init"`)
	}
	hint := diag.Suggest(id, ids)
	if hint == "" {
		hint = `"gavel list" shows the problems, and "gavel new" makes one`
	}
	return diag.Errorf(diag.Pos{}, "the workspace has no problem %q", id).WithHint(hint)
}

// loader fills in a problem.
type loader struct {
	*problem.Problem
	// workspace is the root of the workspace that the problem is in, or "".
	workspace string
	// globs select the cases of each group, once those are known.
	globs map[*problem.Group][]yamlnode.Node
}

func newLoader(path, id string) *loader {
	return &loader{Problem: problem.New(path, id), workspace: workspaceAbove(path), globs: map[*problem.Group][]yamlnode.Node{}}
}

func loadFolder(dir string) (*problem.Problem, error) {
	p := newLoader(dir, filepath.Base(dir))
	if err := p.loadCases([]string{dir}); err != nil {
		return nil, err
	}
	return p.finish(), nil
}

func loadSpec(path string) (*problem.Problem, error) {
	p := newLoader(path, stem(filepath.Base(path)))
	if statement := filepath.Join(filepath.Dir(path), p.ID+".md"); exists(statement) {
		p.Statement = statement
	}
	p.Storage.Surroundings = []string{filepath.Dir(path)}
	if err := p.readSpec(); err != nil {
		return nil, err
	}
	return p.finish(), nil
}

// finish notes what follows from the problem's place in its workspace.
func (p *loader) finish() *problem.Problem {
	p.Storage.Advice = p.advice()
	p.Storage.Paths = append(p.Storage.Paths, p.home(referenceFolder))
	p.Storage.Surroundings = append(p.Storage.Surroundings, WorkspaceFolders(p.Path)...)
	return p.Problem
}

// advice says where cases and a reference would go. A file that was skipped is the likely
// cause when either is missing, so it names that too.
func (p *loader) advice() problem.Advice {
	var skipped string
	for _, w := range p.Warnings {
		if skipped == "" && strings.HasPrefix(w.Message, skippedPrefix) {
			skipped = fmt.Sprintf("%s was skipped: %s", w.Pos, w.Hint)
		}
	}
	advice := problem.Advice{
		AddCases:     `a spec outside a workspace's problems/ says where they are, as in "cases: tests"`,
		AddReference: problem.NameAReference,
	}
	if roots := p.Storage.CaseRoots; len(roots) > 0 {
		advice.AddCases = cmp.Or(skipped, "add NAME.in with NAME.ans, or a YAML case set, to "+diag.Path(roots[0]))
	}
	if home := p.home(referenceFolder); home != "" {
		advice.AddReference = "add a reference as " + diag.Path(home) + "/main.EXT"
	}
	if skipped != "" {
		advice.AddReference += "; " + skipped
	}
	return advice
}

// home is the problem's own folder under one of the workspace's, or "" unless
// its spec is among the workspace's problems.
func (p *loader) home(folder string) string {
	if p.workspace == "" || filepath.Dir(p.Path) != filepath.Join(p.workspace, problemsFolder) || !isYAML(p.Path) {
		return ""
	}
	return filepath.Join(p.workspace, folder, p.ID)
}

func (p *loader) warn(pos diag.Pos, hint, format string, args ...any) {
	warning := diag.Warningf(pos, format, args...)
	warning.Hint = hint
	p.Warnings = append(p.Warnings, warning)
}

const skippedPrefix = "skipped: "

// skip warns that a file was passed over.
func (p *loader) skip(file, hint, reason string) {
	p.warn(diag.Pos{File: file}, hint, "%s%s", skippedPrefix, reason)
}
