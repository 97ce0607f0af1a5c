package syntax_test

import (
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/format/formattest"
)

func TestFaultsOfRunningState(t *testing.T) {
	const state = "state: {size: 0, S: set, E: set}"
	inRepeat := func(rules string) string { return "repeat:\n    count: 3\n    line: [x y in 1..9]\n    " + rules }
	for _, tc := range []struct{ entry, want string }{
		{"state: {T: stack}", `unknown variable "stack" / state is a number, "set" or "multiset"`},
		{"state: {size: 1}", `the name "size" is already in use`},
		{"state: {T: set(1..)}", "expected a number or a name"},
		{inRepeat("then: x = 1"), `f.yaml:7:11: "x" is not a counter / declare one`},
		{inRepeat("then: sise += 1"), `unknown variable "sise" / did you mean "size"?`},
		{inRepeat("then: size++"), "this is not an update / an update is"},
		{inRepeat("then: size += 0.5"), "size has fewer decimal places than this"},
		{inRepeat("then: add x into S"), `expected "to", but found "into S"`},
		{inRepeat("then: add x to size"), "found a number where a set is needed"},
		{inRepeat("then: [add x to S, 'remove (x, y) from S']"), "S holds (whole number) elsewhere, and (whole number, whole number) here"},
		{inRepeat("then: ['add edge(x, y) to E', 'add (x, y) to E']"), "E holds edges elsewhere"},
		{inRepeat("assert: x in 1..5"), `"in" takes a set / a range is tested as in 1 <= x <= 9`},
		{inRepeat("assert: S > 0"), `S is a set, where a number is needed / use len(S)`},
		{inRepeat("assert: x > prev(z)"), `unknown variable "z"`},
		{inRepeat("assert: x > prev(n)"), "prev(n) is the same every time"},
		{inRepeat("assert: x > prev(x, y)"), "the first value of prev is worked out before the repetitions"},
		{inRepeat("assert: x > prev(prev(x))"), "the argument of prev cannot use prev"},
		{inRepeat("then: size += prev(x)"), "prev has no value the first time / give it one"},
		{"assert: n > prev(n)", "prev has a value only inside a repeat or an array"},
		{"repeat: {count: 3, line: 'l in prev(l)..9'}", "prev has no value the first time"},
		{"repeat: {count: 3, line: 'l in prev(l, 0)..9.0'}", "prev(l) has decimal places"},
		{"array: {name: a, length: 3, values: 'a[i-1]..9'}", "/ the element before this one is prev(a, FIRST)"},
		{"array: {name: a, length: 3, values: 1..9, sum: 9, assert: a != i}", `"sum" does not go with rules on each element`},
		{inRepeat("when: x > 1"), `unknown key "when" / did you mean "assert"?`},
		{inRepeat("then: S += x"), `"S" is a set, not a counter / write "add x to S"`},
		{inRepeat("then: add x in S"), `an element is added "to" a set`},
		{inRepeat("then: size += 1; add x to S"), `each entry of "then" is one change`},
		{inRepeat("assert: x > x[i-1]"), "here x is one number, not a list / the one before it is prev(x)"},
		{inRepeat("assert: x > prev_x"), "/ the previous value of x is prev(x)"},
		{inRepeat("assert: all(x in 1..n, x > 0)"), `the name "x" is already in use`},
		{inRepeat("assert: all(x > 0)"), "all takes an index with its range, and a condition"},
		{"repeat: {count: 3, choice: [{line: [a, x in 1..9], assert: x > prev(x)}]}", "prev(x) needs a value that every repetition has / keep it in a counter"},
		{"state: {left: sise}", `unknown variable "sise" / did you mean "size"?`},
		{"repeat: {until: '0', max: size, line: x in 1..9, then: size += 1}", "the bounds of this repeat use size, so its lines cannot change that"},
		{"repeat: {count: 2, sum: {x: size}, line: x in 1..9, then: size += 1}", "the bounds of this repeat use size"},
		{"array: {name: a, length: n, permutation: true, values: 'prev(a, 0)+1..n'}", "the values of a permutation are the same for all"},
		{"line: [x in S, {array: {name: a, length: 1, values: 1..9, then: remove a from S}}]", "an array cannot change the state after a value from a set"},
		{"matrix: {name: m, rows: 2, cols: size, values: 1..9}\n  assert: m[1][1] == 1", "the width of m is running state"},
		{"state: {T: []}", "state is a number or a set"},
		{"line: c in a-z", "/ a letter is a string"},
		{"matrix: {rows: 2, cols: 2, values: S}", "a matrix cannot use prev or take its values from a set"},
		{"tree: {vertices: 3, form: parents, with: [c in S]}", "only in a list of edges can a value be taken from a set"},
		{"choice: [{line: a, at_least: 1}]", `"at_least" does not apply outside a "repeat"`},
		{"repeat: {count: 3, choice: [{line: a, at_least: 2, at_most: 1}]}", `"at_most" is less than "at_least"`},
		{"repeat: {count: 3, choice: [{line: a, at_most: i}]}", "is known before the repeat starts"},
	} {
		_, err := formattest.TryParse(formattest.Lines("line: n in 1..9", state, tc.entry))
		if got := formattest.FirstFault(err); !strings.Contains(got, tc.want) {
			t.Errorf("%s\n got %s\nwant %s", tc.entry, got, tc.want)
		}
	}
}
