package python

import (
	"cmp"
	_ "embed"
	"fmt"
	"strconv"

	"github.com/gavel-judge/gavel/judge/internal/compare"
)

//go:embed scripts/compare.py
var compareScript string

// checkerEnd follows compareScript, which takes its options from these variables.
const checkerEnd = `

MODE = %q
IGNORE_CASE = %s
ABSOLUTE = %s
RELATIVE = %s
EXACT_INTEGERS = %s
RAW = %s

if __name__ == "__main__":
    main()
`

// Checker returns a program that accepts the same outputs as compare.Compare does with these options.
func Checker(o compare.Options) string {
	float := func(x float64) string { return strconv.FormatFloat(x, 'g', -1, 64) }
	return compareScript + fmt.Sprintf(checkerEnd, cmp.Or(o.Mode, compare.Tokens), boolean(o.IgnoreCase),
		float(o.Absolute), float(o.Relative), boolean(o.ExactIntegers), boolean(o.Raw))
}
