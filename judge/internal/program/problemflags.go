package program

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// TakesFlags reports whether the language's commands have a place for flags.
func (l *Language) TakesFlags() bool { return l.hasPlaceholder("flags") }

// TakesFlagsUnderMake reports whether flags can be added to what a Makefile passes to the language's compiler.
func (l *Language) TakesFlagsUnderMake() bool { return l.isCFamily() }

// setFlags gives the placeholders the flags of the bundle's build with a version of the compiler.
// Under make, {flags} are only those that gavel adds to the problem's.
func (b *Bundle) setFlags(v values, version string) {
	language := b.Language
	if !b.Rules.ReplacesFlags && b.Rules.Make == nil {
		v["flags"] = slices.Concat(lenientFlags(language, version), v["flags"])
		return
	}
	var flags []string
	if b.Rules.Make == nil {
		flags = b.problemFlags(b.Rules.Flags)
	}
	if language.isCFamily() && language.hasPlaceholder("sources") {
		// The linker takes from a library only what the files before it need.
		var linking []string
		flags, linking = splitLinkerFlags(flags)
		v["sources"] = slices.Concat(v["sources"], linking)
	}
	if language.isForDebugging {
		flags = slices.Concat(flags, language.debug.flags)
	}
	v["flags"] = slices.Concat(flags, b.Flags)
}

// problemFlags returns those of the problem's flags that suit the build.
func (b *Bundle) problemFlags(flags []string) []string {
	if b.isAltered() {
		flags = b.Language.withoutWarningsAsErrors(flags)
	}
	if b.Language.isForDebugging {
		flags = lists.Filter(flags, func(flag string) bool { return !slices.Contains(b.Language.debug.without, flag) })
	}
	return flags
}

// isInstrumented reports whether the build adds checks to the program, as a debug build or a sanitizer does.
func (b *Bundle) isInstrumented() bool {
	addsSanitizer := func(flag string) bool { return strings.HasPrefix(flag, "-fsanitize=") }
	return b.wantsDebug || b.Language.isForDebugging || slices.ContainsFunc(b.Flags, addsSanitizer)
}

// withoutInstrumentation returns the bundle of the ordinary build.
func (b *Bundle) withoutInstrumentation() *Bundle {
	ordinary := *b
	ordinary.wantsDebug = false
	ordinary.Flags = nil
	return &ordinary
}

// isAltered reports whether gavel has added code of its own: checks, or the changes of mutants, which alone ask for a brief log.
// The source is not to blame for such code, so neither a warning nor a forbidden name may fail the build.
func (b *Bundle) isAltered() bool { return b.isInstrumented() || b.wantsBriefLog }

// splitLinkerFlags separates the libraries, and the options whose order among them counts, from the other flags of C or C++.
func splitLinkerFlags(flags []string) (compiling, linking []string) {
	for i := 0; i < len(flags); i++ {
		flag := flags[i]
		isLibraryFile := !strings.HasPrefix(flag, "-") && slices.Contains([]string{".a", ".so"}, filepath.Ext(flag))
		switch {
		case (flag == "-l" || flag == "-Xlinker") && i+1 < len(flags):
			linking = append(linking, flag, flags[i+1])
			i++
		case strings.HasPrefix(flag, "-l") || strings.HasPrefix(flag, "-Wl,") || isLibraryFile:
			linking = append(linking, flag)
		default:
			compiling = append(compiling, flag)
		}
	}
	return compiling, linking
}
