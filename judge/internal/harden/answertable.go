package harden

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/check"
	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// answerTable records which kinds of answer occur at which values of the input's integers. It keeps an example
// of each such combination, and knows whether the problem's cases have one.
type answerTable struct {
	// testsPerFile is how many tests go in one file. It is 1 unless the answer has one line for each test,
	// because only then can the answer to a file be split among its tests.
	testsPerFile int
	entries      map[combination]*tableEntry
	// combinations holds the keys of entries in the order found, so that a seed can pick among them.
	combinations []combination
	// kinds holds the kinds of answer that have been seen.
	kinds map[string]bool
}

func newAnswerTable(testsPerFile int) *answerTable {
	return &answerTable{testsPerFile: testsPerFile, entries: map[combination]*tableEntry{}, kinds: map[string]bool{}}
}

// combination is a kind of answer at one value of one of a test's integers, such as "NO at n = 3".
type combination struct {
	kind string
	// variable is the name of the integer. It is empty in the combination that stands for the kind at any value.
	variable string
	// bound is "min" or "max" if the integer is at that bound. Otherwise it is empty, and value is set.
	bound string
	value int64
}

func (c combination) String() string {
	switch {
	case c.variable == "":
		return c.kind
	case c.bound != "":
		return fmt.Sprintf("%s at %s = %s", c.kind, c.variable, c.bound)
	}
	return fmt.Sprintf("%s at %s = %d", c.kind, c.variable, c.value)
}

// tableEntry is what is known about one combination.
type tableEntry struct {
	example classifiedTest
	// count is how many tests were seen to have the combination.
	count int
	// covered says that one of the problem's cases has the combination.
	covered bool
	// neighbours holds the latest few that were found.
	neighbours []neighbour
}

// classifiedTest is one test, with its integers and the kind of its answer.
type classifiedTest struct {
	check.Test
	scalars []check.Scalar
	kind    string
}

// neighbour is a test that is one mutation away from an example of a combination, and has another kind of answer.
// A program that is almost right tends to give both the same answer.
type neighbour struct {
	test classifiedTest
	// of is the example that was mutated.
	of classifiedTest
}

// maxExampleBytes is the length up to which a test is mutated, and is preferred to a shorter example.
const maxExampleBytes = 2 << 10

// classify splits an input into its tests, and finds the kind of each test's answer. It returns nil if the input
// is invalid, if ctx has ended, or if it cannot tell which part of the answer belongs to which test.
func (t *answerTable) classify(ctx context.Context, f *format.Format, solved SolvedInput) []classifiedTest {
	tests, err := check.Split(ctx, f, solved.Input)
	if err != nil {
		return nil
	}
	scalars, err := check.Scalars(ctx, f, solved.Input)
	if err != nil {
		return nil
	}
	answers := [][]byte{solved.Answer}
	if len(tests) > 1 {
		answers = slices.Collect(bytes.Lines(bytes.TrimSpace(solved.Answer)))
	}
	if len(answers) != len(tests) {
		return nil
	}

	classified := make([]classifiedTest, len(tests))
	for i, test := range tests {
		classified[i].Text = bytes.Clone(test.Text) // A slice would keep the whole file in memory.
		classified[i].kind = t.registerKind(kindOfAnswer(answers[i]))
	}
	for _, scalar := range scalars {
		if scalar.Name != "tests" {
			test := &classified[scalar.Test]
			test.scalars = append(test.scalars, scalar)
		}
	}
	return classified
}

// registerKind returns the name under which the table files a kind of answer. After the first few kinds, all new
// ones share a name, since so many mean that the answers are free text.
func (t *answerTable) registerKind(kind string) string {
	const maxKinds = 12
	if !t.kinds[kind] && len(t.kinds) >= maxKinds {
		kind = "something else"
	}
	t.kinds[kind] = true
	return kind
}

// combinationsOf returns the combinations that a test has. Every value of an integer counts if it has few values
// and a file holds many tests. Otherwise to cover them all would take too many files, and only its bounds count.
func (t *answerTable) combinationsOf(test classifiedTest) []combination {
	const fewValues = 64
	var found []combination
	for _, scalar := range test.scalars {
		span := float64(scalar.Max) - float64(scalar.Min) // The difference may not fit in an int64.
		c := combination{kind: test.kind, variable: scalar.Name}
		switch {
		case scalar.Min == scalar.Max:
			continue
		case t.testsPerFile > 1 && span < fewValues:
			c.value = scalar.Value
		case scalar.Value == scalar.Min:
			c.bound = "min"
		case scalar.Value == scalar.Max:
			c.bound = "max"
		default:
			continue
		}
		found = append(found, c)
	}
	return append(found, combination{kind: test.kind})
}

// add counts a test under each of its combinations. If the test is from one of the problem's cases, it covers them.
func (t *answerTable) add(test classifiedTest, fromCase bool) {
	for _, c := range t.combinationsOf(test) {
		entry, ok := t.entries[c]
		if !ok {
			entry = &tableEntry{example: test}
			t.entries[c] = entry
			t.combinations = append(t.combinations, c)
		}
		if t.isBetterExample(test, entry.example) {
			entry.example = test
		}
		entry.count++
		entry.covered = entry.covered || fromCase
	}
}

// isBetterExample reports whether a test should replace an example. A test that will be a case on its own should
// be short enough to read. Among many in a file, a longer one is better, because it has more ways to go wrong.
func (t *answerTable) isBetterExample(test, example classifiedTest) bool {
	if t.testsPerFile == 1 {
		return len(test.Text) < len(example.Text)
	}
	return len(test.Text) >= len(example.Text) && len(test.Text) <= maxExampleBytes
}

// addNeighbour keeps a neighbour of a combination that is in the table.
func (t *answerTable) addNeighbour(c combination, n neighbour) {
	const maxNeighbours = 3
	entry := t.entries[c]
	entry.neighbours = append(entry.neighbours, n)
	if len(entry.neighbours) > maxNeighbours {
		entry.neighbours = entry.neighbours[1:]
	}
}

// isRare reports whether another kind of answer is more common at the value of a combination.
func (t *answerTable) isRare(c combination) bool {
	for kind := range t.kinds {
		rival := c
		rival.kind = kind
		if entry, ok := t.entries[rival]; ok && entry.count > t.entries[c].count {
			return true
		}
	}
	return false
}

// compareCounts orders combinations by how often they were seen, with the least seen first.
func (t *answerTable) compareCounts(a, b combination) int {
	return cmp.Compare(t.entries[a].count, t.entries[b].count)
}

// uncovered returns the combinations that no case has, sorted by their variables and values.
func (t *answerTable) uncovered() []combination {
	missing := lists.Filter(t.combinations, func(c combination) bool { return !t.entries[c].covered })
	slices.SortStableFunc(missing, func(a, b combination) int {
		return cmp.Or(cmp.Compare(a.variable, b.variable), cmp.Compare(a.bound, b.bound), cmp.Compare(a.value, b.value))
	})
	return missing
}
