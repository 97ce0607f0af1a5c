package infer_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/format/infer"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// answerMark parts an input from its answer in the tables of these tests.
const answerMark = "=>"

func casesOf(inputs ...string) []infer.Case {
	var cases []infer.Case
	for i, written := range inputs {
		input, answer, hasAnswer := strings.Cut(written, answerMark)
		c := infer.Case{Name: fmt.Sprint(i + 1), Input: store.Bytes([]byte(input))}
		if hasAnswer {
			c.Answer = new(store.Bytes([]byte(answer)))
		}
		cases = append(cases, c)
	}
	return cases
}

func mustInfer(t *testing.T, inputs ...string) *infer.Proposal {
	t.Helper()
	proposal, err := infer.FromCases(t.Context(), casesOf(inputs...))
	if err != nil {
		t.Fatal(err)
	}
	return proposal
}

func TestInputsThatHaveNoFormat(t *testing.T) {
	noise := func(lines int) string {
		return strings.Repeat("q!w@e#r$ t%y^u&i* (o)p_+ {a}s|d:\"f<g>h?~`\n;',./ [x]\\-=z\n", lines)
	}
	tests := []struct {
		name     string
		inputs   []string
		reason   string
		isBinary bool
	}{
		{name: "no cases", reason: "there are no cases"},
		{name: "empty inputs", inputs: []string{"", "\n"}, reason: "anything in it"},
		{name: "only inputs that are cut off", inputs: []string{arrays(300)[0][:400] + "..."}, reason: "cut off"},
		{name: "binary", inputs: []string{"1\n", "\x00\x01\xff"}, reason: "the input of the case 2 is binary", isBinary: true},
		{name: "not ASCII", inputs: []string{"1\nnaïve\n"}, reason: `line 2 of the case 1 has 'ï'`},
		{name: "a no-break space", inputs: []string{"1\u00a02\n"}, reason: "looks like a space"},
		{name: "noise", inputs: []string{noise(3), noise(7)}, reason: "no pattern"},
		{
			name:   "numbers that nothing counts",
			inputs: []string{"91 88\n70 55 63 99\n42\n", "77 81 56\n90\n", "60\n61 75\n83 84 85\n99 40\n50 50 50 50 50\n"},
			reason: "no layout in common",
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			_, err := infer.FromCases(t.Context(), casesOf(test.inputs...))
			noFormat, ok := errors.AsType[*infer.NoFormatError](err)
			if !ok || !strings.Contains(noFormat.Reason, test.reason) || noFormat.IsBinary != test.isBinary {
				t.Errorf("got %#v, want the reason %q", err, test.reason)
			}
		})
	}
}

// arrays returns inputs that each hold a count and so many different numbers.
func arrays(counts ...int) []string {
	var inputs []string
	for _, count := range counts {
		values := make([]string, count)
		for i := range values {
			values[i] = fmt.Sprint(1 + (i*37+count)%50)
		}
		inputs = append(inputs, fmt.Sprintf("%d\n%s\n", count, strings.Join(values, " ")))
	}
	return inputs
}

func TestAFaultyCaseAmongManyIsNamed(t *testing.T) {
	tests := []struct {
		name   string
		others []string
		faulty string
	}{
		{"short", arrays(1, 2, 3, 4, 5, 6, 7, 8, 9, 100), "5\n1 2\n7\n"},
		{"among those that are searched first", arrays(1, 2, 3, 4, 5, 6, 7), "4\n1 2\n7\n"},
		{"cut off", arrays(1, 2, 3, 4, 5, 6, 7, 8, 9, 100), arrays(300)[0][:400] + "..."},
		{"empty", arrays(1, 2, 3, 4, 5, 6, 7), ""},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			proposal := mustInfer(t, append([]string{test.faulty}, test.others...)...)
			if !slices.Equal(proposal.Misfits, []string{"1"}) || !strings.Contains(proposal.Text, "array: {name: a, length: n,") {
				t.Errorf("the misfits are %v, of\n%s", proposal.Misfits, proposal.Text)
			}
			if !strings.Contains(strings.Join(proposal.Unexplained, "\n"), "The case 1 does not fit") {
				t.Errorf("nothing says why: %q", proposal.Unexplained)
			}
		})
	}
}

func TestSeveralOddCasesWidenTheLayout(t *testing.T) {
	inputs := several(24, func(i int) string { return fmt.Sprint(20+i, " ", strings.Repeat("LR", i%6)) })
	if proposal := mustInfer(t, inputs...); len(proposal.Misfits) > 0 {
		t.Errorf("%v do not fit\n%s", proposal.Misfits, proposal.Text)
	}
}

func TestAwkwardValuesKeepTheirFormat(t *testing.T) {
	const huge = "1000000000000000000"
	tests := []struct {
		name         string
		inputs       []string
		want, absent string
	}{
		{
			name: "tests whose sum overflows",
			inputs: several(9, func(i int) string {
				return "5\n" + fmt.Sprintln(7, i) + strings.Repeat(fmt.Sprintln(huge, 20-i), 3) + "7 9\n=>1\n2\n3\n4\n5"
			}),
			want: "tests:", absent: "sum",
		},
		{name: "decimals beside a large integer", inputs: []string{"1.5\n", "2000000000000000\n"}, want: "decimals: 0..1"},
		{name: "more places than a float has", inputs: []string{"0.100000000000000000\n", "0.300000000000000000\n"}, want: "decimals: 18"},
		{name: "a padded count", inputs: []string{"02\n2\n7 9\n1\n8\n=>1\n2\n"}, want: "digits: 2"},
		{name: "a maze with blanks after its rows", inputs: []string{"3 4\nS..# \n.#.. \n...E \n", "2 2\nSE \n#. \n"}, want: `"S": 1`},
		{name: "words with blanks after them", inputs: []string{"2\nann lee 12 \nbob 7\n", "1\ncarl de wit 90 \n"}, want: "pattern:"},
		{name: "a date on an edge", inputs: []string{"3\n1 2 2020-01-31\n3 2 1999-12-05\n", "2\n2 1 2001-02-03\n"}, want: "day <= if("},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			got := mustInfer(t, test.inputs...).Text
			if !strings.Contains(got, test.want) || test.absent != "" && strings.Contains(got, test.absent) {
				t.Errorf("got\n%s", got)
			}
		})
	}
}

func TestGuessesAndUnexplainedPartsAreSaid(t *testing.T) {
	tests := []struct {
		inputs []string
		want   string
	}{
		{[]string{"5\n1 3 3 8 20\n", "4\n2 5 9 11\n"}, "a is in ascending order"},
		{[]string{"5\n1 3 30 8 20\n", "4\n2 5 90 11\n"}, "n (seen: 4..5)"},
		{[]string{"2.5\n", "3.75\n"}, "x (seen: 2.5..3.75)"},
		{[]string{"2 2\n.#\n#.\n", "3 3\n...\n##.\n.#.\n"}, "n and m are equal in every case"},
		{[]string{"4 8 15 16 23 42\n", "7 1\n", "3 30 5 2\n"}, "No number says how many values s has"},
	}
	for _, test := range tests {
		proposal := mustInfer(t, test.inputs...)
		said := strings.Join(slices.Concat(proposal.Guesses, proposal.Unexplained), "\n")
		if !strings.Contains(said, test.want) {
			t.Errorf("of %q it says\n%s\nand not %q", test.inputs, said, test.want)
		}
	}
}
