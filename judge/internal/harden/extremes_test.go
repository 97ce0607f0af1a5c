package harden

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/format/formattest"
)

// The seeds in these tests end up in saved case sets, so they must not change.

func TestPlanLargest(t *testing.T) {
	for _, c := range []struct {
		name, format string
		want         []string
	}{
		{"nothing has a size", formattest.Lines("line: [n in 1..5]"), nil},
		{
			"each bound of a value gets a recipe",
			formattest.Lines("line: [n in 1..100]", "array: {name: a, length: n, values: 0..9}"),
			[]string{
				"997236 [n=max]", "997237 [n=max]", "997238 [n=max]", "997239 [n=max]",
				"997240 [n=max a=min]", "997241 [n=max a=max]",
			},
		},
		{
			"the number of tests is the only size",
			"tests: {count: 1..9}\n" + formattest.Lines("line: [hello]"),
			[]string{"997236 [tests=max]", "997237 [tests=max]", "997238 [tests=max]", "997239 [tests=max]"},
		},
	} {
		var got []string
		for _, recipe := range planLargest(formattest.Parse(t, c.format), newRandom(1, explorerStream)) {
			got = append(got, fmt.Sprint(recipe.Seed, recipe.Pins))
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestPlanVaried(t *testing.T) {
	list := formattest.Lines("line: [n in 1..1000]", "array: {length: n, values: 1..10^9}")
	twoLists := formattest.Lines("line: [n m in 1..1000]",
		"array: {length: n, values: 1..10^9}", "array: {length: m, values: 1..10^9}")
	for _, c := range []struct {
		name, format string
		varieties    []int
		want         []string
	}{
		{"every scale is missing", list, nil, []string{"8", "50", "200", "800"}},
		{"the cases have the middle scales", list, []int{40, 150}, []string{"8", "800"}},
		{"each of two sizes is kept small", twoLists, []int{10, 200, 1000}, []string{"50", "50 but a small n", "50 but a small m"}},
	} {
		var got []string
		for _, planned := range planVaried(t.Context(), formattest.Parse(t, c.format), newRandom(1, explorerStream), c.varieties) {
			got = append(got, strings.TrimPrefix(planned.why, "many different values, at sizes of about "))
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestCompareHardestFirst(t *testing.T) {
	large := []byte(strings.Repeat("1 ", 2000))
	smallAndVaried := []byte("1 2 3\n")
	smallAndFlat := []byte("1 1 1 1 1 1\n")
	inputs := [][]byte{smallAndFlat, smallAndVaried, large}
	slices.SortStableFunc(inputs, compareHardestFirst)
	if !slices.EqualFunc(inputs, [][]byte{large, smallAndVaried, smallAndFlat}, slices.Equal) {
		t.Errorf("the order is %.12q", inputs)
	}
}
