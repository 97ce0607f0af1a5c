package layout

import (
	"bytes"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// sentinels lists the lines that could end a repeat which starts at a state.
func (s *search) sentinels(at *state) []string {
	const mostLines = 200
	found := []string{lastLineAsSentinel(at)}
	c := at.cursors[0]
	for range mostLines {
		var row Row
		ok := c.peek(&row)
		s.workLeft -= row.work()
		if !ok {
			break
		}
		if looksLikeSentinel(row) {
			found = append(found, row.tidied())
			break
		}
		c.skip(len(row.Text))
	}
	return lists.Filter(lists.Unique(found), func(sentinel string) bool { return sentinel != "" })
}

// longestSentinel is the most characters that a sentinel is taken to have.
const longestSentinel = 40

// lastLineAsSentinel returns the line with which every input ends, if it could be a sentinel, or else "".
func lastLineAsSentinel(at *state) string {
	const enoughInputs = 3
	last := lastLine(at.cursors[0].rest)
	for i := range at.cursors {
		if other := lastLine(at.cursors[i].rest); other.tidied() != last.tidied() {
			return ""
		}
	}
	if looksLikeSentinel(last) || len(at.cursors) >= enoughInputs {
		return last.tidied()
	}
	return ""
}

// lastLine returns the last line of a text that is not blank. It returns an empty one if that is too long for a sentinel.
func lastLine(text []byte) Row {
	text = bytes.TrimRight(text, Blanks+"\n")
	text = text[max(len(text)-longestSentinel-1, 0):]
	text = text[bytes.LastIndexByte(text, '\n')+1:]
	if len(text) > longestSentinel {
		return Row{}
	}
	return newRow(text)
}

// looksLikeSentinel reports whether a row is made of the tokens with which problems usually end a list.
func looksLikeSentinel(row Row) bool {
	if row.Tokens == 0 || len(row.Text) > longestSentinel {
		return false
	}
	usual := []string{"0", "-1", "0.0", "#", "*", ".", "$", "end", "eof", "exit", "quit", "stop", "done", "q"}
	tokens := strings.Fields(strings.ToLower(string(row.Text)))
	return lists.All(tokens, func(token string) bool { return token == tokens[0] && slices.Contains(usual, token) })
}
