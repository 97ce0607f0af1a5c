// Package forbid finds where a program uses the calls and imports that a problem forbids.
//
// The language's own tools decide what a name in a source refers to. This package starts none of them: it writes
// what they are given, and reads what they print. Package program runs them, as the last step of a build.
//
// [ParseName] reads a name from a spec, [Warning] looks for a slip in it, and every check ends in a list of [Use].
//
// For C and C++, a [Unit] is the preprocessor's output for one source (unit.go). It shows the headers, keywords and
// built-ins that the student uses (headers.go, direct.go), and each mention of a forbidden name. The compiler says
// what the mentions mean: its assembly shows those that go to the C library (assembly.go), and in C++ its errors show those
// that stop working when the program's own files use another name (rename.go). Macros of the library take a second run
// of the preprocessor (macros.go), and what the macros of others expand to is allowed (origins.go). A [Command] has the
// options with which the build compiled a source.
//
// For Python and Java, the check is a program in that language: check.py or Check.java (pythonjava.go).
package forbid

import (
	"cmp"
	"slices"
	"strconv"
)

// Use is one place at which a program uses something forbidden.
type Use struct {
	// What is the forbidden name, and perhaps how the program came by it.
	What string
	File string
	Line int
}

// Place is the file and the line, as in "main.c:12".
func (u Use) Place() string { return u.File + ":" + strconv.Itoa(u.Line) }

// Sorted returns the uses in the order of their places, each of them once.
func Sorted(uses []Use) []Use {
	return slices.Compact(slices.SortedFunc(slices.Values(uses), func(a, b Use) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.What, b.What))
	}))
}
