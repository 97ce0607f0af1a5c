package program

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// stage gives the files the names that the compiler needs, and works out the
// placeholders that depend on them. It changes the bundle.
func (b *Bundle) stage() (values, error) {
	language := b.Language
	v := values{"flags": slices.Concat(language.flags, b.Flags)}
	for i, file := range b.Files {
		extension := filepath.Ext(file.Name)
		if b.IsSource(file) && !slices.Contains(language.Extensions, extension) {
			b.rename(i, strings.TrimSuffix(file.Name, extension)+strings.ToLower(extension))
		}
	}
	if language.prepare == goLibrary {
		folder, err := b.stageGo()
		if err != nil {
			return nil, err
		}
		v.set("package", folder)
	}
	if language.isJVM() {
		v.set("entry", b.stageJVM())
	} else if language.hasPlaceholder("main") || language.hasPlaceholder("imported") {
		found, err := b.findMainFile()
		if err != nil {
			return nil, err
		}
		v.set("main", found.Start.Name)
		for _, s := range found.Parts {
			v.addFile("imported", s.Name)
		}
	}
	for _, file := range b.linkedSources() {
		v.addFile("sources", file.Name)
	}
	return v, nil
}

// findMainFile finds the source that the program starts from, for the languages that must be told.
// The bundle may hold a problem's driver by now, so it goes by the code and not by hints in the names.
func (b *Bundle) findMainFile() (Found, error) {
	files := lists.Filter(b.Files, b.IsSource)
	names := fileNames(files)
	options := FindOptions{ignoreNameHints: true}
	if b.Entry != "" {
		options.MayStart = func(s *SourceFile) bool { return s.Name == b.Entry }
	}
	found := Find(Languages{b.Language}.sourceFiles(files), options)
	if found.Start == nil && b.Entry != "" {
		return found, diag.Errorf(diag.Pos{}, "%s has no source file %q to start from", b.Name, b.Entry).
			WithHint(diag.Suggest(b.Entry, names))
	}
	if found.Start == nil || found.isTied {
		list := strings.Join(names, ", ")
		return found, diag.Errorf(diag.Pos{}, "%s has several sources, and it is unclear which to start from: %s", b.Name, list).
			WithHint("name one of them main, or choose with --entry FILE")
	}
	return found, nil
}

// linkedSources leaves out a C or C++ source that is part of another by #include, since it would be linked twice.
func (b *Bundle) linkedSources() []File {
	sources := lists.Filter(b.Files, b.IsSource)
	if len(b.Language.headers) == 0 || len(sources) == 1 {
		return sources
	}
	isIncluded := map[string]bool{}
	for _, file := range b.Files {
		for _, ref := range includeReferences(file.Data) {
			for _, name := range ref.namesFrom(file.Name) {
				if name != file.Name {
					isIncluded[name] = true
				}
			}
		}
	}
	return lists.Filter(sources, func(f File) bool { return !isIncluded[f.Name] })
}

// rename moves a file, into a folder of its own if the name is taken.
func (b *Bundle) rename(index int, name string) {
	if name != b.Files[index].Name && hasFile(b.Files, name) {
		name = filepath.Join(fmt.Sprintf("copy-%d", index), name)
	}
	b.Files[index].Name = name
}
