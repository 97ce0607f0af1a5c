package python

import (
	"cmp"
	_ "embed"
	"fmt"
	"strconv"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/compare"
)

//go:embed scripts/compare.py
var compareScript string

// termsScript is the part of the checker that only the mode numbers and ignore_spacing need.
//
//go:embed scripts/terms.py
var termsScript string

// termsEnd follows termsScript, which takes its words from these variables.
const termsEnd = `

NEGATIONS = set(%+q.split())
CHOICES = set(%+q.split())
LINKS = set(%+q.split())
QUALIFIERS = set(%+q.split())
OPPOSITES = [set(group.split("/")) for group in %+q.split()]
`

// checkerEnd follows compareScript, which takes its options from these variables.
const checkerEnd = `

MODE = %q
IGNORE_CASE = %s
ABSOLUTE = %s
RELATIVE = %s
EXACT_INTEGERS = %s
RAW = %s
IGNORE_NOTATION = %s
IGNORE_SPACING = %s

if __name__ == "__main__":
    main()
`

// Checker returns a program that accepts the same outputs as compare.Compare does with these options.
// It lacks the modes contains and regex, ignore_prompts, ignore_debug and must_not_contain, so the options may not have them.
func Checker(o compare.Options) string {
	float := func(x float64) string { return strconv.FormatFloat(x, 'g', -1, 64) }
	script := compareScript
	if o.Mode == compare.Numbers || o.IgnoreSpacing {
		words := compare.VocabularyOfNumbers()
		join := func(list []string) string { return strings.Join(list, " ") }
		script += termsScript + fmt.Sprintf(termsEnd,
			join(words.Negations), join(words.Choices), join(words.Links), join(words.Qualifiers), join(words.Opposites))
	}
	return script + fmt.Sprintf(checkerEnd, cmp.Or(o.Mode, compare.Tokens), boolean(o.IgnoreCase),
		float(o.Absolute), float(o.Relative), boolean(o.ExactIntegers), boolean(o.Raw), boolean(o.IgnoreNotation), boolean(o.IgnoreSpacing))
}
