package verify

import (
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
)

// parsedCase is a case with its input and its answer in memory.
type parsedCase struct {
	problem.Case
	input, answer string
	lines         []line // those of the answer
}

func parseCase(c problem.Case) (*parsedCase, error) {
	input, err := c.Input.ReadAll()
	if err != nil {
		return nil, err
	}
	answer, err := c.Answer.ReadAll()
	if err != nil {
		return nil, err
	}
	parsed := &parsedCase{Case: c, input: string(input), answer: string(answer)}
	parsed.lines = splitLines(parsed.answer)
	return parsed, nil
}

// testAnswer is the part of an answer that seems to belong to one test. No output has a declared format, so this is
// a guess. A wrong guess makes malformed outputs, which the checker rejects.
type testAnswer struct {
	span
	of      *parsedCase
	outcome string // such as "YES" or "-1"; it may be empty
	body    []line // what follows the outcome
	// endsFile marks the last of several tests.
	endsFile bool
}

// splitIntoTests returns a few tests of each answer, among them the first and the last.
func splitIntoTests(cases []*parsedCase, known outcomes) []testAnswer {
	const maxTestsOfACase = 6
	startsTest := guessTestStarts(cases, known)
	var all []testAnswer
	for _, c := range cases {
		var tests []testAnswer
		start := 0
		for end := 1; end <= len(c.lines); end++ {
			if end == len(c.lines) || startsTest(c.lines[end-1], c.lines[end]) {
				tests = append(tests, newTestAnswer(c, c.lines[start:end], known))
				start = end
			}
		}
		if len(tests) > 1 {
			tests[len(tests)-1].endsFile = true
		}
		all = append(all, spread(tests, maxTestsOfACase)...)
	}
	return all
}

// guessTestStarts returns the rule that says whether a line starts another test.
func guessTestStarts(cases []*parsedCase, known outcomes) func(previous, l line) bool {
	hasOutcome := func(l line) bool { return known.of(l) != "" }
	var firstLines, laterLines []line
	for _, c := range cases {
		if len(c.lines) > 0 {
			firstLines = append(firstLines, c.lines[0])
			laterLines = append(laterLines, c.lines[1:]...)
		}
	}
	switch {
	case lists.All(firstLines, func(l line) bool { return l.labelled }):
		return func(_, l line) bool { return l.labelled }
	case lists.All(firstLines, hasOutcome):
		return func(_, l line) bool { return hasOutcome(l) }
	case slices.ContainsFunc(laterLines, func(l line) bool { return isRefusal(known.of(l)) }):
		return func(previous, l line) bool { return hasOutcome(l) || !endsWithCount(previous, len(l.tokens)) }
	}
	return func(_, _ line) bool { return false }
}

func newTestAnswer(c *parsedCase, lines []line, known outcomes) testAnswer {
	whole := lines[0].span().through(lines[len(lines)-1].span())
	test := testAnswer{span: whole, of: c, outcome: known.of(lines[0]), body: lines[1:]}
	rest := lines[0].tokens[len(strings.Fields(test.outcome)):]
	if len(rest) > 0 {
		test.body = slices.Concat([]line{{tokens: rest}}, test.body)
	}
	return test
}

// minListLength is the number of items from which they are taken for a list, and not for a pair or a single value.
const minListLength = 3

// endsWithCount reports whether a line is too short to be a list, and ends with this number.
func endsWithCount(l line, count int) bool {
	value, ok := l.last().integer()
	return ok && value == int64(count) && len(l.tokens) < minListLength
}

// countedList is a list that follows its length. Its items are the tokens of one line, or whole lines.
type countedList struct {
	count token
	items []span
}

// countedList finds the list whose length is in one of the first two lines of the body.
func (t testAnswer) countedList() (list countedList, found bool) {
	for i := 0; i < 2 && i+1 < len(t.body); i++ {
		header, rest := t.body[i], t.body[i+1:]
		if endsWithCount(header, len(rest)) {
			return countedList{header.last(), lists.Map(rest, line.span)}, true
		}
		if endsWithCount(header, len(rest[0].tokens)) {
			return countedList{header.last(), lists.Map(rest[0].tokens, func(t token) span { return t.span })}, true
		}
	}
	return countedList{}, false
}

// claim finds a number, such as a cost, that comes before a solution and is not its length.
func (t testAnswer) claim() (claim token, found bool) {
	if len(t.body) < 2 || len(t.body[0].tokens) >= minListLength {
		return token{}, false
	}
	claim = t.body[0].tokens[0]
	list, isCounted := t.countedList()
	if isCounted {
		return claim, claim.isNumber() && claim != list.count
	}
	return claim, claim.isNumber() && len(t.body[1].tokens) > len(t.body[0].tokens)
}

// position says where an item is among its like. The only item is the first.
type position int

const (
	atStart position = iota + 1
	inMiddle
	atEnd
)

func positionOf(index, length int) position {
	switch index {
	case 0:
		return atStart
	case length - 1:
		return atEnd
	}
	return inMiddle
}

// place is a kind of position in the body of a test. Tokens at the same place likely mean the same.
type place struct{ line, token position }

// lineSite is a line that may be corrupted.
type lineSite struct {
	line
	test  testAnswer
	place place
}

// isInListOfNumbers reports whether the line has only numbers, and is a list or a row of one.
func (l lineSite) isInListOfNumbers() bool {
	return l.isNumbers() && max(len(l.tokens), len(l.test.body)) >= minListLength
}

// tokenSite is a token that may be corrupted.
type tokenSite struct {
	token
	in    lineSite
	place place
}

// spreadIndexes returns the few indexes of a list at which it is corrupted.
func spreadIndexes(length int) []int {
	const maxIndexes = 5
	indexes := make([]int, length)
	for i := range indexes {
		indexes[i] = i
	}
	return spread(indexes, maxIndexes)
}

func (t testAnswer) lineSites() []lineSite {
	return lists.Map(spreadIndexes(len(t.body)), func(i int) lineSite {
		return lineSite{t.body[i], t, place{line: positionOf(i, len(t.body))}}
	})
}

func (l lineSite) tokenSites() []tokenSite {
	return lists.Map(spreadIndexes(len(l.tokens)), func(i int) tokenSite {
		return tokenSite{l.tokens[i], l, place{l.place.line, positionOf(i, len(l.tokens))}}
	})
}

// sites has all that may be corrupted in the answers of some cases.
type sites struct {
	tests  []testAnswer
	lines  []lineSite
	tokens []tokenSite
}

func findSites(cases []*parsedCase, known outcomes) sites {
	found := sites{tests: splitIntoTests(cases, known)}
	for _, test := range found.tests {
		found.lines = append(found.lines, test.lineSites()...)
	}
	for _, l := range found.lines {
		found.tokens = append(found.tokens, l.tokenSites()...)
	}
	return found
}
