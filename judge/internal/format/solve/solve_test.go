package solve_test

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/formattest"
	"github.com/gavel-judge/gavel/judge/internal/format/solve"
	"github.com/gavel-judge/gavel/judge/internal/interrupt"
)

// randomNumber writes an expression over a, b and c.
func randomNumber(t *rapid.T, depth int) string {
	if depth == 0 {
		return rapid.SampledFrom([]string{"a", "b", "c", "a", "b", "c", "0", "1", "2", "5", "(-3)", "2^62", "10^30"}).Draw(t, "leaf")
	}
	form := rapid.SampledFrom([]string{
		"(X + Y)", "(X - Y)", "(X * Y)", "(X / Y)", "(X % Y)", "min(X, Y)", "max(X, Y)", "gcd(X, Y)", "abs(X)", "(X)^2", "(X)^3", "if(C, X, Y)", "X",
	}).Draw(t, "form")
	if rest, isIf := strings.CutPrefix(form, "if(C"); isIf {
		form = "if(" + randomCondition(t, depth-1) + rest
	}
	return strings.NewReplacer("X", randomNumber(t, depth-1), "Y", randomNumber(t, depth-1)).Replace(form)
}

func randomCondition(t *rapid.T, depth int) string {
	sign := rapid.SampledFrom([]string{"==", "!=", "<", "<=", ">", "and", "or"}).Draw(t, "sign")
	if sign == "and" || sign == "or" {
		if depth > 0 {
			return "not (" + randomCondition(t, depth-1) + " " + sign + " " + randomCondition(t, depth-1) + ")"
		}
		sign = ">="
	}
	return randomNumber(t, depth) + " " + sign + " " + randomNumber(t, max(depth-1, 0))
}

// The solver must never rule out a value that a valid input has.
func TestNarrowingKeepsEveryValidValue(t *testing.T) {
	narrowed := 0
	for range 3 {
		rapid.Check(t, func(rt *rapid.T) {
			f, err := formattest.TryParse(formattest.Lines("line: [a in -3..3, b in a..4, c in -2..2]", "assert: "+randomCondition(rt, 2)))
			if err != nil || f.Vars[0].Guide == nil {
				return
			}
			env := format.NewEnv(interrupt.NewPoller(t.Context()), f)
			solver := solve.New(&env, func(*format.Var) solve.Interval { return solve.All() })
			a := f.Vars[0]
			possible := solver.Possible(a.Guide)
			left := solver.Range(a)
			if !possible || left != (solve.Interval{Lo: -3, Hi: 3}) {
				narrowed++
			}
			for i := range int64(7 * 8 * 5) {
				x := i%7 - 3
				input := fmt.Sprintf("%d %d %d\n", x, i/7%8-3, i/56-2)
				if formattest.Valid(f, []byte(input)) && (!possible || x < left.Lo || x > left.Hi) {
					rt.Fatalf("%q is valid, but a is narrowed to %v (possible: %v)", input, left, possible)
				}
			}
		})
	}
	if narrowed < 10 {
		t.Errorf("only %d conditions narrowed anything", narrowed)
	}
}

func TestNarrowing(t *testing.T) {
	for condition, want := range map[string]solve.Interval{
		"a + b == 7":                {Lo: 1, Hi: 6},
		"a * b <= 10 and b > 2":     {Lo: 1, Hi: 3},
		"a / 10 == 4":               {Lo: 40, Hi: 49},
		"abs(a - 50) < 3":           {Lo: 48, Hi: 52},
		"a != 1 and not a >= 9":     {Lo: 2, Hi: 8},
		"b > 100 or 90 < a < b":     {Lo: 91, Hi: 99},
		"if(a < 20, 0, a - b) >= 1": {Lo: 20, Hi: 100},
	} {
		f := formattest.Parse(t, formattest.Lines("line: [a b in 1..100]", "assert: "+condition))
		env := format.NewEnv(interrupt.NewPoller(t.Context()), f)
		solver := solve.New(&env, func(*format.Var) solve.Interval { return solve.All() })
		if a := f.Vars[0]; !solver.Possible(a.Guide) || solver.Range(a) != want {
			t.Errorf("%s: got %v, want %v", condition, solver.Range(a), want)
		}
	}
}
