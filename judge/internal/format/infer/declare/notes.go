package declare

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/format/infer/observe"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// notes collects what the reader of a format is told beside it.
type notes struct {
	// widened has a phrase for each value whose bounds are beyond those that were seen.
	widened []string
	// rules has a phrase for each rule that is believed because it holds in every case.
	rules []string
	// guesses and unexplained are whole sentences.
	guesses, unexplained []string
}

// noteWidening notes the bounds of some integers, if they are not those that were seen.
func (n *notes) noteWidening(name string, seen *observe.Numbers, bounds interval) {
	switch reached := (interval{seen.Min, seen.Max}); {
	case bounds == reached:
	case seen.Min == seen.Max:
		n.noteWidened(name, number(seen.Min))
	default:
		n.noteWidened(name, reached.String())
	}
}

func (n *notes) noteWidened(name, seen string) {
	n.widened = append(n.widened, fmt.Sprintf("%s (seen: %s)", name, seen))
}

func (n *notes) noteRule(format string, args ...any) {
	n.rules = append(n.rules, fmt.Sprintf(format, args...))
}

func (n *notes) noteGuess(format string, args ...any) {
	n.guesses = append(n.guesses, fmt.Sprintf(format, args...))
}

func (n *notes) noteUnexplained(format string, args ...any) {
	n.unexplained = append(n.unexplained, fmt.Sprintf(format, args...))
}

// allGuesses returns the sentences about the bounds, the rules and all else that is guessed.
func (n *notes) allGuesses(hasFewCases bool) []string {
	var sentences []string
	if hasFewCases {
		sentences = append(sentences, "The real bounds are probably larger than these few cases show: take them from the statement.")
	}
	if len(n.widened) == 0 {
		sentences = append(sentences, "The bounds are the least and the greatest values in the cases.")
	} else {
		sentences = append(sentences, "These bounds were widened: "+text.List(lists.Unique(n.widened))+".")
	}
	if len(n.rules) > 0 {
		sentences = append(sentences, "This holds in every case, and may be chance: "+strings.Join(lists.Unique(n.rules), "; ")+".")
	}
	return slices.Concat(sentences, n.guesses)
}
