package validate

import (
	"fmt"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/check"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

func TestDuplicatesNameTheFirstCaseThatIsNoLink(t *testing.T) {
	var cases []problem.Case
	for i, input := range []string{"1\n", "1\n", "2\n", "1\n", "1 \n", "1\n", "2\n"} {
		name := fmt.Sprint("c", i)
		cases = append(cases, problem.Case{Name: name, Pos: diag.Pos{File: name + ".in"}, Input: store.Bytes([]byte(input))})
	}
	cases[0].Linked = true
	cases[6].Linked = true
	warnings, err := duplicateWarnings(t.Context(), cases)
	if err != nil {
		t.Fatal(err)
	}
	const want = "c3.in:0: a duplicate: the same input as c1\nc5.in:0: a duplicate: the same input as c1"
	if got := lines(warnings); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestTheHintForAnUnreachedBoundIsAShellCommand(t *testing.T) {
	for want, pins := range map[string][]format.Pin{
		"": nil,
		"gavel gen sum --set 'n=max' --set 'a[i]=1'": {{Name: "n", Value: "max"}, {Name: "a[i]", Value: "1"}},
		`gavel gen sum --set 's=it'\''s'`:            {{Name: "s", Value: "it's"}},
	} {
		if got := unreachedWarning(UnreachedBound{Bound: check.Bound{Pins: pins}}, "sum").Hint; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
