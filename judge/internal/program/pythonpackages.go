package program

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// installedPackagesStamp changes when a Python package is installed or removed, and with any file
// of one that the bundle imports. So a crash for want of a package is not remembered once it is there.
func installedPackagesStamp(bundle *Bundle, toolchain *Toolchain) store.Digest {
	if !bundle.Language.hasExtension(".py") || len(toolchain.tools) == 0 {
		return store.Digest{}
	}
	sources := Languages{bundle.Language}.sourceFiles(bundle.Files)
	var parts []string
	for _, folder := range sitePackages(toolchain.tools[0].file) {
		entries, _ := os.ReadDir(folder) // Python finds nothing in such a folder either.
		for _, name := range lists.Map(entries, fs.DirEntry.Name) {
			if name == "__pycache__" {
				continue
			}
			parts = append(parts, name)
			isImported := slices.ContainsFunc(sources, func(s *SourceFile) bool { return s.outline().mentions[stem(name)] })
			if !isImported {
				continue
			}
			for _, path := range filesBelow(realPath(filepath.Join(folder, name)), nil) {
				parts = append(parts, path, fmt.Sprint(store.VersionOf(path)))
			}
		}
	}
	return store.Key(parts...)
}

// sitePackages lists the folders that an interpreter's packages may be installed in.
func sitePackages(interpreter fileStamp) []string {
	prefixes := []string{filepath.Dir(filepath.Dir(interpreter.path)), filepath.Dir(filepath.Dir(interpreter.target))}
	if slices.Contains(prefixes, "/usr") {
		prefixes = append(prefixes, "/usr/local")
	}
	var folders []string
	for _, prefix := range lists.Unique(prefixes) {
		folders = append(folders, filesIn(prefix, "lib/py*/*-packages")...)
	}
	return folders
}
