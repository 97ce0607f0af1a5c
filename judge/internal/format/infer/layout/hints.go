package layout

import (
	"bytes"

	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// hints are what the inputs suggest about their layout as a whole. With a single sample many layouts fit by chance, and
// these tell the likely ones.
type hints struct {
	// firstLineCountsAnswers says that each input starts with the number of lines in its answer, as a count of tests does.
	firstLineCountsAnswers bool
	// endsWithSentinel says that each input ends with a line such as "0 0".
	endsWithSentinel bool
}

func hintsOf(inputs []Input) hints {
	countsAnswers := func(input Input) bool {
		first, _, _ := bytes.Cut(input.Text, []byte{'\n'})
		return input.AnswerLines > 0 && ParseInteger(bytes.TrimSpace(first)) == int64(input.AnswerLines)
	}
	hasSeveralAnswers := func(input Input) bool { return input.AnswerLines > 1 }
	endsWithSentinel := func(input Input) bool {
		last := lastLine(input.Text)
		return bytes.Count(input.Text, []byte{'\n'}) > 2 && looksLikeSentinel(last)
	}
	return hints{
		firstLineCountsAnswers: lists.All(inputs, countsAnswers) && lists.Count(inputs, hasSeveralAnswers) > 0,
		endsWithSentinel:       lists.All(inputs, endsWithSentinel),
	}
}

// costOfIgnoring is the cost of a whole layout that goes against the hints.
func (h hints) costOfIgnoring(items []Item) cost {
	last, endsWithRepeat := items[len(items)-1].(*Repeat)
	followsCount := endsWithRepeat && len(items) == 2 && last.Count != nil && *last.Count == Size{Formula: Value}
	followsSentinel := endsWithRepeat && last.Sentinel != ""
	// If both hints are there, one of them is chance. That is likelier of the count.
	switch {
	case followsSentinel && h.endsWithSentinel:
		return 0
	case followsCount && (!h.endsWithSentinel || last.OnlyLine() != nil):
		return 0
	case followsCount:
		return costOfIgnoringSentinel
	case h.firstLineCountsAnswers:
		return costOfIgnoringCount
	case h.endsWithSentinel:
		return costOfIgnoringSentinel
	}
	return 0
}
