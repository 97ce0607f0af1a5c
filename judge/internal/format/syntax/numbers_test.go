package syntax_test

import (
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/format/formattest"
)

func TestErrorsInRangesAndLayouts(t *testing.T) {
	for entry, want := range map[string]string{
		"line: x in 1..5|":                                          `2:9: a range is missing beside a "|"`,
		"line: x in 1...9|0":                                        `"1...9" has too many dots / a range is written "1..9"`,
		"line: x in 1…9":                                            `a range is written "1..9"`,
		"line: x in 0|1…9":                                          `a range is written "1..9"`,
		"line: x in 1..m|0":                                         `unknown variable "m"`,
		"line: x in 1..9|none":                                      `unknown variable "none"`,
		"line: x in 9..1|0":                                         `the range "9..1" is empty`,
		"line: x in 1-5|7..9":                                       `"1-5" is a subtraction`,
		"line: n=1..5":                                              `is neither a value nor one fixed word`,
		"line: x in 24..28 prime":                                   `no number is in 24..28 and prime`,
		"line: x in 1..10^18 even odd":                              `no number is in`,
		"line: x in 3..10^18 even prime":                            `no number is in`,
		"line: x in 2..10^20 prime":                                 `a prime is at most 2^64, but x may be 10^20`,
		"line: x in 0.0..1.0 even":                                  `only a whole number can be even`,
		"line: x in 0..9 multiple of 0":                             `"multiple of" takes a positive number`,
		"line: x in 0..9 evn":                                       `but found "evn" / a range may be followed by even, odd, prime or "multiple of 5"`,
		"line: x in 0..1" + strings.Repeat("|1", 64):                `at most 64 ranges`,
		"string: {length: 1..3|5, chars: a}":                        `"1..3|5" is more than one plain range, which is all that "length" takes`,
		"string: {length: 2..8 even, chars: a}":                     `add an assertion, such as "len(s) % 2 == 0"`,
		"array: {length: 26, values: 1..100 prime, distinct: true}": `too few values`,
		"array: {length: 3, values: 1..3|2..4, permutation: true}":  `exactly as many values`,
		`array: {length: 2, values: 0..10, separator: ""}`:          `a digit may follow array, so its end cannot be told`,
		`line: {join: "", line: [x y in 0..99]}`:                    `a digit may follow x`,
		`line: {join: "", line: [x in a|ab, y in b|c]}`:             `"a" with the text after it could be read as "ab"`,
		`line: {values: 0..9, decimals: 0..2, after: "."}`:          `a point may follow value`,
		`line: {join: ":", line: [{length: 1, chars: a}]}`:          `only numbers and words can be joined`,
		`line: {join: ":", line: [a, b]}`:                           `there is no value to join`,
		`line: {values: 1..9, join: ":"}`:                           `"join" does not apply without "line"`,
		`line: {values: L|R, digits: 2}`:                            `"digits" does not apply to words`,
		`line: {values: 1..9, digits: 0}`:                           `"digits" is a constant from 1 to 1000`,
		`line: {words: []}`:                                         `at least one word`,
		`choice: [line: {join: ":", line: [add, x in 1..9]}]`:       `starts with a fixed word`,
	} {
		_, err := formattest.TryParse(formattest.Lines(entry))
		if got := formattest.FirstFault(err); !strings.Contains(got, want) {
			t.Errorf("%.100s\n got %s\nwant %s", entry, got, want)
		}
	}
}

func TestWordsThatLookLikeNumbersGetAWarning(t *testing.T) {
	// Each entry of a line maps to a word that it accepts and to a part of its warning, if it has one.
	for entry, want := range map[string][2]string{
		"x in 1-5|7-9":                           {"1-5", `a range is written "1..5"`},
		"x in 1-n|0":                             {"1-n", `a range is written "1..n"`},
		"x in 0|1~9":                             {"1~9", `a range is written "1..9"`},
		"x in -1|10^9":                           {"10^9", `such as "10^9..10^9"`},
		"x in 0|1e9":                             {"1e9", `such as "1e9..1e9"`},
		"x in 0|n":                               {"n", `such as "n..n"`},
		"x in a..b|c":                            {"a..b", "the ends of a range are numbers"},
		"x in 0|1..":                             {"1..", "a range has two ends"},
		"1-100":                                  {"1-100", `write {text: "1-100"}`},
		"1…9":                                    {"1…9", "looks like a value"},
		"1<=k<=100":                              {"1<=k<=100", "looks like a value"},
		"k=1-5":                                  {"k=1-5", "looks like a value"},
		"10^5":                                   {"10^5", "looks like a value"},
		"L|R":                                    {"L|R", "looks like a value"},
		"x in 1|2|3":                             {"2"},
		"x in -1|1":                              {"-1"},
		"x in y|n":                               {"n"},
		"x in ..|.#":                             {".."},
		"x in 1-0|0-1|1/2-1/2":                   {"0-1"},
		"x in even | odd":                        {"odd"},
		"x in <|<=|>":                            {"<="},
		"...":                                    {"..."},
		"2024-01-31":                             {"2024-01-31"},
		"'|'":                                    {"|"},
		"{words: [1-5, 1..9]}":                   {"1..9"},
		"{text: 1..100}":                         {"1..100"},
		"{array: {length: 1, words: [1..2, b]}}": {"1..2"},
	} {
		f := formattest.Parse(t, formattest.Lines("line: n in 1..9", "line: ["+entry+"]"))
		formattest.Must(t, formattest.Check(f, "1\n"+want[0]+"\n"))
		got := ""
		for _, warning := range f.Warnings() {
			got += warning.Message + " / " + warning.Hint
		}
		if !strings.Contains(got, want[1]) || (got == "") != (want[1] == "") {
			t.Errorf("%s: got %q, want %q", entry, got, want[1])
		}
	}
}

func TestAValueMayBeNamedLikeAQualifier(t *testing.T) {
	f := formattest.Parse(t, formattest.Lines("line: [odd even in 1..9, x in odd .. odd + even, y in 0..99 multiple of odd even]"))
	formattest.Must(t, formattest.Check(f, "3 3 6 12\n"))
	if formattest.Check(f, "3 3 6 9\n") == nil {
		t.Error("9 is accepted as even")
	}
}
