package program

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// withheldFile is a file that a source names, and that its build does not get.
type withheldFile struct{ name, reason string }

// codeSign is in nearly any file of C, C++ or Rust, and in no ordinary answer, key or list of settings.
var codeSign = text.LazyRegexp(`(?m)^\s*#\s*(?:include|define|pragma|ifn?def)\b|` +
	`^\s*(?:template|struct|class|namespace|typedef|using|const|constexpr|static|inline|extern|void|bool|char|int|long|` +
	`unsigned|double|auto|pub|fn|impl)\b.*(?:[;{}]\s*(?://.*)?$|\)\s*\{)`)

// reasonToWithhold says why the file at path, which leads to target, may not be taken, or returns "".
// Code may come from anywhere that is not private, since it is the author's library. Anything else
// could be an answer or a secret, and so must lie with the source in a folder of its own.
func (n *namedFileReader) reasonToWithhold(path, target string) string {
	home, _ := os.UserHomeDir()    // An empty path holds nothing.
	cache, _ := store.DefaultDir() // The same goes for this one.
	home = realPath(home)
	isClosed := func(dir string) bool { return within(target, dir) && !within(n.root, dir) }
	switch {
	case !n.mayRead(target) || isCaseData(target):
		return "it is one of the problem's files, or named like a case"
	case isClosed(home) || isClosed(realPath(cache)):
		return "it is in your home folder or gavel's cache, and the source is not"
	case n.Language.isHeader(path) && n.Language.isHeader(target):
		return ""
	}
	return n.reasonToWithholdByContent(path, target, home)
}

// reasonToWithholdByContent is reasonToWithhold for a file that is neither private nor a header.
func (n *namedFileReader) reasonToWithholdByContent(path, target, home string) string {
	const mostRead = 1 << 20
	head, err := store.File(target).Head(mostRead)
	// The source may name the file only in a branch that is not built, so neither of these is an error.
	if err != nil || store.VersionOf(target).Size > int64(maxBundleSize) {
		return "it cannot be read, or is larger than " + maxBundleSize.String()
	}
	file := File{Name: target, Data: text.Clean(head)}
	language := n.languages.ForFile(target)
	isSource := n.IsSource(file) || len(n.Language.headers) > 0 && language.isCFamily()
	looksLikeCode := language == nil && codeSign().Match(file.Data)
	relative, _ := filepath.Rel(n.folder, target) // Both are absolute.
	isHidden := func(name string) bool { return strings.HasPrefix(name, ".") && name != ".." }
	isSharedFolder := n.folder == home || n.folder == "/" || slices.Contains(n.private, n.folder)
	isRenamedByLink := filepath.Base(path) != filepath.Base(target)
	switch {
	case (isSource || looksLikeCode) && n.isWholeProgram(file):
		return "it is a program of its own; to build the two together, give their folder"
	case isSource:
		return ""
	case slices.ContainsFunc(strings.Split(relative, "/"), isHidden):
		return "it is a hidden file, or in a hidden folder"
	case looksLikeCode:
		return ""
	case isSharedFolder || isRenamedByLink || !within(target, n.folder):
		return "it is not code; put it and the source in a folder of their own"
	}
	return ""
}

// isWholeProgram reports whether a file is someone's program, and not a library.
func (n *namedFileReader) isWholeProgram(file File) bool {
	source := newSourceFile(file, n.Language)
	syntax := syntaxOf(n.Language)
	if syntax.onlyOneMain {
		return source.outline().mainConflicts
	}
	if source.hasMain() {
		return true
	}
	// In a language without a main function, a program is a script that runs code and exports nothing.
	return syntax.main == nil && source.runsCode() && !bytes.Contains(file.Data, []byte("export"))
}

// withheldHints explains each file that was withheld and that a compiler's log names.
func withheldHints(withheld []withheldFile, log string) []string {
	named := lists.Filter(lists.Unique(withheld), func(f withheldFile) bool { return strings.Contains(log, stem(f.name)) })
	return lists.Map(named, func(f withheldFile) string { return "the build cannot see " + f.name + ": " + f.reason })
}
