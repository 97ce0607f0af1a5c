// Package pack loads whatever a user names as a problem. It recognises other tools' packages and
// zips, hands each to its reader, and leaves all else to the package spec.
//
// Nothing below this package asks where a problem came from. A reader states each rule that its
// format needs as a field of the model.
package pack

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/pack/icpc"
	"github.com/gavel-judge/gavel/judge/internal/pack/polygon"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/spec"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// Loader loads problems. Its zero value is ready for use, and it is not safe for concurrent use.
type Loader struct {
	// cache holds the zips that were unpacked. It is opened for the first of them.
	cache *store.Cache
}

// Close lets the cache be trimmed of the zips that were loaded. Their problems must not be used afterwards.
func (l *Loader) Close() {
	if l.cache != nil {
		_ = l.cache.Close() // A cache that could not be trimmed changes no result.
	}
}

// Load is spec.Load that also takes a package, the file that describes one, or a zip of a package or of cases.
func (l *Loader) Load(ctx context.Context, arg, workingDir string) (*problem.Problem, error) {
	workingDir, err := filepath.Abs(workingDir)
	if err != nil {
		return nil, err
	}
	path := filepath.Clean(arg)
	if !filepath.IsAbs(path) {
		path = filepath.Join(workingDir, path)
	}
	info, err := os.Stat(path)
	if err != nil || arg == "" || spec.IsID(arg, workingDir) {
		return spec.Load(arg, workingDir)
	}

	name := strings.ToLower(info.Name())
	switch {
	case info.IsDir():
	case info.Mode().IsRegular() && (filepath.Ext(name) == ".zip" || filepath.Ext(name) == ".kpp"):
		return l.loadZip(ctx, path)
	case name == "problem.xml":
		path = filepath.Dir(path)
	case name == "problem.yaml" && icpc.HasStatement(filepath.Dir(path)):
		// A spec may be called problem.yaml too, so a folder data/ beside it is not enough.
		path = filepath.Dir(path)
	}
	read := readerOf(path)
	if read == nil {
		return spec.Load(arg, workingDir)
	}
	p, err := read(path)
	if err != nil {
		return nil, err
	}
	addPackageRules(p)
	return p, nil
}

// readerOf returns the function that reads the package in a folder, or nil if that is no package.
// A new format gets a case here.
func readerOf(dir string) func(dir string) (*problem.Problem, error) {
	switch {
	case polygon.Detect(dir):
		return polygon.Load
	case icpc.Detect(dir):
		return icpc.Load
	}
	return nil
}

// addPackageRules completes a problem with the rules that all packages share. A package was made
// for another judge and cannot be mended here, so gavel takes it as that judge would.
func addPackageRules(p *problem.Problem) {
	p.DataFilesInWorkDir = true
	p.Submissions.IncludesMayBeLibraries = true
	p.RunDuplicatesOnce = true
	p.SelfTests.JunkOnlyWarns = true
	for i := range p.Validators {
		p.Validators[i].Optional = true
	}
	p.Storage.ReadOnly = true
	p.Storage.ProgramRoot = p.Path
	p.Storage.Advice = problem.Advice{AddCases: "if they are generated, run its generators first"}
}
