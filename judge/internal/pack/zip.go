package pack

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/archive"
	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/spec"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// loadZip unpacks an archive in the cache, and loads the package or the folder of cases in it.
func (l *Loader) loadZip(ctx context.Context, path string) (*problem.Problem, error) {
	top, err := l.unpack(ctx, path)
	if err != nil {
		return nil, err
	}
	dir := problemFolder(top)
	read := readerOf(dir)
	isPackage := read != nil
	if !isPackage {
		read = spec.LoadCases
	}
	p, err := read(dir)
	if err != nil {
		return nil, err
	}
	isEmpty := !isPackage && len(p.Cases) == 0
	if isEmpty && len(p.Warnings) > 0 {
		// The advice names the first file that was skipped.
		return nil, diag.Errorf(diag.Pos{File: path}, "the archive holds no cases").WithHint(p.Storage.Advice.AddCases)
	}
	if isEmpty {
		return nil, diag.Errorf(diag.Pos{File: path}, "the archive holds neither a package nor cases").
			WithHint("an ICPC package has problem.yaml or data/secret at its top, and a Polygon package problem.xml")
	}

	// The name of a folder of cases says little, and the top folder has the archive's extension.
	if !isPackage || p.ID == filepath.Base(top) {
		id := idOfZip(path)
		if p.Name == p.ID {
			p.Name = id
		}
		p.ID = id
	}
	addPackageRules(p)
	p.Storage.Label = cmp.Or(p.Storage.Label, "zip")
	p.Storage.Paths = append(p.Storage.Paths, path)
	return p, nil
}

func idOfZip(path string) string {
	id := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	if !filepath.IsLocal(id) || id == "." {
		return "package"
	}
	return id
}

// problemFolder looks through the folders that only wrap an archive's content. It takes the
// outermost that is a package, because a package's data/ may be its only folder.
func problemFolder(top string) string {
	dir := archive.Unwrap(top)
	for outer := dir; outer != filepath.Dir(top); outer = filepath.Dir(outer) {
		if readerOf(outer) != nil {
			dir = outer
		}
	}
	return dir
}

// unpack returns a folder in the cache with an archive's content. Its path is one that messages
// show as the path of the archive.
func (l *Loader) unpack(ctx context.Context, path string) (string, error) {
	if err := l.openCache(path); err != nil {
		return "", err
	}
	type unpacking struct {
		Path    string
		Archive store.Blob
	}
	key, err := store.KeyOf(unpacking{Path: path, Archive: store.File(path).WithContext(ctx)})
	if err != nil {
		return "", err
	}
	entry, err := l.cache.Folder(ctx, key, func(entry string) error {
		top := diag.UnpackedPath(entry, path)
		if err := os.MkdirAll(top, 0o755); err != nil {
			return err
		}
		return archive.Unpack(ctx, path, top)
	})
	return diag.UnpackedPath(entry, path), err
}

func (l *Loader) openCache(archivePath string) error {
	if l.cache != nil {
		return nil
	}
	bound, err := store.ConfiguredBound()
	if err != nil {
		return err
	}
	l.cache, err = store.OpenDefaultCache(bound)
	if store.IsDiskFull(err) {
		return fmt.Errorf("there is no room in the cache to unpack %s: %w", diag.Path(archivePath), err)
	}
	if err != nil {
		return diag.Errorf(diag.Pos{File: archivePath}, "there is no cache to unpack it in: %v", err).
			WithHint("set GAVEL_CACHE to a folder that you can write in, or unpack it yourself")
	}
	return nil
}
