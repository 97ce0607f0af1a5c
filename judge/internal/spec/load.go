package spec

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/problem"
)

// Load reads the problem that arg names: an id in the workspace around
// workingDir, the path of a spec, or a folder of cases. An id wins over a
// folder of the same name. A lack of cases or answers is no error here:
// [problem.Problem.Select] reports it.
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
		known, err = specsByID(root)
		if err != nil {
			return nil, err
		}
		paths := known[arg]
		switch {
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
		if path := specWithAlias(arg, known); path != "" {
			return loadSpec(path)
		}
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
	known, _ := specsByID(root) // Load reports the error.
	return len(known[arg]) > 0
}

// KnownByID reports whether p's ID, typed in workingDir, names p.
func KnownByID(p *problem.Problem, workingDir string) bool {
	root, err := FindWorkspace(workingDir)
	return err == nil && filepath.Dir(p.Path) == filepath.Join(root, problemsFolder) && IsID(p.ID, root)
}

const problemHint = "a problem is an id in the workspace, the path of a spec, " +
	"a folder of .in and .ans files, or an ICPC or Polygon package"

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
