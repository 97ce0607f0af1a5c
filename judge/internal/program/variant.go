package program

import (
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/store"
)

// variantWork is what the behaviour of a variant depends on.
type variantWork struct {
	base      store.Digest
	variables []string
}

// WithVariable returns a variant of a built program, which runs with one more environment variable.
// Its Digest and its Artifact differ from those of p, and of a variant with another value.
func (p *Program) WithVariable(name, value string) *Program {
	variable := name + "=" + value
	variant := *p
	variant.variables = append(slices.Clip(p.variables), variable)
	variant.Digest = keyOf(variantWork{base: p.Digest, variables: []string{variable}})
	return &variant
}

// AsBuiltIn returns a copy of the bundle for changed sources, given the program that was built from it. The copy
// has the flags with which that build succeeded. It is not tried under other standards if it does not compile, and
// the compiler is asked for a log that lists every error briefly.
func (b *Bundle) AsBuiltIn(built *Program) *Bundle {
	edited := *b
	edited.Files = slices.Clone(b.Files)
	edited.Flags = built.Bundle.Flags
	edited.builtUnder = new(built.Bundle.Rules)
	edited.anyStandard = false
	edited.wantsBriefLog = true
	return &edited
}

// briefLogFlags make a compiler report all errors and little else, so that they fit in what is kept of its log.
// They do not change the program. A language that the user has added gets none.
func briefLogFlags(l *Language, version string) []string {
	// GCC has no other option that leaves out the notes, of which one error can have hundreds.
	const gcc = "-w -fno-diagnostics-show-caret -ftrack-macro-expansion=0 -fcompare-debug-second"
	var flags string
	switch {
	case l.isCFamily() && strings.Contains(version, "clang"):
		flags = "-w -fno-caret-diagnostics -ferror-limit=0 -fshow-overloads=best"
	case l.isCPP() && gccMajor(version) > 0:
		flags = gcc + " -ftemplate-backtrace-limit=2"
	case l.isCFamily() && gccMajor(version) > 0:
		flags = gcc
	case l.prepare == goLibrary:
		flags = "-e"
	case l.prepare == javaClasses:
		flags = "-nowarn -Xmaxerrs 10000"
	case l.prepare == rustEditions:
		flags = "-A warnings --error-format short"
	}
	return strings.Fields(flags)
}
