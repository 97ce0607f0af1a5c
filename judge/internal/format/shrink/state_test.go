package shrink_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/format/formattest"
	"github.com/gavel-judge/gavel/judge/internal/format/shrink"
	"github.com/gavel-judge/gavel/judge/internal/lists"
)

func TestShrinkRepairsTheRunningState(t *testing.T) {
	contains := func(parts ...string) func([]byte) bool {
		return func(input []byte) bool {
			return lists.All(parts, func(part string) bool { return bytes.Contains(input, []byte(part)) })
		}
	}
	wide := func(input []byte) bool {
		values := formattest.Integers(input)
		return len(values) > 4 && values[len(values)-1]-values[len(values)-2] > 1000
	}
	for _, tc := range []struct {
		rule  string
		fails func([]byte) bool
		want  string // or another as long
	}{
		{"never pops more than was pushed", contains("pop 3\n"), "4\npush 1\npush 1\npush 1\npop 3\n"},
		{"removes only what is present", contains("\n1 ", "\n2 "), "1 2\n1\n2 1\n1 1\n"},
		{"edges come and go", contains("cut"), "2 2\nlink 1 2\ncut 1 2\n"},
		{"only those inside leave", contains("leaves"), "2\na enters\na leaves\n"},
		{"the stack ends up empty", contains("+\n+\n"), "2\n+\n+\n-\n-\n"},
		{"at least one and at most two of a kind", contains("\n1 7"), "3\n1 7\n2 0\n3 0\n"},
		{"each interval starts after the last one ends", wide, "2\n1 1\n2 1003\n"},
	} {
		t.Run(tc.rule, func(t *testing.T) {
			rules := formattest.Rules()
			rule := rules[slices.IndexFunc(rules, func(r formattest.Rule) bool { return r.Name == tc.rule })]
			f := formattest.Parse(t, rule.Sized(2000))
			p := probe{t: t, format: f, fails: tc.fails}
			got, err := shrink.Input(t.Context(), f, failing(t, f, tc.fails, strings.Fields(rule.Pins)...), p.oracle)
			if err != nil || len(got) != len(tc.want) {
				t.Errorf("got %.200q, %v in %d calls; want the like of %q", got, err, p.calls, tc.want)
			}
		})
	}
}
