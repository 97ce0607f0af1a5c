package syntax_test

import (
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/format/formattest"
)

func TestFaultsOfStrings(t *testing.T) {
	for keys, want := range map[string]string{
		`pattern: "[a-z"`:                                   `2:21: the pattern is not a regular expression: missing closing ] in "[a-z"`,
		`pattern: [a-z]`:                                    "a pattern is text / put it in quotes",
		`pattern: 'a\tb'`:                                   "printable ASCII characters only",
		`pattern: "[é]"`:                                    "printable ASCII characters only",
		`pattern: '\bx'`:                                    `cannot hold \b`,
		`pattern: "a{1,5000}"`:                              `at most 1000 times / write + or *`,
		`pattern: "[ab]*a[ab]{20}"`:                         "the pattern is too complex",
		`pattern: "a$b"`:                                    "no string matches the pattern",
		`pattern: "()"`:                                     "only the empty string matches",
		`pattern: "[0-9]+", chars: a-z`:                     `a match may hold only the characters of "chars"`,
		`pattern: "ab:cd", length: 6..9`:                    "they allow only the length 5",
		`pattern: "(abc)+", length: 4..5`:                   "the shortest lengths that they allow are 3 and 6",
		`pattern: "a{2,4}", length: 5`:                      "has 2 characters, and the longest 4",
		`pattern: "a+", count: {b: 1}`:                      `"b" is not one of the characters "a+"`,
		`pattern: "a+", balanced: "()"`:                     `"balanced" does not apply beside "pattern"`,
		`pattern: "[A-Z][a-z]+", shape: palindrome`:         "a shape cannot be required together with this pattern",
		`balanced: "()"`:                                    `the key "length" is missing`,
		`balanced: "()", length: 7`:                         "has an even length",
		`balanced: "()[", length: 8`:                        `"()[" is not a list of pairs of brackets`,
		`balanced: "||", length: 8`:                         "has a character twice",
		`balanced: [], length: 8`:                           "the brackets are text",
		`balanced: "()", length: 8, shape: palindrome`:      "cannot be required of a balanced string",
		`length: 8`:                                         `the key "chars" is missing`,
		`size: 8, chars: a`:                                 `did you mean "length"?`,
		`length: 8, chars: ab, shape: periodic`:             `is one of palindrome, one-letter, ascending, descending, distinct, not "periodic"`,
		`length: 3..8, chars: ab, shape: distinct`:          "and the longest 2",
		`pattern: "[ab]{3}", shape: distinct, name: needle`: "there are only 2 different characters",
	} {
		_, err := formattest.TryParse(formattest.Lines("string: {" + keys + "}"))
		if got := formattest.FirstFault(err); !strings.Contains(got, want) {
			t.Errorf("%s\n got %s\nwant %s", keys, got, want)
		}
	}
}
