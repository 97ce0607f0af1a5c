package verify

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// toyChecker judges the tokens of an output. It leaves out the check that has the name in skip.
type toyChecker func(input, output, answer []string, skip string) bool

// casesOf makes cases c1, c2 and so on of texts such as "input -> answer", in which a slash ends a line.
func casesOf(texts ...string) []problem.Case {
	var cases []problem.Case
	for i, both := range texts {
		input, answer, _ := strings.Cut(strings.ReplaceAll(both, "/", "\n"), " -> ")
		c := problem.Case{Name: fmt.Sprint("c", i+1), InputPos: diag.Pos{File: "set.yaml"}}
		c.Input = store.Bytes([]byte(input + "\n"))
		c.Answer = new(store.Bytes([]byte(answer + "\n")))
		cases = append(cases, c)
	}
	return cases
}

// warningsOf runs the trials on a toy checker, whose panic stands for a crash.
func warningsOf(t *testing.T, cases []problem.Case, check toyChecker, skip string, known ...problem.OutputTest) []diag.Finding {
	t.Helper()
	accepts := func(_ context.Context, c problem.Case, output []byte) (accepted bool, err error) {
		defer func() {
			if recover() != nil {
				err = &engine.Fault{Message: "the checker crashed"}
			}
		}()
		parsed, err := parseCase(c)
		if err != nil {
			return false, err
		}
		return check(strings.Fields(parsed.input), strings.Fields(string(output)), strings.Fields(parsed.answer), skip), nil
	}
	trials, err := planTrials(cases, known)
	if err != nil {
		t.Fatal(err)
	}
	for _, trial := range trials {
		if err := trial.run(t.Context(), accepts); err != nil {
			t.Fatal(err)
		}
	}
	p := newProblem()
	p.Checker.Program = &problem.Helper{Source: &program.Source{Path: "check"}}
	return weakCheckerWarnings(p, trials)
}

// numbers reads tokens as integers. One that is not becomes a value that no toy checker accepts.
func numbers(tokens []string) []int {
	return lists.Map(tokens, func(token string) int {
		value, err := strconv.Atoi(token)
		if err != nil {
			return math.MinInt32
		}
		return value
	})
}

func within(values []int, low, high int) bool {
	return lists.All(values, func(value int) bool { return low <= value && value <= high })
}

func distinct(values []int) bool { return len(lists.Unique(values)) == len(values) }

func palindromeCases() []problem.Case {
	return casesOf("abb -> YES/bab", "abc -> NO", "aabb -> YES/abba", "xxyyz -> YES/xyzyx", "ab -> NO")
}

// checkPalindrome wants the input rearranged as a palindrome, and takes YES and NO in any case.
func checkPalindrome(input, output, answer []string, skip string) bool {
	if len(output) == 1 && strings.EqualFold(output[0], "no") {
		return skip == "jury" || answer[0] == "NO"
	}
	if len(output) != 2 || !strings.EqualFold(output[0], "yes") || len(output[1]) != len(input[0]) {
		return false
	}
	letters := strings.Split(output[1], "")
	sameLetters := compareOrder(letters, [][]string{strings.Split(input[0], "")}) != unrelated
	return slices.Equal(letters, reversed(letters)) && (skip == "letters" || sameLetters)
}

// checkOrder wants 1 to n in an order that has the first of each pair of the input before the second.
func checkOrder(input, output, _ []string, skip string) bool {
	in, order := numbers(input), numbers(output)
	n := in[0]
	if len(order) != n || skip != "repeats" && !distinct(order) || skip != "range" && !within(order, 1, n) {
		return false
	}
	at := make([]int, n+1)
	for i, item := range order {
		at[item] = i
	}
	for pair := range slices.Chunk(in[1:], 2) {
		if skip != "pairs" && at[pair[0]] > at[pair[1]] {
			return false
		}
	}
	return true
}

// checkColouring wants colours up to a billion for n vertices, different at the ends of each edge.
func checkColouring(input, output, _ []string, skip string) bool {
	in, colours := numbers(input), numbers(output)
	if len(colours) != in[0] || skip != "range" && !within(colours, 1, 1e9) {
		return false
	}
	for edge := range slices.Chunk(in[1:], 2) {
		if skip != "edges" && colours[edge[0]-1] == colours[edge[1]-1] {
			return false
		}
	}
	return true
}

// checkChoice wants the largest sum of three of n values, and then their indexes.
func checkChoice(input, output, answer []string, skip string) bool {
	values, out := numbers(input[1:]), numbers(output)
	if len(out) != 4 || !within(out[:1], 0, 1000) {
		return false
	}
	claimed, sum := out[0], 0
	for i, index := range out[1:] {
		if skip == "sign" && index < 1 {
			out[1+i] += len(values)
		}
	}
	if !within(out[1:], 1, len(values)) || !distinct(out[1:]) {
		return false
	}
	for _, index := range out[1:] {
		sum += values[index-1]
	}
	best := numbers(answer)[0]
	return (skip == "claim" || claimed == best) && (skip == "sum" || sum == best)
}

// checkEvens wants as many indexes of even values as there are, after their count.
func checkEvens(input, output, answer []string, skip string) bool {
	values, out := numbers(input), numbers(output)
	if len(out) == 0 || out[0] != len(out)-1 || !within(out[1:], 1, len(values)) || !distinct(out[1:]) {
		return false
	}
	isEven := func(index int) bool { return values[index-1]%2 == 0 }
	return lists.All(out[1:], isEven) && (skip == "jury" || output[0] == answer[0])
}

// checkDivisors wants any divisor of each number of the input.
func checkDivisors(input, output, _ []string, skip string) bool {
	in, out := numbers(input), numbers(output)
	if len(out) > len(in) || skip != "missing" && len(out) < len(in) {
		return false
	}
	for i, divisor := range out {
		isSkipped := skip == "later tests" && i > 0
		if !isSkipped && (divisor < 1 || divisor > in[i] || skip != "divides" && in[i]%divisor != 0) {
			return false
		}
	}
	return len(out) > 0
}

func realOf(tokens []string) float64 {
	value, err := strconv.ParseFloat(strings.Join(tokens, " "), 64)
	if err != nil {
		return math.NaN()
	}
	return value
}

func checkReal(_, output, answer []string, skip string) bool {
	tolerance := 0.01 * max(1, realOf(answer))
	if skip == "tolerance" {
		tolerance = 0.5
	}
	return math.Abs(realOf(output)-realOf(answer)) <= tolerance
}

// checkBetween wants any real number between the two of the input.
func checkBetween(input, output, _ []string, _ string) bool {
	return realOf(input[:1]) < realOf(output) && realOf(output) < realOf(input[1:])
}

// checkNoDoubles wants any n small letters of which no neighbours are equal.
func checkNoDoubles(input, output, _ []string, skip string) bool {
	if len(output) != 1 || skip != "length" && len(output[0]) != numbers(input)[0] {
		return false
	}
	isLetters := !strings.ContainsFunc(output[0], func(r rune) bool { return r < 'a' || r > 'z' })
	return (isLetters || skip == "alphabet") && len(slices.Compact([]byte(output[0]))) == len(output[0])
}

// checkWithRemark wants the jury's number, and allows any text after it.
func checkWithRemark(_, output, answer []string, _ string) bool {
	return len(output) > 0 && output[0] == answer[0]
}

// checkAnyOrder wants the numbers of the input in any order.
func checkAnyOrder(input, output, _ []string, _ string) bool {
	return compareOrder(output, [][]string{input}) != unrelated
}

func TestWeakCheckersAreToldFromSoundOnes(t *testing.T) {
	tests := []struct {
		name  string
		check toyChecker
		cases []problem.Case
		// weak has, for each check that can be skipped, a part of the first warning.
		weak map[string]string
	}{
		{"palindrome", checkPalindrome, palindromeCases(), map[string]string{
			"letters": "other characters than the input's", "jury": "another outcome",
		}},
		{
			"order", checkOrder, casesOf("4/2 1/3 4 -> 2 1 3 4", "5/3 1/1 2 -> 3 1 2 4 5", "6/2 1/4 5 -> 2 1 3 4 5 6"),
			map[string]string{"repeats": "no permutation", "pairs": "in any order", "range": "the checker crashed"},
		},
		{
			"colouring", checkColouring, casesOf("4/1 2 -> 1 2 1 1", "5/1 2/2 3/1 3 -> 1 2 3 1 1", "4/2 3/3 4 -> 1 1 2 1"),
			map[string]string{"range": "far out of range", "edges": "all the same"},
		},
		{
			"choice", checkChoice,
			casesOf("5/9 1 8 2 7 -> 24/1 3 5", "5/1 9 8 7 2 -> 24/2 3 4", "4/5 1 6 7 -> 18/1 3 4",
				"6/1 2 3 7 8 9 -> 24/4 5 6", "5/4 5 1 2 6 -> 15/1 2 5", "4/1 5 6 7 -> 18/2 3 4"),
			map[string]string{"claim": "the number before the solution", "sum": "another item", "sign": "a negative index"},
		},
		{
			"evens", checkEvens, casesOf("2 4 5 -> 2/1 2", "1 2 4 6 -> 3/2 3 4", "8 8 1 8 -> 3/1 2 4"),
			map[string]string{"jury": "cut down to one item"},
		},
		{
			"divisors", checkDivisors, casesOf("10/14/9 -> 5/7/9", "15/8/22 -> 5/4/11", "49/6/12 -> 7/6/4"),
			map[string]string{"later tests": "far out of range", "missing": "end is missing", "divides": "any smaller number"},
		},
		{
			"real", checkReal, casesOf("1 -> 0.500000", "2 -> 1.414214", "3 -> 12.250000", "4 -> 1000.125000"),
			map[string]string{"tolerance": "off by 2%"},
		},
		{
			"no doubles", checkNoDoubles, casesOf("3 -> aba", "4 -> abab", "7 -> abababa"),
			map[string]string{"alphabet": "neither the input nor the answer", "length": "another length"},
		},
		{"between", checkBetween, casesOf("0 1 -> 0.500000", "2 9 -> 5.500000", "1 4 -> 2.500000"), nil},
		{"remark", checkWithRemark, casesOf("1 -> 5 found in 3 steps", "2 -> 7 found in 4 steps", "3 -> 9 took all 8 steps"), nil},
		{"any order", checkAnyOrder, casesOf("2 4 1 3 -> 3 1 4 2", "5 1 3 2 4 -> 4 2 3 1 5", "1 3 2 -> 2 3 1"), nil},
	}
	for _, test := range tests {
		if warnings := warningsOf(t, test.cases, test.check, ""); len(warnings) > 0 {
			t.Errorf("%s: the sound checker got %v", test.name, warnings)
		}
		for skip, want := range test.weak {
			warnings := warningsOf(t, test.cases, test.check, skip)
			if len(warnings) == 0 || !strings.Contains(warnings[0].Message, want) {
				t.Errorf("%s without the check of %s: got %v, want %q", test.name, skip, warnings, want)
			}
		}
	}
}

func TestAWeakCheckerWarningSaysHowToSilenceIt(t *testing.T) {
	cases := palindromeCases()
	checkFindings(t, warningsOf(t, cases, checkPalindrome, "jury"),
		`check: warning: the checker accepts another outcome than the jury's: "YES bab" changed to "NO" `+
			`in line 1 of the answer of c1 (3 of 3 such changes accepted, on 3 cases) (make the checker compare the outcome `+
			`with the jury's answer; list the output "NO" under the case's "reject:", or under "accept:" if it is right)`)

	right := problem.OutputTest{Case: cases[0], Output: store.Bytes([]byte("NO\n")), Accept: true}
	checkFindings(t, warningsOf(t, cases, checkPalindrome, "jury", right))

	// It stays silent when its case is no longer among those that would be picked.
	many := slices.Concat(casesOf(slices.Repeat([]string{"a -> YES/a"}, 300)...), cases)
	right.Case.Name = "other"
	checkFindings(t, warningsOf(t, many, checkPalindrome, "jury", right))

	right.Output = store.Bytes([]byte("yes bab"))
	if warnings := warningsOf(t, cases, checkPalindrome, "jury", right); len(warnings) != 1 {
		t.Errorf("with another right output, got %v", warnings)
	}
}

func TestAnAnswerThatIsOnlyAHintGivesNoWarning(t *testing.T) {
	wantsTwoTokens := func(_, output, _ []string, _ string) bool { return output[1] == "x" }
	checkFindings(t, warningsOf(t, casesOf("1 -> 4", "2 -> 5", "3 -> 6"), wantsTwoTokens, ""))
}

func TestCasesOfARareOutcomeAreCorrupted(t *testing.T) {
	texts := slices.Repeat([]string{"1 -> YES/1"}, 150)
	texts[77] = "1 -> NO"
	picked, _, err := pickCasesToCorrupt(casesOf(texts...))
	if err != nil || len(picked) > 20 || indexOfCase(picked, "c78") < 0 {
		t.Errorf("got %d cases, c78 at %d, and the error %v", len(picked), indexOfCase(picked, "c78"), err)
	}
}

func TestAnswersAreSplitIntoTests(t *testing.T) {
	for answer, want := range map[string]string{
		"3/1 2 3":                      "3/1 2 3",
		"YES/1 2/no/Yes 3":             "YES/1 2|no|Yes 3",
		"3/1 2 3/-1/5 6":               "3/1 2 3|-1|5 6",
		"Case #1: 2/a/b/Case #2:/NONE": "2/a/b|NONE",
	} {
		c, err := parseCase(casesOf("1 -> " + answer)[0])
		if err != nil {
			t.Fatal(err)
		}
		tests := lists.Map(splitIntoTests([]*parsedCase{c}, nil), func(test testAnswer) string { return c.answer[test.start:test.end] })
		if got := strings.ReplaceAll(strings.Join(tests, "|"), "\n", "/"); got != want {
			t.Errorf("%q: got %q, want %q", answer, got, want)
		}
	}
}

func TestALongChangeIsShownWhereItDiffers(t *testing.T) {
	start := strings.Repeat("é", 50)
	before, after := aroundDifference(start+"a", start+"b")
	if want := "…" + strings.Repeat("é", 10); before != want+"a" || after != want+"b" {
		t.Errorf("got %q and %q", before, after)
	}
}

func FuzzCorruptionsChangeTheAnswer(f *testing.F) {
	f.Add("abb", "YES/bab", "NO")
	f.Add("5/3 1 2 5 4", "7 5/2 3 1 5 4/-1", "Case 1: 0.12345 x/\xff\u00a0 007")
	f.Add("", "2/1 2/3 4", "1/1/1/1/2")
	f.Fuzz(func(t *testing.T, input, first, second string) {
		trials, err := planTrials(casesOf(input+" -> "+first, input+" -> "+second, "1 -> "+first, "2 -> "+first), nil)
		if err != nil {
			t.Fatal(err)
		}
		for _, trial := range trials {
			for _, c := range trial.corruptions {
				if slices.Equal(strings.Fields(c.output()), strings.Fields(c.of.answer)) {
					t.Errorf("%s: %s changes nothing", trial.kind.description, c.describe())
				}
			}
		}
	})
}
