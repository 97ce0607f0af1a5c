package polygon

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
)

// packageFiles finds the files that problem.xml names.
type packageFiles struct {
	root     string
	realRoot string // realRoot is root with its links resolved.
	report   *findings
}

func openPackage(dir string, report *findings) (packageFiles, error) {
	realRoot, err := filepath.EvalSymlinks(dir)
	if err != nil {
		return packageFiles{}, diag.FileError(dir, err)
	}
	return packageFiles{root: dir, realRoot: realRoot, report: report}, nil
}

// find returns the absolute path of a file, or "" if there is none to use. A file may be missing,
// but it is an error if its path leads out of the package or to something other than a file.
func (f packageFiles) find(written string) string {
	if written == "" {
		return ""
	}
	local := filepath.FromSlash(withSlashes(written))
	if !filepath.IsLocal(local) {
		f.report.fail("", "the path %q leads outside the package", written)
		return ""
	}
	path := filepath.Join(f.root, local)
	target, err := filepath.EvalSymlinks(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		f.report.fail("", "%q: %s", written, diag.FileError(path, err).Message)
	case !isWithin(target, f.realRoot):
		f.report.fail("put the file itself there", "%q is a link that leads outside the package", written)
	case !isRegularFile(target):
		f.report.fail("", "%q is not a regular file", written)
	default:
		return path
	}
	return ""
}

// require is find for a file that must not be missing. The error calls the file by its role.
func (f packageFiles) require(written, role string) string {
	errorsBefore := len(f.report.errs)
	path := f.find(written)
	alreadyReported := len(f.report.errs) > errorsBefore
	if path == "" && !alreadyReported {
		f.report.fail(downloadHint, "%s, %q, is not in the package", role, written)
	}
	return path
}

// withSlashes turns the backslashes of a package that was made for Windows into slashes.
func withSlashes(written string) string { return strings.ReplaceAll(written, `\`, "/") }

func isWithin(path, dir string) bool {
	relative, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(relative)
}

func isRegularFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
