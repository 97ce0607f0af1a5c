package observe

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format/infer/layout"
)

// Parts holds the runs of letters and digits of tokens that all have the same punctuation, as "12:30" and "9:05" do.
type Parts struct {
	Runs []*Column
	// Punctuation has the text before each run, and then that after the last.
	Punctuation []string
}

// add records a token, and reports whether it has the punctuation of those before it.
func (p *Parts) add(token []byte, values *layout.Values) bool {
	const mostRuns = 6
	isFirst := p.Punctuation == nil
	for i := 0; i <= mostRuns; i++ {
		punctuation := leading(token, false)
		run := leading(token[len(punctuation):], true)
		token = token[len(punctuation)+len(run):]
		if isFirst {
			p.Punctuation = append(p.Punctuation, string(punctuation))
		}
		if i >= len(p.Punctuation) || p.Punctuation[i] != string(punctuation) {
			return false
		}
		if len(run) == 0 {
			return i == len(p.Runs) && i > 0 && p.hasPunctuation()
		}
		if isFirst {
			p.Runs = append(p.Runs, &Column{Integers: newNumbers(nil), Strings: newStrings(nil)})
		}
		if i >= len(p.Runs) {
			return false
		}
		p.Runs[i].add(run, values)
	}
	return false
}

func (p *Parts) hasPunctuation() bool {
	return slices.ContainsFunc(p.Punctuation, func(text string) bool { return text != "" })
}

// leading returns the letters and digits at the start of a text, or else the other characters there.
func leading(text []byte, alphanumeric bool) []byte {
	end := 0
	for end < len(text) && IsAlphanumeric(text[end]) == alphanumeric {
		end++
	}
	return text[:end]
}

// IsAlphanumeric reports whether a character is an ASCII letter or digit.
func IsAlphanumeric(char byte) bool {
	return 'a' <= char && char <= 'z' || 'A' <= char && char <= 'Z' || '0' <= char && char <= '9'
}
