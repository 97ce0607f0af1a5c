package check_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gavel-judge/gavel/judge/internal/format/formattest"
	"github.com/gavel-judge/gavel/judge/internal/format/generate"
)

// firstAbsentRemoval plays some lines "add X", "remove X" and "least X" on a plain list. It returns the
// index of the first that names a missing number, or not the least one, or -1.
func firstAbsentRemoval(words []string, numbers []int) int {
	var held []int
	for i, x := range numbers {
		at := slices.Index(held, x)
		switch {
		case words[i] == "add":
			held = append(held, x)
		case at < 0 || words[i] == "least" && x != slices.Min(held):
			return i
		default:
			held = slices.Delete(held, at, at+1)
		}
	}
	return -1
}

func TestACorruptedElementIsRefusedWhereItMatters(t *testing.T) {
	f := formattest.Parse(t, `
lines:
  - state: {M: multiset}
  - repeat:
      count: 12
      choice:
        - {line: [add, x in 1..5], then: add x to M}
        - {line: [remove, x in M], then: remove x from M}
        - {line: [least, x in M], assert: x == min(M), then: remove x from M}`)
	rapid.Check(t, func(rt *rapid.T) {
		tokens := strings.Fields(string(formattest.Generate(t, f, generate.Options{Seed: rapid.Uint64().Draw(rt, "seed")})))
		tokens[1+2*rapid.IntRange(0, 11).Draw(rt, "line")] = strconv.Itoa(rapid.IntRange(1, 5).Draw(rt, "number"))
		var input string
		var words []string
		var numbers []int
		for line := range slices.Chunk(tokens, 2) {
			input += line[0] + " " + line[1] + "\n"
			words = append(words, line[0])
			numbers = append(numbers, int(line[1][0]-'0'))
		}
		want := "no error"
		if i := firstAbsentRemoval(words, numbers); i >= 0 {
			want = fmt.Sprintf("%d:%d: x ", i+1, len(words[i])+2)
		}
		if got := formattest.FirstFault(formattest.Check(f, input)); !strings.HasPrefix(got, want) {
			rt.Fatalf("%s got %s\nwant %s", input, got, want)
		}
	})
}

func TestFaultsOfRunningState(t *testing.T) {
	for _, tc := range []struct{ format, input, want string }{
		{formattest.Lines("line: n in 1..10^18", "state: {S: set(1..n)}"), "1000000000\n", "is added to hold at most 2097152 numbers"},
		{formattest.Lines("state: {S: set}", "line: n in 1..9", "then: remove min(S) from S"), "1\n", `1:1: "remove min(S) from S" cannot be carried out: S is empty`},
		{formattest.Lines("repeat: {count: 2, choice: [line: a, {line: b, at_least: 1}]}"), "a\na\n", `2:1: the number of lines of the kind "b" is 0, but must be at least 1`},
		{"tests: {count: 2}\n" + formattest.Lines("state: {S: set}", "line: x in 1..9\n  then: add x to S", "line: y in S"), "2\n1\n1\n2\n1\n", "5:1: y in S does not hold"},
		{formattest.Lines("line: n in 1..9", "repeat: {count: n, line: x in 1..9, assert: x > prev(x)}", "assert: sum(x) <= 10"), "2\n8\n9\n", "3:1: sum(x) <= 10 does not hold: sum(x) = 17"},
		{formattest.Lines("line: n in 1..9", "repeat: {count: n, choice: [{line: a, at_least: 1}]}", "assert: n > 1"), "1\na\n", "n > 1 does not hold"},
		{formattest.Lines("state: {S: set}", "repeat: {count: 2, line: [l r in 0..10^7], then: add l..r to S}"), "1 9\n10 2097160\n", "hold at most 2097152 numbers"},
		{formattest.Lines("state: {S: set(1..3)}", "repeat: {count: 2, line: x in 1..9, assert: x in S and x > prev(x)}"), "2\n1\n", "does not hold: x = 1, prev(x) = 2 /"},
		{formattest.Lines("array: {name: a, length: 3, values: 0..1}", `array: {length: "count(j in 1..3, a[j] == 1)", values: 1..9}`), "1 0 1\n5\n", "= 2 values of array, and has 1"},
		{formattest.Lines("state: {S: set}", "repeat: {count: 2, line: t in 1|2, assert: prev(t) == 1, then: add t to S}", "line: x in S"), "1\n1\n2\n", "3:1: x in S does not hold"},
		{formattest.Lines("state: {S: set}", "state: {k: len(S)}", "repeat: {count: 2, line: x in 1..9, assert: x > prev(len(S)), then: add x to S}"), "1\n1\n", "2:1: x > prev(len(S)) does not hold"},
		{formattest.Lines("line: [n in 1..9, k in 1..factorial(n)]"), "3 7\n", "1:3: k is 7, but must be at most factorial(n) = 6"},
		{formattest.Lines("line: [x in -1..9, 'y in if(x < 0, -1, 0)..if(x < 0, -1, 9)']"), "-1 0\n", "1:4: y is 0, but must be at most"},
	} {
		got := formattest.FirstFault(formattest.Check(formattest.Parse(t, tc.format), tc.input))
		if !strings.Contains(got, tc.want) {
			t.Errorf("%s\n got %s\nwant %s", tc.format, got, tc.want)
		}
	}
}
