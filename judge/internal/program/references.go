package program

import (
	"bytes"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// mostReferences bounds the modules and the patterns that are taken from one source, since each multiplies the work.
const mostReferences = 200

// fileReference is a place in a source that names another file, such as an #include.
type fileReference struct {
	// paths are those that it may mean. Each is absolute, or starts from the source's folder.
	paths []string
	// start and end enclose the path with its quotes. They are zero where no other path could be written.
	start, end int
	// isSearched means that the compiler looks in its include folders, and skipsOwnFolder that it looks only there.
	isSearched, skipsOwnFolder bool
	// isPattern means that the paths are patterns for files and folders.
	isPattern bool
	// isOptional means that the program loads the file as it runs, and may never get there.
	isOptional bool
}

// referencesIn finds the references in a file of a language. A nil language stands for a header.
// Regular expressions are exact enough, since a file that is brought along in vain does no harm.
func referencesIn(l *Language, file File) []fileReference {
	switch {
	case l == nil || len(l.headers) > 0:
		return includeReferences(file.Data)
	case l.hasExtension(".rs"):
		return rustReferences(file)
	case l.hasExtension(".js"):
		return javaScriptReferences(file.Data)
	case l.prepare == goLibrary:
		return embedReferences(file.Data)
	}
	return nil
}

// namesFrom lists the files of a bundle that the reference may mean in the file called referrer.
func (r fileReference) namesFrom(referrer string) []string {
	if r.skipsOwnFolder {
		return nil
	}
	relative := lists.Filter(r.paths, func(p string) bool { return !path.IsAbs(p) })
	return lists.Map(relative, func(p string) string { return path.Join(path.Dir(referrer), p) })
}

// namedSet is the files of a bundle that one source names.
type namedSet struct {
	names map[string]bool
	// patterns start from folder, which is empty or ends in a slash.
	patterns []string
	folder   string
}

func namedBy(l *Language, file File) namedSet {
	set := namedSet{names: map[string]bool{}}
	set.folder, _ = path.Split(file.Name)
	for _, ref := range referencesIn(l, file) {
		if ref.isPattern {
			set.patterns = append(set.patterns, ref.paths...)
			continue
		}
		for _, name := range ref.namesFrom(file.Name) {
			set.names[name] = true
		}
	}
	return set
}

func (s namedSet) has(name string) bool {
	below, isBelow := strings.CutPrefix(name, s.folder)
	matches := func(pattern string) bool { return isEmbedded(pattern, below) }
	return s.names[name] || isBelow && slices.ContainsFunc(s.patterns, matches)
}

// quotedReference is the reference whose path, with its quotes, is data[start:end].
func quotedReference(data []byte, start, end int) fileReference {
	return fileReference{paths: []string{string(data[start+1 : end-1])}, start: start, end: end}
}

var (
	includeLine   = text.LazyRegexp(`(?m)^[ \t]*#[ \t]*(?:include|embed)[ \t]*("[^"\n]+"|<[^>\n]+>)`)
	includedMacro = text.LazyRegexp(`(?m)^[ \t]*#[ \t]*include[ \t]+(\w+)`)
	stringMacro   = text.LazyRegexp(`(?m)^[ \t]*#[ \t]*define[ \t]+(\w+)[ \t]+("[^"\n]+")`)
)

func includeReferences(data []byte) []fileReference {
	refs := lists.Map(includeLine().FindAllSubmatchIndex(data, -1), func(match []int) fileReference {
		return quotedReference(data, match[2], match[3])
	})
	refs = append(refs, macroReferences(data)...)
	slices.SortFunc(refs, func(a, b fileReference) int { return a.start - b.start })
	for i := range refs {
		ref := &refs[i]
		ref.isSearched = !path.IsAbs(ref.paths[0])
		ref.skipsOwnFolder = ref.isSearched && data[ref.start] == '<'
	}
	return refs
}

// macroReferences finds the paths in the definitions of those macros that an #include uses.
func macroReferences(data []byte) []fileReference {
	isIncluded := map[string]bool{}
	for _, match := range includedMacro().FindAllSubmatch(data, mostReferences) {
		isIncluded[string(match[1])] = true
	}
	if len(isIncluded) == 0 {
		return nil
	}
	var refs []fileReference
	for _, match := range stringMacro().FindAllSubmatchIndex(data, -1) {
		name := data[match[2]:match[3]]
		if isIncluded[string(name)] {
			refs = append(refs, quotedReference(data, match[4], match[5]))
		}
	}
	return refs
}

var (
	rustPath   = text.LazyRegexp(`(?:#\[\s*path\s*=|\binclude(?:_str|_bytes)?!\s*[(\[{])\s*r?("[^"\n]+")`)
	rustModule = text.LazyRegexp(`\bmod\s+(?:r#)?(\w+)\s*([;{])`)
)

func rustReferences(file File) []fileReference {
	refs := lists.Map(rustPath().FindAllSubmatchIndex(file.Data, -1), func(match []int) fileReference {
		return quotedReference(file.Data, match[2], match[3])
	})
	// A module's file lies beside the source, or in a folder that is named after the source or a module within it.
	folders := []string{".", stem(file.Name)}
	for _, match := range rustModule().FindAllSubmatch(file.Data, mostReferences) {
		name := string(match[1])
		if string(match[2]) == "{" {
			folders = append(folders, name, path.Join(stem(file.Name), name))
			continue
		}
		for _, folder := range folders {
			refs = append(refs, fileReference{paths: []string{path.Join(folder, name+".rs"), path.Join(folder, name, "mod.rs")}})
		}
	}
	return refs
}

// javaScriptLoad also matches comments and strings, so that nothing within them counts.
var javaScriptLoad = text.LazyRegexp(`(?:\b(?:require|import)\s*\(|\bfrom|\bimport)\s*("\.{0,2}/[^"\n]*"|'\.{0,2}/[^'\n]*')|` +
	`//.*|(?s:/\*.*?\*/)|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`)

// certainLoad matches what comes before the path, on its line, in an import statement or in a require that nothing guards.
var certainLoad = text.LazyRegexp(`(?:\bfrom|\bimport|^(?:(?:const|let|var)\s[^=]*=\s*)?require\()\s*$`)

func javaScriptReferences(data []byte) []fileReference {
	var refs []fileReference
	for _, match := range javaScriptLoad().FindAllSubmatchIndex(data, -1) {
		if match[2] < 0 {
			continue // It is a comment or a string.
		}
		ref := quotedReference(data, match[2], match[3])
		const longestLine = 200
		before := data[max(0, ref.start-longestLine):ref.start]
		lineStart := bytes.LastIndexByte(before, '\n') + 1
		ref.isOptional = !certainLoad().Match(before[lineStart:])
		written := ref.paths[0]
		ref.paths = append(ref.paths, written+".js", written+".json", strings.TrimSuffix(written, "/")+"/index.js")
		refs = append(refs, ref)
	}
	return refs
}

var (
	embedLine    = text.LazyRegexp(`(?m)^[ \t]*//go:embed[ \t](.*)`)
	embedPattern = text.LazyRegexp(`"[^"]*"|` + "`[^`]*`" + `|\S+`)
)

func embedReferences(data []byte) []fileReference {
	if !bytes.Contains(data, []byte("//go:embed")) {
		return nil
	}
	ref := fileReference{isPattern: true}
	for _, match := range embedLine().FindAllSubmatch(data, -1) {
		for _, written := range embedPattern().FindAllString(string(match[1]), -1) {
			pattern := strings.Trim(written, "\"`")
			if fs.ValidPath(pattern) && len(ref.paths) < mostReferences {
				ref.paths = append(ref.paths, pattern)
			}
		}
	}
	return []fileReference{ref}
}

// isEmbedded reports whether a pattern of //go:embed matches a file, or a folder that it is in.
// Below such a folder, names that start with a dot or an underscore count only after "all:".
func isEmbedded(pattern, name string) bool {
	pattern, takesAll := strings.CutPrefix(pattern, "all:")
	for ; name != "."; name = path.Dir(name) {
		matches, _ := path.Match(pattern, name) // A malformed pattern matches nothing.
		if matches {
			return true
		}
		base := path.Base(name)
		isSkipped := strings.HasPrefix(base, ".") || strings.HasPrefix(base, "_")
		if isSkipped && !takesAll {
			return false
		}
	}
	return false
}
