package harden

import (
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/format/formattest"
)

func TestCoverageOfBounds(t *testing.T) {
	c := newCoverage(formattest.Parse(t, formattest.Lines("line: [a b in 1..5]")))
	bounds := c.bounds.Missing()
	c.add(t.Context(), SolvedInput{Input: []byte("1 5\n")})
	c.add(t.Context(), SolvedInput{Input: []byte("5 6\n")}) // This one is invalid, so it does not reach the maximum of a.
	var reached []string
	for _, bound := range bounds {
		if c.reaches(bound) {
			reached = append(reached, pinOf(bound).String())
		}
	}
	if got, want := strings.Join(reached, " "), "a=min b=max"; got != want {
		t.Errorf("the inputs reach %q, want %q", got, want)
	}
}

func TestHasAsLarge(t *testing.T) {
	oneTest := formattest.Lines("line: [n in 1..5]")
	manyTests := "tests: {count: 1..9}\n" + oneTest
	sized := func(values int, answer string) SolvedInput {
		return SolvedInput{Input: []byte(strings.Repeat("1 ", values)), Answer: []byte(answer)}
	}
	for _, c := range []struct {
		name, format string
		input        SolvedInput
		want         bool
	}{
		{"a little larger", oneTest, sized(100, "YES"), true},
		{"much larger", oneTest, sized(102, "YES"), false},
		{"another kind of answer", oneTest, sized(10, "NO"), false},
		{"the kind of many answers does not count", manyTests, sized(10, "NO"), true},
	} {
		coverage := newCoverage(formattest.Parse(t, c.format))
		coverage.add(t.Context(), sized(90, "YES"))
		if got := coverage.hasAsLarge(c.input); got != c.want {
			t.Errorf("%s: got %t", c.name, got)
		}
	}
}

func TestVariety(t *testing.T) {
	for _, c := range []struct {
		input string
		want  int
	}{
		{"", 0},
		{"3\n7 7 7\n", 2},
		{"3\n1 2 3\n", 3},
		{strings.Repeat("1 ", 8<<10) + "2 3", 1},
	} {
		if got := variety([]byte(c.input)); got != c.want {
			t.Errorf("variety(%.20q) = %d, want %d", c.input, got, c.want)
		}
	}
}

func TestHasSimilarVariety(t *testing.T) {
	for have, want := range map[int]bool{50: false, 51: true, 199: true, 200: false} {
		if got := hasSimilarVariety([]int{1, have}, 100); got != want {
			t.Errorf("is %d similar to 100: got %t", have, got)
		}
	}
}
