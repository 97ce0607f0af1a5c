package verify

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

func TestJunkOutputs(t *testing.T) {
	const none = "(none)"
	tests := []struct{ kind, answer, want string }{
		{"an empty output", "1\n", ""},
		{"an empty output", " \n", none},
		{"the first half of the answer", "10 20 30 40\n", "10 20\n"},
		{"the first half of the answer", "a\nb\n", "a\n"},
		{"the first half of the answer", "12345\n", none},
		{"the first half of the answer", "", none},
		{"the answer with more tokens after it", "7", "7\nsurplus 1 2 3\n"},
		{"nan for every number", "YES\n-1.5 2\n", "YES\nnan nan\n"},
		{"nan for every number", "NO\n", "nan\n"},
		{"huge numbers", "x 1\n", "x 123456789012345678901234567890\n"},
		{"huge negative numbers", "-3 4", "-2147483648 -2147483648"},
		{"bytes that are not text", "1\n", "\x00\xff\xfe\x01 \x80%s%n\n"},
	}
	for _, test := range tests {
		answer := []byte(test.answer)
		got := none
		if output := junkNamed(test.kind).from(answer); output != nil {
			got = string(output)
		}
		if got != test.want || string(answer) != test.answer {
			t.Errorf("%s from %q: got %q, want %q, and the answer is now %q", test.kind, test.answer, got, test.want, answer)
		}
	}
	if junkKinds(true)[0].from(nil) == nil {
		t.Error("an interactor is not tried with silence on a case that has no answer")
	}
}

func junkNamed(description string) junkKind {
	kinds := junkKinds(false)
	return kinds[slices.IndexFunc(kinds, func(k junkKind) bool { return k.description == description })]
}

// casesWith returns cases named c1, c2 and so on that have these answers.
func casesWith(answers ...string) []problem.Case {
	var cases []problem.Case
	for i, answer := range answers {
		cases = append(cases, problem.Case{Name: fmt.Sprint("c", i+1), Answer: new(store.Bytes([]byte(answer)))})
	}
	return cases
}

func TestJunkCasesAreSpreadOverTheSmallOnes(t *testing.T) {
	large := strings.Repeat("x", 256<<10+1)
	for want, cases := range map[string][]problem.Case{
		"":         casesWith(large),
		"c1 c3":    casesWith("1", large, "3"),
		"c1 c4 c7": casesWith(strings.Split("123456789", "")...),
	} {
		var names []string
		for _, c := range pickJunkCases(cases) {
			names = append(names, c.Name)
		}
		if got := strings.Join(names, " "); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestJunkIsAFailureOnlyIfItAlwaysPasses(t *testing.T) {
	tests := []struct {
		kind                 string
		answers              []string
		acceptsOn, crashesOn string
		want                 string
	}{
		{"huge numbers", []string{"1", "2"}, "c1 c2", "", "the checker accepts huge numbers, on c1, c2"},
		{"huge numbers", []string{"1", "2"}, "c1", "", ""},
		{"an empty output", []string{"", "2"}, "c2", "", "the checker accepts an empty output, on c2"},
		{"an empty output", []string{""}, "c1", "", ""},
		{"nan for every number", []string{"nan\n"}, "c1", "", ""},
		{"huge numbers", []string{"1", "2"}, "", "c2", "given huge numbers on c2, it crashed"},
	}
	for _, test := range tests {
		accepts := func(_ context.Context, c problem.Case, _ []byte) (bool, error) {
			if c.Name == test.crashesOn {
				return false, errors.New("it crashed")
			}
			return strings.Contains(test.acceptsOn, c.Name), nil
		}
		tester := junkTester{role: "checker", cases: casesWith(test.answers...), accepts: accepts}
		got, err := tester.try(t.Context(), junkNamed(test.kind))
		if err != nil {
			got = err.Error()
		}
		if got != test.want {
			t.Errorf("%+v: got %q", test, got)
		}
	}
}

func TestTheJunkScriptEscapesEveryByte(t *testing.T) {
	if got := string(scriptPrinting([]byte("'%\x00\xff"))); got != `printf '\047\045\000\377'` {
		t.Errorf("got %s", got)
	}
}
