package spec

import (
	"cmp"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/compare"
	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// These bound the key "must_not_contain", whose texts are looked for in every output.
const (
	maxBarred     = 100
	maxBarredSize = 200
)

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

// readChecker reads a checker program, a comparer with options, or the name of a comparer.
func readChecker(n yamlnode.Node, dir string) problem.Checker {
	switch {
	case n.IsList():
		n.Reject(`write several keys as in "{ignore_prompts: true, ignore_case: true}"`, "a checker is a name or a mapping, and not a list")
		return problem.Checker{}
	case namesProgram(n):
		helper := readHelper[checkerProgramKeys](n, dir)
		if !n.IsMapping() { // A bare path names no protocol.
			helper.ProtocolAssumed = true
		}
		return problem.Checker{Program: &helper}
	case n.IsMapping():
		return problem.Checker{Options: readComparer(n)}
	}
	if options, ok := compare.WithSwitch(n.Text()); ok {
		return problem.Checker{Options: options}
	}
	return problem.Checker{Options: compare.Options{Mode: readMode(n, comparerNames())}}
}

// namesProgram reports whether a checker is a program and not a comparer. A path is known by its
// dot or slash, but 0.001 is more likely a misplaced tolerance.
func namesProgram(n yamlnode.Node) bool {
	if n.IsMapping() {
		return slices.ContainsFunc(n.Pairs(), func(p yamlnode.Pair) bool { return p.Name == "program" || p.Name == "protocol" })
	}
	return strings.ContainsAny(n.Text(), "./") && !isTolerance(n.Text())
}

func isTolerance(s string) bool {
	_, err := ParseTolerance(s)
	return err == nil
}

func readComparer(n yamlnode.Node) compare.Options {
	keys := yamlnode.Decode[comparerKeys](n)
	both := readTolerance(keys.Tolerance)
	var options compare.Options
	options.Absolute = cmp.Or(readTolerance(keys.Absolute), both)
	options.Relative = cmp.Or(readTolerance(keys.Relative), both)
	if keys.Mode.Present() {
		options.Mode = readMode(keys.Mode, compare.Modes())
	}
	options.ExactIntegers = keys.ExactIntegers.Bool()
	options.IgnoreCase = keys.IgnoreCase.Bool()
	options.IgnoreNotation = keys.IgnoreNotation.Bool()
	options.IgnoreSpacing = keys.IgnoreSpacing.Bool()
	options.IgnorePrompts = keys.IgnorePrompts.Bool()
	options.IgnoreDebug = keys.IgnoreDebug.Bool()
	options.MustNotContain = readBarred(keys.MustNotContain)

	// After any other fault, a value that could not be read would show as a conflict that is not there.
	conflict := options.Validate()
	if conflict != nil && n.Err() == nil {
		n.Reject("", "%v", conflict)
	}
	return options
}

// readBarred reads the texts that an output may not have.
func readBarred(n yamlnode.Node) compare.Phrases {
	items := n.OneOrList()
	if n.IsList() && len(items) == 0 {
		n.Reject("remove the key", "must_not_contain lists no text")
	}
	if len(items) > maxBarred {
		n.Reject("", "must_not_contain lists %d texts, and the most is %d", len(items), maxBarred)
	}
	var texts []string
	for _, item := range items {
		phrase := strings.TrimSpace(item.Word())
		switch {
		case phrase == "" && item.Err() == nil:
			item.Reject("", "a text in must_not_contain must be more than white space")
		case strings.Contains(phrase, "\n"):
			item.Reject("list each line by itself", "a text in must_not_contain must be one line")
		case len(phrase) > maxBarredSize:
			item.Reject("", "a text in must_not_contain may have at most %d bytes", maxBarredSize)
		}
		texts = append(texts, phrase)
	}
	return compare.PhrasesOf(texts)
}

func readTolerance(n yamlnode.Node) float64 {
	return yamlnode.As(n, "a number such as 1e-6", ParseTolerance)
}

func readMode(n yamlnode.Node, choices []string) compare.Mode {
	name := n.Word()
	if slices.Contains(choices, name) {
		return compare.Mode(name)
	}
	hint := diag.Suggest(name, choices)
	if isTolerance(name) || name == "float" || strings.HasPrefix(name, "tolerance") {
		hint = `to compare numbers, write "{tolerance: 1e-6}"`
	}
	n.Reject(hint, "unknown checker %q", name)
	return ""
}
