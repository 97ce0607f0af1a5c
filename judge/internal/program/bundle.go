package program

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// Bundle is the source of one program, read into memory. Beyond it, a build sees only its toolchain and libraries.
type Bundle struct {
	Name     string `key:"-"`
	Language *Language
	Files    []File
	// Entry is the main file or the main class. If it is empty, the build works it out.
	Entry string
	// Flags go to the compiler after the language's own.
	Flags []string
	Rules Rules

	anyStandard bool
	// builtUnder, if set, are the rules under which the source was built before it was changed. They take the place of Rules.
	builtUnder *Rules
	// wantsDebug means that the bundle gets a debug build, if its language has one.
	wantsDebug bool
	// wantsBriefLog means that the compiler gets the briefLogFlags.
	wantsBriefLog bool `key:"-"`
	// entryIsGuessed means that Find chose the Entry, and not the user.
	entryIsGuessed bool
	// isFromOneFile means that the user gave the first of the Files, which named the others.
	isFromOneFile bool `key:"-"`
	// ownNames has the files that Driver.Fit has renamed.
	ownNames OwnNames
	// leftOut are the sources of the folder that are no part of the program.
	leftOut  []File
	warnings []diag.Finding `key:"-"`
	withheld []withheldFile `key:"-"`
	// origin is the real path of the source file or folder, if the bundle was read from one.
	origin string `key:"-"`
}

// File is one file of a Bundle.
type File struct {
	// Name is a relative path with no "..".
	Name string
	Data []byte
	// Included means that the file is one that the problem adds to a submission, such as a driver.
	Included bool `json:",omitempty"`
	// Origin is the path that the file was read from, if any.
	Origin string `json:"-" key:"-"`
}

// IsSource reports whether a file is one that the compiler is given.
func (b *Bundle) IsSource(f File) bool { return b.Language.isSource(f.Name) }

// IsData reports whether a file is neither a source nor a header.
func (b *Bundle) IsData(f File) bool { return !b.IsSource(f) && !b.Language.isHeader(f.Name) }

// SoleSource names the only source, or is "" if there are more. One that another includes does not count.
func (b *Bundle) SoleSource() string {
	sources := b.linkedSources()
	if len(sources) != 1 {
		return ""
	}
	return sources[0].Name
}

// isProject reports whether the sources come with a file for the language's build tool.
func (b *Bundle) isProject() bool { return hasFile(b.Files, b.Language.projectFile) }

// Digest identifies the source, whatever the program is called and wherever it was read.
func (b *Bundle) Digest() store.Digest {
	// This type has no CacheKey method, so its key is made from its fields.
	type bundleFields Bundle
	return keyOf((*bundleFields)(b))
}

// CacheKey makes a bundle count by its Digest in the key of work that uses it.
func (b *Bundle) CacheKey() (store.Digest, error) { return b.Digest(), nil }

// Sanitize adds the flags of the language's sanitizers, and reports whether it has any.
func (b *Bundle) Sanitize() bool {
	b.Flags = slices.Concat(b.Flags, b.Language.sanitize)
	return b.Language.HasSanitizers()
}

// keyOf is store.KeyOf for work that names no content on disk. Then only a
// mistake in the work's type can make it fail.
func keyOf[Work any](work Work) store.Digest {
	key, err := store.KeyOf(work)
	if err != nil {
		panic(err)
	}
	return key
}

func hasFile(files []File, name string) bool {
	return slices.ContainsFunc(files, func(f File) bool { return f.Name == name })
}

func fileNames(files []File) []string {
	return lists.Map(files, func(f File) string { return f.Name })
}

// trimCommonFolder names the files from the deepest folder that holds them all.
func trimCommonFolder(files []File) {
	folder, _ := path.Split(files[0].Name)
	for slices.ContainsFunc(files, func(f File) bool { return !strings.HasPrefix(f.Name, folder) }) {
		folder, _ = path.Split(strings.TrimSuffix(folder, "/"))
	}
	for i, file := range files {
		files[i].Name = strings.TrimPrefix(file.Name, folder)
	}
}

// stem is a file's name without its folder and its extension.
func stem(name string) string { return strings.TrimSuffix(filepath.Base(name), filepath.Ext(name)) }
