package program

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/text"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// The most that one program's files may come to.
const (
	maxBundleSize  = 64 * units.MiB
	maxBundleFiles = 2000
)

// Bundle is the source of one program, read into memory. A build sees nothing else.
type Bundle struct {
	Name     string
	Language *Language
	Files    []File
	Entry    string   // a file's name or a class; empty to work it out
	Flags    []string // for the compiler, after the language's own

	anyStandard bool
}

// File is one file of a Bundle.
type File struct {
	Name   string // relative, with no ".."
	Data   []byte
	Origin string `json:"-"` // the path that it was read from, if any
}

// IsSource reports whether a file is one that the compiler is given.
func (b *Bundle) IsSource(f File) bool { return b.Language.isSource(f.Name) }

// IsPart reports whether a file is a source, a header or the project file of the bundle's language.
func (b *Bundle) IsPart(f File) bool {
	return b.IsSource(f) || b.Language.isHeader(f.Name) || b.Language.projectFile == filepath.Base(f.Name)
}

// Digest identifies the source, whatever it is called and wherever it was read.
func (b *Bundle) Digest() store.Digest {
	parts := []string{b.Language.ID, b.Entry, strings.Join(b.Flags, " ")}
	if b.anyStandard {
		parts = append(parts, "any standard")
	}
	for _, f := range b.Files {
		parts = append(parts, f.Name, string(f.Data))
	}
	return store.Key(parts...)
}

// CacheKey makes a bundle count by its Digest in the key of work that uses it.
func (b *Bundle) CacheKey() (store.Digest, error) { return b.Digest(), nil }

// Sanitize adds the address and undefined-behaviour sanitizers, and reports whether the language has them.
func (b *Bundle) Sanitize() bool {
	has := b.Language.ID == "c" || b.Language.ID == "cpp"
	if has {
		b.Flags = append(b.Flags, "-O1", "-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all")
	}
	return has
}

// Read loads a source file or folder. It returns nil for a command or an
// executable. Nothing is taken from a private folder that the source is not in.
func (all Languages) Read(source Source, private []string) (*Bundle, error) {
	if len(source.Command) > 0 {
		return nil, nil
	} else if source.Packed != nil {
		return all.Unpack(source.Packed)
	}
	path, err := filepath.Abs(source.Path)
	if err != nil {
		return nil, err
	}
	info, err := os.Stat(path)
	if err != nil {
		return nil, diag.FileError(path, err).WithHint(missingHint(source.Path))
	}
	bundle := &Bundle{Name: source.Name(), Entry: source.Entry, anyStandard: source.AnyStandard}
	if source.Language != "" {
		if bundle.Language, err = all.Named(source.Language); err != nil {
			return nil, err
		}
	}
	r := reader{Bundle: bundle, private: private}
	if r.home, err = filepath.EvalSymlinks(path); err != nil {
		return nil, diag.FileError(path, err)
	}
	switch {
	case info.IsDir():
		err = r.readFolder(all)
	case !info.Mode().IsRegular():
		err = diag.Errorf(diag.Pos{File: path}, "not a regular file")
	case bundle.Language == nil && all.ForFile(path) == nil:
		return nil, nil
	default:
		if err = r.readFile(all, path); err == nil {
			err = r.addResources(source.Resources)
		}
	}
	if err != nil {
		return nil, err
	}
	bundle.tidy(source.Constants)
	return bundle, nil
}

func missingHint(path string) string {
	if lookPath([]string{path}) != "" {
		return "to run a command, put it after two dashes: -- " + path + " ..."
	}
	entries, _ := os.ReadDir(filepath.Dir(path)) // then there is no hint
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return diag.DidYouMean(filepath.Base(path), names)
}

type reader struct {
	*Bundle
	home    string // the real path of the source file or folder
	private []string
	size    units.Size
}

func (r *reader) add(name, path string) error {
	data, err := store.File(path).Head(int64(maxBundleSize) + 1)
	if err != nil {
		return err
	}
	r.Files = append(r.Files, File{Name: name, Data: data, Origin: path})
	if r.size += units.Size(len(data)); r.size > maxBundleSize || len(r.Files) > maxBundleFiles {
		return diag.Errorf(diag.Pos{File: r.home}, "a program may have at most %s in %s", maxBundleSize, text.Count(maxBundleFiles, "file"))
	}
	return nil
}

// mayRead is false for a path in a private folder that does not hold the source too.
func (r *reader) mayRead(path string) bool {
	return !slices.ContainsFunc(r.private, func(dir string) bool { return within(path, dir) && !within(r.home, dir) })
}

func within(path, dir string) bool {
	rel, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(rel)
}

var quotedInclude = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^\s*#\s*include\s*"([^"\n]+)"`) })

// readFile takes one source, and the headers that it includes by a relative path.
func (r *reader) readFile(all Languages, path string) error {
	if err := r.add(path, path); err != nil {
		return err
	}
	if r.Language == nil {
		r.Language = all.forSource(path, r.Files[0].Data)
	}
	root := filepath.Dir(path)
	for i := 0; i < len(r.Files) && len(r.Language.headers) > 0; i++ {
		for _, match := range quotedInclude().FindAllSubmatch(text.Clean(r.Files[i].Data), -1) {
			header := filepath.Join(filepath.Dir(r.Files[i].Name), string(match[1]))
			target, err := filepath.EvalSymlinks(header)
			if err != nil || !r.Language.isHeader(header) || !r.Language.isHeader(target) || !isRegular(target) || !r.mayRead(target) ||
				slices.ContainsFunc(r.Files, func(f File) bool { return f.Name == header }) {
				continue // the compiler says what it misses
			}
			if err := r.add(header, target); err != nil {
				return err
			}
			for !within(header, root) {
				root = filepath.Dir(root)
			}
		}
	}
	for i := range r.Files {
		r.Files[i].Name = strings.TrimPrefix(strings.TrimPrefix(r.Files[i].Name, root), "/")
	}
	if !r.IsSource(r.Files[0]) {
		r.Files[0].Name += r.Language.Extensions[0]
	}
	return nil
}

// forSource lets a first line such as "#!/usr/bin/env pypy3" choose among the languages of an extension.
func (all Languages) forSource(name string, data []byte) *Language {
	if line, _, _ := bytes.Cut(data, []byte("\n")); bytes.HasPrefix(line, []byte("#!")) {
		for _, l := range all {
			if l.isSource(name) && bytes.Contains(line, []byte(l.ID)) {
				return l
			}
		}
	}
	return all.ForFile(name)
}

func isRegular(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// readFolder takes everything but hidden files, build litter and case data.
func (r *reader) readFolder(all Languages) error {
	holdsProblem := slices.Contains(r.private, r.home)
	err := filepath.WalkDir(r.home, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return diag.FileError(path, err)
		}
		name := entry.Name()
		if path == r.home {
			return nil
		}
		if strings.HasPrefix(name, ".") || !r.mayRead(path) || slices.Contains([]string{"__pycache__", "__MACOSX", "target"}, name) {
			if entry.IsDir() {
				return filepath.SkipDir
			}
			return nil
		}
		target, err := filepath.EvalSymlinks(path)
		isCode := all.IsCode(name) && all.IsCode(target)
		if err != nil || !isRegular(target) || !r.mayRead(target) || isCaseData(target) || !isCode && (holdsProblem || !within(target, r.home)) {
			return nil
		}
		return r.add(strings.TrimPrefix(path, r.home+"/"), target)
	})
	if err != nil {
		return err
	}
	if r.Language == nil {
		r.Language = all.ForFiles(r.Files)
	}
	if r.Language == nil || r.Language.ID != Scripts && !slices.ContainsFunc(r.Files, r.IsSource) {
		return diag.Errorf(diag.Pos{File: r.home}, "the folder holds no source file in a known language").
			WithHint(`"gavel doctor" lists the languages`)
	}
	return nil
}

// IsCode reports whether a file has a part in building a program in any language.
func (all Languages) IsCode(name string) bool {
	return slices.ContainsFunc(all, func(l *Language) bool {
		return l.isSource(name) || l.isHeader(name) || l.projectFile == filepath.Base(name)
	})
}

func isCaseData(name string) bool {
	return slices.Contains([]string{".in", ".ans", ".out"}, strings.ToLower(filepath.Ext(name)))
}

// ForFiles finds the language that most of the files are in, or returns nil. A
// shell script beside other sources only builds or runs them.
func (all Languages) ForFiles(files []File) *Language {
	var best *Language
	counts := map[*Language]int{}
	for _, file := range files {
		if l := all.forSource(file.Name, file.Data); l != nil {
			if l.ID != "shell" {
				counts[l]++
			}
			if best == nil || counts[l] > counts[best] {
				best = l
			}
		}
	}
	return best
}
