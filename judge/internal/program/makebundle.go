package program

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// makefileNames are the names that make looks for, in its order.
func makefileNames() []string { return []string{"GNUmakefile", "makefile", "Makefile"} }

// IsMakefile reports whether a file is meant as a Makefile, even if an editor has added ".txt" to its name.
func IsMakefile(name string) bool {
	base := strings.TrimSuffix(strings.ToLower(path.Base(name)), ".txt")
	return base == "makefile" || base == "gnumakefile"
}

// isMakeText reports whether a file is a Makefile, or one that a Makefile includes.
func isMakeText(name string) bool { return IsMakefile(name) || path.Ext(name) == ".mk" }

// folderMark is the name of an empty file that stands for its folder in a bundle, which can hold only files.
const folderMark = ".folder"

// Folder is all that was handed in for a problem that is built by make. The names are relative paths.
type Folder struct {
	Files []File
	// Subfolders may be empty, as one is that a Makefile puts its objects in.
	Subfolders []string
}

// MakeOptions is what the caller of ForMake knows of the program that it wants.
type MakeOptions struct {
	Make Make
	// Makefile, if set, is the name of the Makefile to use.
	Makefile string
	// Language, if set, takes the place of the one that the files suggest.
	Language *Language
	Encoding text.Encoding
}

// FoundForMake is a program that is built by make.
type FoundForMake struct {
	// Bundle is nil if no file is a source. Its Entry is its Makefile, or is empty if it has none.
	Bundle *Bundle
	// Root is the path within the Folder from which the Bundle names its files. It is empty or ends in a slash.
	Root string
	// Alternatives are the Makefiles that were as likely as the one that was chosen.
	Alternatives []string
}

// ForMake finds the Makefile in a folder, and takes with it all that it may need, except what an earlier build has left.
func (all Languages) ForMake(folder Folder, options MakeOptions) FoundForMake {
	files := lists.Filter(folder.Files, func(f File) bool { return !isBuildOutput(f) })
	makefiles := rankMakefiles(files, options)
	var makefile File
	var found FoundForMake
	for i, other := range makefiles {
		if i == 0 {
			makefile = other.File
		} else if other.rank == makefiles[0].rank {
			found.Alternatives = append(found.Alternatives, other.Name)
		}
	}
	found.Root = all.rootForMake(files, makefile)
	bundle := &Bundle{Entry: strings.TrimPrefix(makefile.Name, found.Root)}
	for _, file := range slices.Concat(files, folderMarks(folder.Subfolders, files)) {
		var isWithin bool
		file.Name, isWithin = strings.CutPrefix(file.Name, found.Root)
		if isWithin {
			bundle.Files = append(bundle.Files, file)
		}
	}
	slices.SortFunc(bundle.Files, func(a, b File) int { return cmp.Compare(a.Name, b.Name) })
	bundle.Language = cmp.Or(options.Language, all.languageForMake(bundle.Files, makefile.Data))
	if bundle.Language == nil {
		return found
	}
	for i, file := range bundle.Files {
		if bundle.IsData(file) && (isMakeText(file.Name) || all.IsCode(file.Name) || bytes.HasPrefix(file.Data, []byte("#!"))) {
			bundle.Files[i].Data, _ = takesBytes.decode(file, options.Encoding)
		} else {
			bundle.Files[i] = bundle.decoded(file, options.Encoding)
		}
	}
	found.Bundle = bundle
	return found
}

// isBuildOutput reports whether a file is what a compiler makes. With it, make could skip a step, and run code that has no source.
func isBuildOutput(f File) bool {
	extensions := []string{".o", ".obj", ".a", ".so", ".d", ".gch", ".pch", ".class", ".jar", ".pyc", ".exe"}
	if slices.Contains(extensions, strings.ToLower(path.Ext(f.Name))) {
		return true
	}
	startsWith := func(magic string) bool { return bytes.HasPrefix(f.Data, []byte(magic)) }
	const elf, machO, classOrMachO, archive, windows = "\x7fELF", "\xcf\xfa\xed\xfe", "\xca\xfe\xba\xbe", "!<arch>\n", "MZ\x90\x00"
	return slices.ContainsFunc([]string{elf, machO, classOrMachO, archive, windows}, startsWith)
}

// rankedMakefile is a Makefile that a build could start from. The lowest rank is the likeliest.
type rankedMakefile struct {
	File
	rank int
}

// rankMakefiles lists the Makefiles that are not below another, the likeliest first, and one for each folder.
func rankMakefiles(files []File, options MakeOptions) []rankedMakefile {
	const inSpareFolder, lacksProgramName = 1 << 20, 1 << 10
	makefiles := lists.Filter(files, func(f File) bool {
		return IsMakefile(f.Name) && (options.Makefile == "" || f.Name == options.Makefile)
	})
	slices.SortFunc(makefiles, func(a, b File) int {
		byDepth := strings.Count(a.Name, "/") - strings.Count(b.Name, "/")
		return cmp.Or(byDepth, makefileOrder(a)-makefileOrder(b), text.NaturalCompare(b.Name, a.Name))
	})
	var ranked []rankedMakefile
	for _, makefile := range makefiles {
		holdsIt := func(other rankedMakefile) bool { return strings.HasPrefix(makefile.Name, folderOf(other.Name)) }
		if slices.ContainsFunc(ranked, holdsIt) {
			continue
		}
		rank := strings.Count(makefile.Name, "/")
		if isSpareName(makefile.Name) {
			rank += inSpareFolder
		}
		if !bytes.Contains(makefile.Data, []byte(path.Base(options.Make.Program))) {
			rank += lacksProgramName
		}
		ranked = append(ranked, rankedMakefile{File: makefile, rank: rank})
	}
	slices.SortStableFunc(ranked, func(a, b rankedMakefile) int { return a.rank - b.rank })
	return ranked
}

// makefileOrder is lowest for the one of a folder's Makefiles that make would read.
func makefileOrder(f File) int {
	order := slices.Index(makefileNames(), path.Base(f.Name))
	if order < 0 {
		return len(makefileNames())
	}
	return order
}

// folderOf is the part of a name up to and including its last slash.
func folderOf(name string) string {
	folder, _ := path.Split(name)
	return folder
}

// rootForMake returns the folder that a bundle's names start from. That is the Makefile's, unless it looks above
// itself or there is none. Then it is the deepest folder that holds all the code.
func (all Languages) rootForMake(files []File, makefile File) string {
	if makefile.Name != "" && !bytes.Contains(makefile.Data, []byte("../")) {
		return folderOf(makefile.Name)
	}
	code := lists.Filter(files, func(f File) bool { return all.IsCode(f.Name) || f.Name == makefile.Name })
	if len(code) == 0 {
		return ""
	}
	first := code[0].Name
	trimCommonFolder(code)
	root := strings.TrimSuffix(first, code[0].Name)
	if makefile.Name == "" && path.Base(root) == "src" {
		return strings.TrimSuffix(root, "src/") // The problem's own Makefile would look for the sources there.
	}
	return root
}

// folderMarks returns a mark for each of the folders that holds none of the files.
func folderMarks(folders []string, files []File) []File {
	var marks []File
	for _, folder := range folders {
		if !slices.ContainsFunc(files, func(f File) bool { return strings.HasPrefix(f.Name, folder+"/") }) {
			marks = append(marks, File{Name: folder + "/" + folderMark})
		}
	}
	return marks
}

var (
	signOfC   = text.LazyRegexp(`\b(?:g?cc|clang|CC|CFLAGS)\b|\.[co]\b`)
	signOfCPP = text.LazyRegexp(`\+\+|\bCXX|\.(?:cpp|cc|cxx)\b`)
)

// languageForMake is the language of a program that make builds, or nil. Scripts that test a program in C may
// outnumber its sources, so the Makefile has the first word. A program in both C and C++ counts as C++.
func (all Languages) languageForMake(files []File, makefile []byte) *Language {
	inC := lists.Filter(files, func(f File) bool { return all.ForFile(f.Name).isCFamily() })
	inCPP := lists.Filter(inC, func(f File) bool { return all.ForFile(f.Name).isCPP() })
	isCompiled := len(makefile) == 0 || signOfC().Match(makefile) || signOfCPP().Match(makefile)
	isInUse := func(f File) bool { return !isSpareName(f.Name) }
	switch {
	case len(inC) == 0 || !isCompiled:
		return all.ForFiles(files)
	case slices.ContainsFunc(inCPP, isInUse):
		return all.ForFiles(inCPP)
	}
	return all.ForFiles(inC)
}

// HasMakefile reports whether the bundle starts from a Makefile of its own.
func (b *Bundle) HasMakefile() bool { return IsMakefile(b.Entry) && hasFile(b.Files, b.Entry) }

// makeFolder is the folder in which make is run. It is empty or ends in a slash.
func (b *Bundle) makeFolder() string {
	if !b.HasMakefile() {
		return ""
	}
	return folderOf(b.Entry)
}

// isTopMakefile reports whether a file is a Makefile in the folder in which make is run.
func (b *Bundle) isTopMakefile(f File) bool {
	return IsMakefile(f.Name) && folderOf(f.Name) == b.makeFolder()
}

// includesMakefile reports whether the problem has given the bundle a Makefile.
func (b *Bundle) includesMakefile() bool {
	return slices.ContainsFunc(b.Files, func(f File) bool { return f.Included && b.isTopMakefile(f) })
}

// WithForMake is With for a bundle that make builds. The included files go beside the Makefile, and win any clash of names.
// If they bring the Makefile, a sole source is renamed to sourceName, unless that is "". No other file is changed or
// left out, since the Makefile may name any of them.
func (b *Bundle) WithForMake(included []File, sourceName string) *Bundle {
	joined := *b
	joined.warnings = slices.Clip(b.warnings)
	var added []File
	for _, file := range included {
		file.Name = b.makeFolder() + file.Name
		file.Included = true
		if isMakeText(file.Name) {
			file.Data = text.Clean(file.Data)
		}
		added = append(added, joined.decoded(file, ""))
	}
	own := slices.Clone(b.Files)
	soleName := b.SoleSource()
	sole := slices.IndexFunc(own, func(f File) bool { return f.Name == soleName })
	if sourceName != "" && sole >= 0 && slices.ContainsFunc(added, b.isTopMakefile) {
		own[sole].Name = folderOf(own[sole].Name) + sourceName
	}
	isInTheWay := func(f File) bool {
		return slices.ContainsFunc(added, func(other File) bool {
			return strings.HasPrefix(f.Name+"/", other.Name+"/") || strings.HasPrefix(other.Name, f.Name+"/")
		})
	}
	joined.Files = append(slices.DeleteFunc(own, isInTheWay), added...)
	return &joined
}
