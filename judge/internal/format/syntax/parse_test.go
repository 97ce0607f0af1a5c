package syntax_test

import (
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/formattest"
	"github.com/gavel-judge/gavel/judge/internal/format/syntax"
	"github.com/gavel-judge/gavel/judge/internal/interrupt"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

func TestParseErrors(t *testing.T) {
	for source, want := range map[string]string{
		formattest.Lines("line: [count in 1..9, k in 1..cuont]"):                       `f.yaml:2:25: unknown variable "cuont" / did you mean "count"?`,
		formattest.Lines("line: [n]", "array: {length: n, values: 1}"):                 `3:19: unknown variable "n" / on line 2 it is a fixed word`,
		formattest.Lines("line: [k in 1..n, n in 1..9]"):                               `unknown variable "n"`,
		formattest.Lines("line: [n in 5..1]"):                                          `2:10: the range "5..1" is empty`,
		formattest.Lines("line: [n in 1..5, k in n+5..5]"):                             `the range "n+5..5" is empty`,
		formattest.Lines("line: [n 1..5]"):                                             `is neither a value nor one fixed word`,
		formattest.Lines("line: [n in 1..5, n in 1..5]"):                               `the name "n" is already in use`,
		formattest.Lines("line: [n in 1..5/0]"):                                        `it divides by zero`,
		formattest.Lines("line: [n in 1..10^10^10]"):                                   `more than 300,000 digits`,
		formattest.Lines("line: [n in 1..5]", "assert: n > 5"):                         `3:11: "n > 5" can never hold`,
		formattest.Lines("line: [n in 1..5]", "assert: n = 5"):                         `but found "= 5" / "==" compares`,
		formattest.Lines("line: [n in 1..2·10^5]"):                                     `write "*" to multiply`,
		formattest.Lines("line: [n in 1..2 × 10^5]"):                                   `write "*" to multiply`,
		formattest.Lines("line: [n in 1..2x10^5]"):                                     `write "*" to multiply`,
		formattest.Lines("line: [n in 1..10⁵]"):                                        `write "^" for a power`,
		formattest.Lines("line: [n in −5..5]"):                                         `write "-" in place of "−"`,
		formattest.Lines("line: [n in 1..5]", "assert: n ≤ 4"):                         `write "<=" in place of "≤"`,
		formattest.Lines("line: [n in 1..5]", "assert: n + 5"):                         `found a number where a condition is needed`,
		formattest.Lines("line: [n, m in 1..5]"):                                       `2:10: n has no bounds / write "n m in 1..5"`,
		formattest.Lines("line: [n in 1..100,000]"):                                    `2:22: a comma ends a value`,
		formattest.Lines("line: [n in 1-10^5]"):                                        `"1-10^5" is a subtraction / a range is written "1..10^5"`,
		formattest.Lines("array: {length: 2, values: 0 - 9}"):                          `a range is written "0..9"`,
		"tests: {count: t in 1..9}\n" + formattest.Lines("line: n in 1..5"):            `takes no name / write "count: 1..9"`,
		formattest.Lines("array: {name: a, length: 2, values: 1}", "assert: a > 0"):    `a is a list, where a number is needed / use sum(a)`,
		formattest.Lines("array: {length: 1..5, values: 1}"):                           `this size is one value, not a range`,
		formattest.Lines("array: {length: -1, values: 1}"):                             `a count cannot be negative`,
		formattest.Lines("array: {length: 6, values: 1..5, distinct: true}"):           `too few values for so many distinct elements`,
		formattest.Lines("array: {length: 6, values: 1..5, sum: 0..5}"):                `always add up to more`,
		formattest.Lines("array: {length: 2, values: 1..min(2, 3)}"):                   `a ")" is missing / inside {...}, put quotes`,
		formattest.Lines("grid: {rows: 1, cols: 1, chars: SD, count: {S: 1, D: 1}}"):   `there is no room`,
		formattest.Lines("grid: {rows: 1, cols: 1, chars: SD, count: {X: 1}}"):         `"X" is not one of the characters "SD"`,
		formattest.Lines("grid: {rows: 1, columns: 1, chars: SD}"):                     `unknown key "columns" / did you mean "cols"?`,
		formattest.Lines("graph: {vertices: 3, edges: 4, simple: true}"):               `cannot have so many edges`,
		formattest.Lines("graph: {vertices: 3, edges: 1, connected: true}"):            `cannot connect the vertices`,
		formattest.Lines("choice: [line: [a, x in 1..2], line: [a]]"):                  `starts with a fixed word or number of its own`,
		formattest.Lines("choice: [line: [a, x in 1..2]]", "line: [y in 1..x]"):        `x has a value only inside`,
		formattest.Lines("repeat: {until: eof, line: x}", "line: y"):                   `nothing can follow "until: eof"`,
		formattest.Lines("repeat: {count: 2, line: [xs in 1..2], distinct: x}"):        `"x" is not a value of these lines / did you mean "xs"?`,
		"tests: {count: 9..10, sum: {n: 8}}\n" + formattest.Lines("line: n in 1..5"):   `the sum of n is always more`,
		formattest.Lines("line: n in 1.." + strings.Repeat("(", 2000)):                 `at most 1000 characters`,
		formattest.Lines("line: [" + strings.Repeat("x, ", 3000) + "]"):                `at most 2000 lines and values`,
		formattest.Lines("line: n in 1..2", "assert: 0 < "+nest("abs(", "n", ")", 99)): `too complex`,
		"lines: " + nest("[repeat: {count: 1, lines: ", "[]", "}]", 12):                `nested at most 8 deep`,
	} {
		_, err := formattest.TryParse(source)
		if !strings.Contains(formattest.FirstFault(err), want) {
			t.Errorf("%.200s\n got %s\nwant %s", source, formattest.FirstFault(err), want)
		}
	}
}

func nest(opening, middle, closing string, depth int) string {
	return strings.Repeat(opening, depth) + middle + strings.Repeat(closing, depth)
}

func TestExpressions(t *testing.T) {
	f := func(condition string) *format.Format {
		return formattest.Parse(t, formattest.Lines("line: [n in -9..9, x in 0.0..9.9, side in L|R, {name: s, length: 0..9, chars: a-c}]",
			"array: {name: a, length: 3, values: 0..9}", "assert: "+condition))
	}
	const input = "-7 2.5 R abab\n4 9 2\n"
	for _, condition := range []string{
		"n / 2 == -4", "n % 3 == 2", "-2^2 + n == -11", "2^3^2 + n == 505", "n * (1 + 2) - 1 == -22", "abs(n) == 7", "gcd(n, 21) == 7",
		"min(n, 1, -8) == -8", "x * 2 == 5", "x > 2.49 and x < 2.51", "x == 25e-1", "n + 1_000 == 9.93e2", "-8 < n <= -7", "n^30 > 10^25",
		"n < 0 or 1 / (n + 7) == 0", "not n >= 0", `side == "R"`, `s[2] != s[1]`, `count(s, "ab") == len(s) / 2`, "sum(a) == 15",
		"max(a) - min(a) == -n", "a[len(a)] == 2",
	} {
		err := formattest.Check(f(condition), input)
		if err != nil {
			t.Errorf("%s: %v", condition, err)
		}
		if formattest.Check(f("not ("+condition+")"), input) == nil {
			t.Errorf("not (%s) holds too", condition)
		}
	}
}

func TestWithChangesConstants(t *testing.T) {
	f := formattest.Parse(t, "constants: {N: 100, M: 2*N}\n"+formattest.Lines("line: [n in 5..N, m in 1..M]"))
	with := func(constants string) (*format.Format, error) {
		n, err := yamlnode.Parse("group.yaml", []byte(constants))
		formattest.Must(t, err)
		derived := syntax.With(f, n)
		return derived, n.Err()
	}
	small, err := with("N: 10")
	formattest.Must(t, err)
	formattest.Must(t, formattest.Check(small, "10 20\n"))
	formattest.Must(t, formattest.Check(f, "100 200\n"))
	got, want := formattest.FirstFault(formattest.Check(small, "10 21\n")), "m is 21, but must be at most M = 20"
	if !strings.Contains(got, want) {
		t.Errorf("got %s, want %s", got, want)
	}
	for constants, want := range map[string]string{
		"NN: 1": `group.yaml:1:1: unknown constant "NN"`,
		"N: 4":  `group.yaml:1:1: with these constants, line 3 cannot hold: the range "5..N" is empty`,
		"N: x":  `group.yaml:1:4: unknown variable "x"`,
	} {
		_, err := with(constants)
		if !strings.HasPrefix(formattest.FirstFault(err), want) {
			t.Errorf("%s: got %s, want %s", constants, formattest.FirstFault(err), want)
		}
	}
}

func FuzzExpression(f *testing.F) {
	for _, source := range []string{"n * m", "-n^2 / (m + 4) % 3", "min(n, abs(m), 2e1)", "max(n - m, 0.5)"} {
		f.Add(source, int8(1), int8(-2))
	}
	pair := formattest.Parse(f, formattest.Lines("line: [n m in -128..127]"))
	f.Fuzz(func(t *testing.T, source string, n, m int8) {
		e := syntax.ParseExpr(source, pair.Vars)
		env := format.NewEnv(interrupt.NewPoller(t.Context()), pair)
		env.Values[0], env.Values[1] = bigint.Of(int(n)), bigint.Of(int(m))
		x := env.Eval(e)
		span := e.Span()
		if env.Fault == "" && span.Known && (x.Less(span.Lo) || span.Hi.Less(x)) {
			t.Errorf("%s is %v, outside %v..%v", source, x, span.Lo, span.Hi)
		}
	})
}
