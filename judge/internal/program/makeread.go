package program

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// ReadForMake is Read for a problem that is built by make. A folder is taken whole, and a Makefile stands for its folder.
func (all Languages) ReadForMake(source Source, rule Make, private []string) (*Bundle, error) {
	if source.Packed != nil || len(source.Command) > 0 {
		return all.Read(source, private)
	}
	if IsMakefile(source.Path) && isRegular(source.Path) {
		source.Entry = filepath.Base(source.Path)
		source.Path = filepath.Dir(source.Path)
	}
	root := realPath(source.Path)
	info, err := os.Stat(root)
	if err != nil || !info.IsDir() {
		return all.Read(source, private)
	}
	options := MakeOptions{Make: rule, Encoding: source.Encoding}
	if IsMakefile(source.Entry) {
		options.Makefile = filepath.Clean(source.Entry)
	}
	if source.Language != "" {
		options.Language, err = all.Named(source.Language)
		if err != nil {
			return nil, err
		}
	}
	r := reader{Bundle: &Bundle{}, languages: all, source: source, root: root, private: private}
	folder, err := r.readWholeFolder()
	if err != nil {
		return nil, err
	}
	if options.Makefile != "" && !hasFile(folder.Files, options.Makefile) {
		return nil, diag.Errorf(diag.Pos{File: root}, "there is no %s in it", options.Makefile).
			WithHint(diag.Suggest(options.Makefile, lists.Filter(fileNames(folder.Files), IsMakefile)))
	}
	bundle := all.ForMake(folder, options).Bundle
	if bundle == nil {
		return nil, diag.Errorf(diag.Pos{File: root}, "the folder holds no source file in a known language").
			WithHint(`"gavel doctor" lists the languages`)
	}
	bundle.Name = source.Name()
	bundle.wantsDebug = source.Debug
	bundle.origin = root
	return bundle, nil
}

// readWholeFolder takes what addFolderEntry does, the subfolders, the Makefiles even of a private folder, and the student's own tests.
func (r *reader) readWholeFolder() (Folder, error) {
	var subfolders, testData []string
	err := filepath.WalkDir(r.root, func(path string, entry fs.DirEntry, err error) error {
		name := strings.TrimPrefix(path, r.root+"/")
		if err == nil && entry.Type().IsRegular() && isMakeText(name) && r.mayRead(path) {
			return r.add(name, path)
		}
		if err := r.addFolderEntry(path, entry, err); err != nil {
			return err
		}
		if entry.Type().IsRegular() && isCaseData(name) && !strings.HasPrefix(entry.Name(), ".") {
			testData = append(testData, name)
		}
		if entry.IsDir() && path != r.root && len(subfolders) < maxBundleFiles {
			subfolders = append(subfolders, name)
		}
		return nil
	})
	if err != nil {
		return Folder{}, err
	}
	err = r.addTestData(testData)
	return Folder{Files: r.Files, Subfolders: subfolders}, err
}

// addTestData takes the inputs and outputs that a Makefile may test the program on, as far as there is room.
// It takes none from a folder of the problem's, where they could be its cases.
func (r *reader) addTestData(names []string) error {
	for _, name := range names {
		path := filepath.Join(r.root, name)
		isPrivate := !r.mayRead(path) || slices.Contains(r.private, r.root)
		fits := len(r.Files) < maxBundleFiles && r.size+units.Size(store.File(path).Size()) <= maxBundleSize
		if isPrivate || !fits {
			continue
		}
		if err := r.add(name, path); err != nil {
			return err
		}
	}
	return nil
}

// LiesBesideMakefile reports whether a path is that of a file in a folder with a Makefile.
func LiesBesideMakefile(path string) bool {
	entries, _ := os.ReadDir(filepath.Dir(path)) // Make could not read such a folder either.
	return isRegular(path) && slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return IsMakefile(entry.Name()) })
}
