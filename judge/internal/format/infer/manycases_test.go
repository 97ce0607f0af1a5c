package infer_test

import (
	"fmt"
	"strings"
	"testing"
)

// eachOf returns an input for each of some numbers.
func eachOf(numbers ...int) []string {
	var inputs []string
	for _, number := range numbers {
		inputs = append(inputs, fmt.Sprintln(number))
	}
	return inputs
}

// several returns the inputs that a function makes of the numbers from 1 on.
func several(count int, input func(i int) string) []string {
	inputs := make([]string, count)
	for i := range inputs {
		inputs[i] = input(i+1) + "\n"
	}
	return inputs
}

func TestWhatManyCasesShow(t *testing.T) {
	tests := []struct {
		name   string
		inputs []string
		want   string
	}{
		{"chosen bounds stay", eachOf(2, 7, 19, 40, 61, 77, 90, 300), "[n in 2..300]"},
		{"a bound that is far from a round one stays", eachOf(1, 2, 3, 5, 8, 13, 21, 27, 30, 33, 34, 10), "[n in 1..34]"},
		{"nines stay", eachOf(0, 7, 19, 40, 61, 77, 90, 99), "[n in 0..99]"},
		{"random ends move to round ones", eachOf(37, 172, 290, 415, 561, 777, 890, 987), "[n in 1..1000]"},
		{"five digits stay five digits", eachOf(10007, 23456, 31000, 47011, 55555, 68123, 80001, 99999), "[n in 10^4..99999]"},
		{"years stay", eachOf(1990, 1994, 1999, 2000, 2001, 2010, 2016, 2024), "[n in 1990..2024]"},
		{"even numbers", eachOf(2, 4, 10, 18, 36, 54, 98, 100), "[n in 2..100 even]"},
		{"a hole around zero", several(20, func(i int) string { return fmt.Sprint((9 + (i+1)/2) * (i%2*2 - 1)) }), "-10|10.."},
		{"a few values", several(24, func(i int) string { return fmt.Sprint([]int{25, 50, 100}[i%3]) }), "[n in 25|50|100]"},
		{"a few words", several(9, func(i int) string { return []string{"north", "south"}[i%2] }), "[word in north|south]"},
		{"a few digits", several(12, func(i int) string { return strings.NewReplacer("0", "4", "1", "7").Replace(fmt.Sprintf("%b", i*5)) }), `chars: "47"`},
		{
			"a bound that depends on a word",
			several(24, func(i int) string { return []string{fmt.Sprint(1+i/2%7, " days"), fmt.Sprint(i+36, " hours")}[i%2] }),
			`word != "days" or a <= 7`,
		},
		{
			"a bound on a sum",
			several(30, func(i int) string { return fmt.Sprint(10+i, 1+i*7%(5+i), max(1, 9+i-i*7%(5+i)-i%3)) }),
			"b + c <= a",
		},
		{
			"numbers that differ",
			several(30, func(i int) string { return fmt.Sprint(2+i%5, 2+i%5+i%2*2-1) }),
			"a != b",
		},
		{"a number right beside another", several(12, func(i int) string { return fmt.Sprint(i*i, i*i+i%2) }), "b in a..a+1"},
		{
			"a string that is at least so long",
			several(12, func(i int) string { return fmt.Sprintf("%d\n%s", i, strings.Repeat("xy", 20)[:i+i%3*i%5]) }),
			"length: n..",
		},
		{
			"a free corner",
			several(16, func(i int) string {
				return strings.NewReplacer("0", ".", "1", "#").Replace(fmt.Sprintf("0%04b\n%05b\n%05b\n%05b", i-1, i*7%32, i, i*3%32))
			}),
			`g[1][1] == "."`,
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			if got := mustInfer(t, test.inputs...).Text; !strings.Contains(got, test.want) {
				t.Errorf("%q is not in\n%s", test.want, got)
			}
		})
	}
}
