package program

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// dependenciesFile is where a build's folder keeps its dependencies.
const dependenciesFile = ".dependencies"

// dependency is a file beyond the bundle that a compiler read, or a folder in which it looked for one.
type dependency struct {
	Path   string
	Target string // the path with its links followed
	// Content digests a file's bytes or a folder's names. It is empty for what is missing or hidden.
	// It is a string because that is decoded several times faster than a store.Digest, and a run decodes hundreds.
	Content string
	// Version, unless it is zero, spares reading the file for as long as it stays the same.
	Version store.FileVersion
}

// buildView tells what the sandbox hides from a build. Its paths are real ones.
type buildView struct{ show, hide []string }

// view returns what the sandbox shows and hides of the host for this build. Without isolation it hides nothing.
func (w buildWork) view(hide []string) buildView {
	if !w.isContained {
		return buildView{}
	}
	return buildView{show: lists.Map(w.shown(), realPath), hide: lists.Map(hide, realPath)}
}

// hides follows the sandbox's rule: of two nested paths the inner decides, and in a tie the hidden one.
func (v buildView) hides(target string) bool {
	innermost := func(dirs []string) (length int) {
		for _, dir := range dirs {
			rest, hasPrefix := strings.CutPrefix(target, dir)
			if hasPrefix && (rest == "" || rest[0] == '/') {
				length = max(length, len(dir))
			}
		}
		return length
	}
	hidden := innermost(v.hide)
	return hidden > 0 && hidden >= innermost(v.show)
}

// read returns the state that a path is in now.
func (v buildView) read(path string) dependency {
	d := dependency{Path: path, Target: realPath(path)}
	info, err := os.Stat(d.Target)
	if err != nil || v.hides(d.Target) {
		return d
	}
	if info.IsDir() {
		entries, _ := os.ReadDir(d.Target) // The compiler finds nothing in such a folder either.
		d.Content = store.Key(lists.Map(entries, fs.DirEntry.Name)...).String()
	} else if info.Mode().IsRegular() {
		version := store.VersionOf(d.Target)
		content, err := store.File(d.Target).Digest()
		if err != nil {
			return d
		}
		d.Content = content.String()
		if version.IsSettled() {
			d.Version = version
		}
	}
	return d
}

// refresh is read for a path whose earlier state is known.
func (v buildView) refresh(d dependency) dependency {
	isUnchanged := d.Version != (store.FileVersion{}) && d.Version == store.VersionOf(d.Path)
	if isUnchanged && !v.hides(d.Target) {
		return d
	}
	return v.read(d.Path)
}

// areCurrent reports whether the dependencies still hold what they did. A C++ source has
// hundreds, and every run waits for this, so the two halves are checked at once.
func (v buildView) areCurrent(dependencies []dependency) bool {
	isCurrent := func(d dependency) bool { return v.refresh(d).Content == d.Content }
	middle := len(dependencies) / 2
	firstHalf := make(chan bool, 1)
	go func() { firstHalf <- lists.All(dependencies[:middle], isCurrent) }()
	secondHalf := lists.All(dependencies[middle:], isCurrent)
	return <-firstHalf && secondHalf
}

// digestOf identifies what the dependencies hold, whenever they were last written.
func digestOf(dependencies []dependency) store.Digest {
	parts := make([]string, 0, 2*len(dependencies))
	for _, d := range dependencies {
		parts = append(parts, d.Path, d.Content)
	}
	return store.Key(parts...)
}

// rebuildWork describes a build whose earlier result is out of date.
type rebuildWork struct{ earlier, dependencies store.Digest }

// currentFolder returns a cached build whose dependencies have not changed, and calls fill if there is none.
//
// The dependencies cannot be in the key, because they are known only after the build, which saves them in its
// folder. If they have changed since, their present state gives the key of the next folder to try. So no entry
// ever changes, and undoing an edit finds the earlier build.
func (b *Builder) currentFolder(
	ctx context.Context, key store.Digest, view buildView, fill func(dir string) error,
) (string, []dependency, error) {
	for {
		isNew := false
		dir, err := b.cache.Folder(ctx, key, func(dir string) error {
			isNew = true
			return fill(dir)
		})
		if err != nil {
			return "", nil, err
		}
		saved, err := loadDependencies(dir)
		if err != nil || isNew {
			return dir, saved, err
		}
		if view.areCurrent(saved) {
			return dir, saved, nil
		}
		key = keyOf(rebuildWork{earlier: key, dependencies: digestOf(lists.Map(saved, view.refresh))})
	}
}

func loadDependencies(dir string) ([]dependency, error) {
	data, err := os.ReadFile(filepath.Join(dir, dependenciesFile))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	var dependencies []dependency
	if err := gob.NewDecoder(bytes.NewReader(data)).Decode(&dependencies); err != nil {
		return nil, fmt.Errorf("reading the cache in %s: %w", dir, err)
	}
	return dependencies, nil
}

// saveDependencies puts in the job's folder the state of all that its compiler has read.
func (j *buildJob) saveDependencies() error {
	paths, err := j.takeReportedFiles()
	if err != nil {
		return err
	}
	if j.bundle.Language.isCFamily() {
		includeFolders := append(j.libraries.of(headerPath), localIncludeFolder)
		paths = slices.Concat(paths, searchedFolders(includeFolders, paths), probedHeaders(includeFolders, j.bundle.Files))
	}
	view := j.view(j.hide)
	dependencies := j.inherited
	for _, path := range paths {
		if slices.ContainsFunc(dependencies, func(d dependency) bool { return d.Path == path }) {
			continue
		}
		d := view.read(path)
		if within(d.Target, j.builder.cache.Dir()) {
			continue // The bundle and the precompiled header are accounted for.
		}
		changed := store.VersionOf(path).ChangedAt()
		if changed.After(j.started) && changed.Before(time.Now()) {
			// It is not known what the compiler saw, so the build must match no state.
			d = dependency{Path: path, Target: d.Target, Content: "changed during the build of " + j.started.String()}
		}
		dependencies = append(dependencies, d)
	}
	if len(dependencies) == 0 {
		return nil
	}
	var encoded bytes.Buffer
	if err := gob.NewEncoder(&encoded).Encode(dependencies); err != nil {
		return err
	}
	return store.Bytes(encoded.Bytes()).Save(filepath.Join(j.dir, dependenciesFile))
}

// searchedFolders lists the include folders, and the folders below them, in which
// a new file could take the place of one that was read.
func searchedFolders(includeFolders, read []string) []string {
	var subfolders []string
	// A header in /usr/include/sys may have been named from any folder above it: "sys", "include/sys" and so on.
	for _, folder := range lists.Unique(lists.Map(read, filepath.Dir)) {
		names := strings.Split(folder, "/")
		for i := 1; i < len(names); i++ {
			subfolders = append(subfolders, filepath.Join(names[i:]...))
		}
	}
	subfolders = lists.Unique(subfolders)
	searched := slices.Clone(includeFolders)
	for _, folder := range includeFolders {
		for _, subfolder := range subfolders {
			path := filepath.Join(folder, subfolder)
			if _, err := os.Stat(path); err == nil {
				searched = append(searched, path)
			}
		}
	}
	return searched
}

// headerProbe matches a use of __has_include, and captures the header's name.
var headerProbe = text.LazyRegexp(`__has_include\s*\(\s*[<"]([^>"\n]+)`)

// probedHeaders lists the paths at which __has_include may look. A compiler does not report a header that it did not find.
func probedHeaders(includeFolders []string, files []File) []string {
	var paths []string
	for _, file := range files {
		for _, match := range headerProbe().FindAllSubmatch(file.Data, mostReferences) {
			header := string(match[1])
			if !filepath.IsLocal(header) {
				continue
			}
			for _, folder := range includeFolders {
				paths = append(paths, filepath.Join(folder, header))
			}
		}
	}
	return paths
}

// usesLibraries reports whether a build read any of the user's own libraries, or its program may.
func usesLibraries(found libraries, dependencies []dependency) bool {
	isLocal := func(d dependency) bool { return strings.HasPrefix(d.Path, localIncludeFolder+"/") && isRegular(d.Path) }
	return len(found.paths) > 0 || slices.ContainsFunc(dependencies, isLocal)
}
