// Package pack recognises other tools' packages, as folders or zips, and loads them into the one problem model.
package pack

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/archive"
	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/pack/icpc"
	"github.com/gavel-judge/gavel/judge/internal/pack/polygon"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// Load is problem.Load that also takes a package, the file that describes one, or a zip of a package or of cases.
func Load(arg, workingDir string) (*problem.Problem, error) {
	workingDir, err := filepath.Abs(workingDir)
	if err != nil {
		return nil, err
	}
	path := filepath.Clean(arg)
	if !filepath.IsAbs(path) {
		path = filepath.Join(workingDir, path)
	}
	info, err := os.Stat(path)
	if err != nil || arg == "" || problem.IsID(arg, workingDir) {
		return problem.Load(arg, workingDir)
	}
	switch name := strings.ToLower(info.Name()); {
	case info.IsDir():
	case info.Mode().IsRegular() && (filepath.Ext(name) == ".zip" || filepath.Ext(name) == ".kpp"):
		return loadZip(path)
	case name == "problem.xml" || name == "problem.yaml" && icpc.HasStatement(filepath.Dir(path)):
		path = filepath.Dir(path) // a spec may be called problem.yaml too, so data/ alone does not settle it
	}
	if load := loaderOf(path); load != nil {
		return load(path)
	}
	return problem.Load(arg, workingDir)
}

// loaderOf returns nil for what is no package.
func loaderOf(dir string) func(dir string) (*problem.Problem, error) {
	switch {
	case polygon.Detect(dir):
		return polygon.Load
	case icpc.Detect(dir):
		return icpc.Load
	}
	return nil
}

func loadZip(path string) (*problem.Problem, error) {
	top, err := unpacked(path)
	if err != nil {
		return nil, err
	}
	dir := archive.Unwrap(top)
	for outer := dir; outer != filepath.Dir(top); outer = filepath.Dir(outer) { // data/ may be a lone folder too
		if loaderOf(outer) != nil {
			dir = outer
		}
	}
	var p *problem.Problem
	if load := loaderOf(dir); load != nil {
		p, err = load(dir)
	} else if p, err = problem.Load(dir, dir); err == nil && len(p.Cases) == 0 {
		err = diag.Errorf(diag.Pos{File: path}, "the archive holds neither a package nor .in files").
			WithHint("an ICPC package has problem.yaml or data/secret at its top, and a Polygon package problem.xml")
	}
	if err != nil {
		return nil, inArchive(err, top, path)
	}
	for i := range p.Warnings {
		relocate(&p.Warnings[i].Pos, top, path)
	}
	if p.Package == "" { // the names of folders of cases say little
		if p.Name == p.ID {
			p.Name = filepath.Base(top)
		}
		p.ID = filepath.Base(top)
	}
	p.Package, p.Root = cmp.Or(p.Package, "zip"), ""
	p.AddSources(path)
	return p, nil
}

// relocate names a place below top, which is in the cache, by the archive that was unpacked there.
func relocate(pos *diag.Pos, top, archive string) {
	if inner, err := filepath.Rel(top, pos.File); err == nil && filepath.IsLocal(inner) {
		pos.File = filepath.Join(archive, inner)
	}
}

// inArchive relocates each of the faults in err.
func inArchive(err error, top, archive string) error {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, inner := range joined.Unwrap() {
			_ = inArchive(inner, top, archive) // it is changed in place
		}
	} else if fault, ok := errors.AsType[*diag.Error](err); ok {
		relocate(&fault.Pos, top, archive)
	}
	return err
}

// unpacked returns a folder in the cache with the archive's content, and its name.
func unpacked(path string) (string, error) {
	digest, err := store.File(path).Digest()
	if err != nil {
		return "", err
	}
	bound, err := units.ParseSize(os.Getenv("GAVEL_CACHE_SIZE"))
	if err != nil { // the engine reports a bad size
		bound = store.DefaultBound
	}
	var cache *store.Cache
	home, err := store.DefaultDir()
	if err == nil {
		cache, err = store.OpenCache(home, bound)
	}
	if err != nil {
		return "", diag.Errorf(diag.Pos{File: path}, "there is no cache to unpack it in: %v", err).
			WithHint("set GAVEL_CACHE to a folder that you can write in, or unpack it yourself")
	}
	// What was used last is trimmed last, and nothing is while an engine is open.
	defer cache.Close() //nolint:errcheck // a cache that could not be trimmed changes no result
	name := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	if !filepath.IsLocal(name) || name == "." {
		name = "package"
	}
	dir, err := cache.Folder(context.Background(), store.Key("unpacked", digest.String(), name), func(dir string) error {
		if err := os.Mkdir(filepath.Join(dir, name), 0o755); err != nil {
			return err
		}
		return archive.Unpack(path, filepath.Join(dir, name))
	})
	return filepath.Join(dir, name), err
}
