package forbid

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// Owner says whose code a file holds.
type Owner int

// Only the Student's code can break the rule. What the Student or the Teacher defines is the program's own.
const (
	Library Owner = iota
	Teacher
	Student
)

// File is a file that the preprocessor has read.
type File struct {
	Owner Owner
	// Name is the one to report, and Source is the text as it was handed in. Only the Student's files need them.
	Name   string
	Source []byte
}

// Rules say what is forbidden in one source in C or C++.
type Rules struct {
	Names []string
	IsCPP bool
	// Declared has the functions that the forbidden headers declare, each with the name of its header.
	Declared map[string]string
}

// namesByWord returns the names that can mean something in the language, by their last words.
func (r Rules) namesByWord() map[string][]string {
	byWord := map[string][]string{}
	for _, name := range withoutHeaders(r.Names) {
		if r.IsCPP || qualifierOf(name) == "" {
			byWord[lastWord(name)] = append(byWord[lastWord(name)], name)
		}
	}
	return byWord
}

// mention is a place in the program's own files that has a forbidden word, whatever it means there.
type mention struct {
	word  string
	owner Owner
	file  string
	line  int
	// offset is where the word is in the marked code.
	offset           int
	firstOfStatement int
	// before is the token before the word. If that is "::", qualifier is the one before that.
	before, qualifier string
	isCalled          bool
	// isGlobal means that the word is outside all braces.
	isGlobal bool
}

func (m mention) isMember() bool { return m.before == "." || m.before == "->" }

func (m mention) use(what string) Use { return Use{What: what, File: m.file, Line: m.line} }

// Unit is one source in C or C++ with all that it includes, as the preprocessor has printed it.
type Unit struct {
	rules Rules
	names map[string][]string // by their last words
	// marked is the code for the compiler, under the names of markers.go.
	marked   string
	mentions []mention
	direct   []directUse
	// includes are the directives in the program's own files, and headers are the names in those of all files.
	includes []include
	headers  map[string]bool
	// includesOwnFile has the directives, as they are written, that lead to one of the program's own files.
	includesOwnFile map[string]bool
	macros          macroTable
	// inCLibrary has the forbidden words that are in a header of the C library.
	inCLibrary map[string]bool
	hasExtern  bool
}

// Marked returns the code from which the compiler makes the assembly for ReadAssembly.
func (u *Unit) Marked() string { return u.marked }

// forbiddenFunction returns the forbidden name that the function with a name in C stands for, or "".
func (u *Unit) forbiddenFunction(function string) string {
	isFunction := func(name string) bool { return qualifierOf(name) == "" || qualifierOf(name) == "std" }
	names := lists.Filter(u.names[function], isFunction)
	if len(names) > 0 {
		return names[0]
	}
	header, isDeclared := u.rules.Declared[function]
	if !isDeclared {
		return ""
	}
	return function + " from " + header
}

// mayBeInC reports whether a mention may be of a forbidden function or variable of the C library.
func (u *Unit) mayBeInC(m mention) bool {
	isDeclarable := !u.rules.IsCPP || u.hasExtern || u.inCLibrary[m.word]
	return isDeclarable && !m.isMember() && u.forbiddenFunction(m.word) != ""
}

// SuspectFunctions lists the words with which the student may name a forbidden function of the C library.
func (u *Unit) SuspectFunctions() []string {
	suspects := lists.Filter(u.mentions, func(m mention) bool { return m.owner == Student && u.mayBeInC(m) })
	return lists.Unique(lists.Map(suspects, func(m mention) string { return m.word }))
}

// HasMentions reports whether the program's own files in the unit have any forbidden word.
func (u *Unit) HasMentions() bool { return len(u.mentions) > 0 }

// Mentions reports whether the program's own files in the unit have any of the words.
func (u *Unit) Mentions(words []string) bool {
	return slices.ContainsFunc(u.mentions, func(m mention) bool { return slices.Contains(words, m.word) })
}
