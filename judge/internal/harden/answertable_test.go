package harden

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/format/check"
	"github.com/gavel-judge/gavel/judge/internal/format/formattest"
)

// testAt returns a test whose only integer, n, is in 1..5.
func testAt(text string, n int64, kind string) classifiedTest {
	scalar := check.Scalar{Name: "n", Value: n, Min: 1, Max: 5}
	return classifiedTest{Test: check.Test{Text: []byte(text)}, scalars: []check.Scalar{scalar}, kind: kind}
}

// yesNoTable returns an empty table that knows the kinds YES and NO.
func yesNoTable(testsPerFile int) *answerTable {
	table := newAnswerTable(testsPerFile)
	table.registerKind("YES")
	table.registerKind("NO")
	return table
}

func describe(combinations []combination) string {
	var all []string
	for _, c := range combinations {
		all = append(all, c.String())
	}
	return strings.Join(all, "; ")
}

func TestCombinationsOf(t *testing.T) {
	for _, c := range []struct {
		testsPerFile    int
		value, min, max int64
		want            string
	}{
		{10, 3, 1, 64, "NO at n = 3; NO"},
		{10, 1, 1, 64, "NO at n = 1; NO"},
		{10, 3, 1, 65, "NO"},
		{10, 1, 1, 65, "NO at n = min; NO"},
		{10, 65, 1, 65, "NO at n = max; NO"},
		{10, 3, 3, 3, "NO"},
		{10, 3, math.MinInt64, math.MaxInt64, "NO"},
		{1, 3, 1, 5, "NO"},
		{1, 5, 1, 5, "NO at n = max; NO"},
	} {
		test := classifiedTest{kind: "NO", scalars: []check.Scalar{{Name: "n", Value: c.value, Min: c.min, Max: c.max}}}
		got := describe(newAnswerTable(c.testsPerFile).combinationsOf(test))
		if got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestClassify(t *testing.T) {
	f := formattest.Parse(t, "tests: {count: 1..9}\n"+formattest.Lines("line: [n in 1..5]"))
	for _, c := range []struct {
		name, input, answer string
		want                []string
	}{
		{"a line for each test", "2\n4\n5\n", "YES\n-1\n", []string{"YES at n = 4; YES", "-1 at n = 5; -1"}},
		{"a lone test has the whole answer", "1\n4\n", "YES\n0\n", []string{"YES, 0 at n = 4; YES, 0"}},
		{"more lines than tests", "2\n4\n5\n", "YES\n0\nNO\n", nil},
		{"an invalid input", "1\n6\n", "YES\n", nil},
	} {
		table := newAnswerTable(9)
		var got []string
		for _, test := range table.classify(t.Context(), f, SolvedInput{Input: []byte(c.input), Answer: []byte(c.answer)}) {
			got = append(got, describe(table.combinationsOf(test)))
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestKindsAfterTheTwelfthShareAName(t *testing.T) {
	table := newAnswerTable(1)
	for i := range 11 {
		table.registerKind(fmt.Sprint("kind ", i))
	}
	for _, c := range []struct{ kind, want string }{
		{"twelfth", "twelfth"},
		{"thirteenth", "something else"},
		{"twelfth", "twelfth"},
	} {
		if got := table.registerKind(c.kind); got != c.want {
			t.Errorf("%q is filed as %q, want %q", c.kind, got, c.want)
		}
	}
}

func TestTheExampleThatIsKept(t *testing.T) {
	tooLong := strings.Repeat("x", maxExampleBytes+1)
	for testsPerFile, want := range map[int]string{1: "a", 10: "ddd"} {
		table := newAnswerTable(testsPerFile)
		for _, text := range []string{"bb", "a", "ccc", "ddd", "e", tooLong} {
			table.add(testAt(text, 3, "NO"), false)
		}
		got := string(table.entries[combination{kind: "NO"}].example.Text)
		if got != want {
			t.Errorf("with %d tests in a file the example is %q, want %q", testsPerFile, got, want)
		}
	}
}

func TestUncoveredAndRare(t *testing.T) {
	table := yesNoTable(10)
	table.add(testAt("a", 4, "YES"), false)
	table.add(testAt("b", 4, "NO"), true)
	table.add(testAt("c", 4, "NO"), false)
	table.add(testAt("d", 2, "YES"), false)
	table.add(testAt("e", 2, "NO"), false)

	if got, want := describe(table.uncovered()), "YES; YES at n = 2; NO at n = 2; YES at n = 4"; got != want {
		t.Errorf("uncovered: got %q, want %q", got, want)
	}
	// At n = 2 the two kinds tie, so neither is rare.
	rare := slices.DeleteFunc(slices.Clone(table.combinations), func(c combination) bool { return !table.isRare(c) })
	if got, want := describe(rare), "YES at n = 4; YES"; got != want {
		t.Errorf("rare: got %q, want %q", got, want)
	}
}
