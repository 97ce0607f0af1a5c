package program

import (
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// This file has the lists of the flags that a build leaves out. Those of a debug build are data, in languages.yaml.

// droppedFromCheckedBuilds are the flags that would keep the sanitizers from linking or from naming a line, or fail on their warnings.
const droppedFromCheckedBuilds = "-static -static-pie -static-libstdc++ -s -Werror"

// withoutWarningsAsErrors returns flags under which a warning is only a warning.
func (l *Language) withoutWarningsAsErrors(flags []string) []string {
	if l.prepare == rustEditions {
		if len(optionValues(flags, "--cap-lints")) > 0 {
			return flags
		}
		return slices.Concat(flags, []string{"--cap-lints", "warn"})
	}
	return lists.Filter(flags, func(flag string) bool { return !strings.HasPrefix(flag, "-Werror") && flag != "-pedantic-errors" })
}

// isAboutWarnings reports whether a flag of C or C++ says what is warned of, or that a warning is an error.
func isAboutWarnings(flag string) bool {
	isPassedOn := strings.HasPrefix(flag, "-Wl,") || strings.HasPrefix(flag, "-Wp,") || strings.HasPrefix(flag, "-Wa,")
	return strings.HasPrefix(flag, "-W") && !isPassedOn || strings.HasPrefix(strings.TrimLeft(flag, "-"), "pedantic")
}

// withoutRestrictions leaves out the flags of C or C++ that only say which programs are taken or warned of.
func withoutRestrictions(flags []string) []string {
	return lists.Filter(flags, func(flag string) bool {
		isStandard := strings.HasPrefix(flag, "-std=") || strings.HasPrefix(flag, "--std=") || flag == "-ansi"
		return !isStandard && !isAboutWarnings(flag)
	})
}

// droppedPatterns are the shell's patterns for the words of a Makefile that do not reach the compiler.
func (b *Bundle) droppedPatterns() []string {
	patterns := []string{"''"} // An empty word would end the record of the call.
	if slices.ContainsFunc(slices.Concat(b.Rules.Flags, b.Rules.FlagsForC), isAboutWarnings) {
		// The problem's flags alone decide. The Makefile's -w and -Wno-... would win over them, though they come later,
		// and its other options may rely on those. Its -Werror would also fail it for warnings that it did not ask for.
		patterns = append(patterns, "-w", "--no-warnings", "-W", "-W?[!,]*", "-pedantic*", "--pedantic*")
	}
	if b.isAltered() {
		patterns = append(patterns, "-Werror*", "-pedantic-errors")
	}
	if b.isInstrumented() {
		patterns = append(patterns, "-s", "-Wl,-s", "-Wl,--strip-*", "-static", "-fsanitize=*", "-fno-sanitize*")
	}
	if b.Language.isForDebugging {
		for _, word := range b.Language.debug.without {
			patterns = append(patterns, text.JoinWords([]string{word}))
		}
	}
	return patterns
}
