package spec

import (
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/compare"
	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

const ignoreCase = "ignore_case"

func checkerKeys() yamlnode.Keys {
	return yamlnode.Keys{
		Known: []string{"mode", "tolerance", "absolute_tolerance", "relative_tolerance", "exact_integers", ignoreCase},
		Mistaken: map[string]string{
			"absolute": `did you mean "absolute_tolerance"?`,
			"relative": `did you mean "relative_tolerance"?`,
			"epsilon":  `did you mean "tolerance"?`,
			"eps":      `did you mean "tolerance"?`,
			"path":     `did you mean "program"?`,
			"type":     `did you mean "mode"?`,
		},
	}
}

// ParseChecker reads the value of --checker, which is written as in a spec.
// Options.Raw is left for the caller to copy from the problem.
func ParseChecker(flag string) (problem.Checker, error) {
	root, err := yamlnode.Parse("--checker", []byte(flag))
	if err != nil {
		return problem.Checker{}, err
	}
	dir, err := os.Getwd()
	if err != nil {
		return problem.Checker{}, err
	}
	checker := readChecker(root, dir)
	return checker, root.Err()
}

// ParseTolerance reads a decimal number above zero.
func ParseTolerance(s string) (float64, error) {
	v, err := strconv.ParseFloat(s, 64)
	if err != nil || v <= 0 || strings.Trim(s, "0123456789+-.eE") != "" {
		return 0, diag.Errorf(diag.Pos{}, "a tolerance must be a number above zero, such as 1e-6, not %q", s)
	}
	return v, nil
}

// namesProgram tells a checker program, or the path of one, from a comparer.
func namesProgram(n yamlnode.Node) bool {
	if n.IsMapping() {
		return slices.ContainsFunc(n.Pairs(), func(p yamlnode.Pair) bool { return p.Name == "program" || p.Name == "protocol" })
	}
	_, notNumber := ParseTolerance(n.Text())
	return strings.ContainsAny(n.Text(), "./") && notNumber != nil
}

func readChecker(n yamlnode.Node, dir string) problem.Checker {
	var o compare.Options
	switch {
	case namesProgram(n):
		helper := readHelper(n, dir, judgingKeys())
		return problem.Checker{Program: &helper}
	case n.IsMapping():
		o = readOptions(n)
	case n.Text() == ignoreCase:
		o.IgnoreCase = true
	default:
		o.Mode = readMode(n, append(compare.Modes(), ignoreCase))
	}
	return problem.Checker{Options: o}
}

func readOptions(n yamlnode.Node) compare.Options {
	var o compare.Options
	fields := n.Mapping(checkerKeys())
	tolerance := func(key string, otherwise float64) float64 {
		if n, ok := fields[key]; ok {
			return yamlnode.As(n, "a number such as 1e-6", ParseTolerance)
		}
		return otherwise
	}
	both := tolerance("tolerance", 0)
	o.Absolute, o.Relative = tolerance("absolute_tolerance", both), tolerance("relative_tolerance", both)
	if n, ok := fields["mode"]; ok {
		o.Mode = readMode(n, compare.Modes())
	}
	if n, ok := fields["exact_integers"]; ok {
		o.ExactIntegers = n.Bool()
	}
	if n, ok := fields[ignoreCase]; ok {
		o.IgnoreCase = n.Bool()
	}
	// A value that could not be read would show here as a conflict that is not there.
	if err := o.Validate(); err != nil && n.Err() == nil {
		n.Reject("", "%v", err)
	}
	return o
}

func readMode(n yamlnode.Node, choices []string) compare.Mode {
	name := n.Word()
	if slices.Contains(choices, name) {
		return compare.Mode(name)
	}
	hint := diag.Suggest(name, choices)
	if _, err := ParseTolerance(name); err == nil || name == "float" || strings.HasPrefix(name, "tolerance") {
		hint = `to compare numbers, write "{tolerance: 1e-6}"`
	}
	n.Reject(hint, "unknown checker %q", name)
	return ""
}
