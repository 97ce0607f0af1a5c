package spec

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/text"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// buildKeys is the value of "build:".
type buildKeys struct {
	Flags node `json:"flags,omitempty" value:"argsByName" jsonschema:"The flags for submissions, by the id of their language, in place of the language's own."`
	Make  node `json:"make,omitempty" value:"make"`
}

// makeKeys is the value of "make:".
type makeKeys struct {
	Target  node `json:"target,omitempty" value:"word" jsonschema:"What to make. The default is the Makefile's first target."`
	Program node `json:"program" value:"word" jsonschema:"The file that make leaves, which is run."`
}

// readBuild reads "build:" into the rules.
func readBuild(n yamlnode.Node, rules *problem.SubmissionRules) {
	if n.IsScalar() || n.IsList() {
		n.Reject("write build: {flags: {c: -Wall}}, or build: {make: {program: NAME}}", `"build" must be a mapping`)
	}
	keys := yamlnode.Decode[buildKeys](n)
	if keys.Flags.IsScalar() || keys.Flags.IsList() {
		keys.Flags.Reject("name their language, as in flags: {c: -Wall}", `"flags" must be a mapping`)
	}
	if keys.Flags.Present() {
		rules.Flags = map[string]problem.Flags{}
	}
	for _, pair := range keys.Flags.Pairs() {
		rules.Flags[pair.Name] = problem.Flags{Words: readFlags(pair.Value), Pos: pair.Value.Pos()}
	}
	rules.Mentions = append(rules.Mentions, mentions(keys.Flags)...)
	const makeHint = "write make: {program: NAME}, with the file that the Makefile makes"
	switch {
	case keys.Make.IsScalar():
		keys.Make.Reject(makeHint, `"make" must be a mapping`)
	case keys.Make.IsMapping() && lists.All(keys.Make.Pairs(), func(pair yamlnode.Pair) bool { return pair.Name == "target" }):
		keys.Make.Reject(makeHint, `the key "program" is missing`)
	case keys.Make.Present():
		given := yamlnode.Decode[makeKeys](keys.Make)
		rules.Make = &program.Make{Target: readTarget(given.Target), Program: readMadeProgram(given.Program)}
	}
}

// readTarget reads one target, which make cannot take for an option or a variable.
func readTarget(n yamlnode.Node) string {
	target := n.Word()
	if strings.HasPrefix(target, "-") || strings.ContainsAny(target, "= \t\n\x00") {
		n.Reject(`name one target, such as "all"; flags go under "flags"`, "%q is not the name of a target", target)
	}
	return target
}

// readMadeProgram reads the path of the program that make leaves, such as "./lab3" or "bin/lab3".
func readMadeProgram(n yamlnode.Node) string {
	name := path.Clean(n.Word())
	isPlain := filepath.IsLocal(name) && !strings.HasPrefix(name, ".") && !strings.ContainsAny(name, "\n\x00")
	if n.Present() && (!isPlain || program.IsMakefile(name)) {
		n.Reject("give the file that make leaves, as in lab3 or bin/lab3", "%q cannot be a program in the Makefile's folder", n.Word())
	}
	return name
}

// maxFlagsSize is the most bytes that the flags of one language may have.
const maxFlagsSize = 16 << 10

// readFlags reads the flags of one language: a list, or a line that is split and unquoted as a shell would do it.
func readFlags(n yamlnode.Node) []string {
	flags := readArgs(n)
	if !n.IsList() {
		var err error
		flags, err = text.SplitWords(n.Text())
		if err != nil {
			n.Reject(`close it, or write a list, as in [-Wall, "-DNAME=a b"]`, "the flags have a quote that is left open")
		}
	}
	joined := strings.Join(flags, " ")
	compilers := []string{"gcc", "g++", "cc", "c++", "clang", "clang++", "javac", "kotlinc", "rustc", "go", "python", "python3", "node"}
	switch {
	case len(joined) > maxFlagsSize:
		n.Reject("", "the flags may have at most %d bytes", maxFlagsSize)
	case strings.Contains(joined, "\x00") || slices.Contains(flags, ""):
		n.Reject("", "a flag cannot be empty or hold a NUL character")
	case len(flags) > 0 && slices.Contains(compilers, flags[0]):
		n.Reject("give only the flags: gavel names the compiler, the sources and the output", "%q is a program, and not a flag", flags[0])
	}
	return flags
}
