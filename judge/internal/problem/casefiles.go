package problem

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gavel-judge/gavel/judge/internal/store"
)

// File is one of a case's files.
type File struct {
	// Name is relative to the working folder, and never leads out of it.
	Name    string
	Content store.Blob
}

// OutputFile is a file that a program must leave in its working folder.
type OutputFile struct {
	// Name is as that of a File.
	Name string
	// Answer is what the file must hold. It is nil if the reference is to give it.
	Answer *store.Blob
}

// MaxCaseFiles is the most files that a case gives a program, and the most that it expects back.
const MaxCaseFiles = 1000

// CleanFileName returns the name of a File or an OutputFile in its shortest form. The error says why a name cannot be one.
func CleanFileName(name string) (string, error) {
	const longestElement, longestName = 255, 512
	elements := strings.Split(name, "/")
	last := elements[len(elements)-1]
	switch {
	case name == "":
		return "", errors.New("a file needs a name")
	case len(name) > longestName || slices.ContainsFunc(elements, func(element string) bool { return len(element) > longestElement }):
		return "", fmt.Errorf("the name of a file has at most %d bytes, and %d between two slashes", longestName, longestElement)
	case path.IsAbs(name) || slices.Contains(elements, ".."):
		return "", fmt.Errorf("%q leads outside the working folder", name)
	case strings.Contains(name, `\`):
		return "", fmt.Errorf(`%q has a backslash; separate folders with "/"`, name)
	case !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl):
		return "", fmt.Errorf("%q has a character that cannot be shown", name)
	case last == "" || last == ".":
		return "", fmt.Errorf("%q names a folder, not a file", name)
	}
	return path.Clean(name), nil
}
