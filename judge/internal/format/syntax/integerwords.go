package syntax

import (
	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// A list of integers such as 1|2|5 is words, as it was in format version 1, unless some rule needs it as a number.
// That is known only after the rules that follow it, so a declaration with such a list is read twice. The first
// reading takes them all for words and records no fault. The second reads as numbers those that were needed so.

// declaration identifies a variable across the two readings. The values of "x y in 1|2" share a place.
type declaration struct {
	pos  diag.Pos
	name string
}

// readsAsNumbers reports whether a list of words is to be read as numbers. On a first reading it is not, and
// a list of integers makes that reading a trial.
func (t *symbolTable) readsAsNumbers(n yamlnode.Node, name string, words []string) bool {
	if t.numericWords == nil && areIntegers(words) {
		t.isTrial = true
	}
	return t.numericWords[declaration{pos: n.Pos(), name: name}]
}

// areIntegers reports whether each word is an integer, written as an input would have to write it.
func areIntegers(words []string) bool {
	return lists.All(words, func(word string) bool {
		digits := word
		if len(word) > 1 && word[0] == '-' && word[1] != '0' {
			digits = word[1:]
		}
		return isDigits(digits) && (digits == "0" || digits[0] != '0')
	})
}

// needAsNumber notes that a rule needs the value of a variable, which may be nil, as a number.
// It reports whether the variable is one of some integers that are words for now.
func needAsNumber(v *format.Var) bool {
	if v == nil || !v.MayBeNumber {
		return false
	}
	v.NeededAsNumber = true
	return true
}

// wordsNeededAsNumbers returns what a trial reading has found out for the second one. The result is not nil.
func wordsNeededAsNumbers(f *format.Format) map[declaration]bool {
	needed := map[declaration]bool{}
	for _, v := range f.Vars {
		if v.NeededAsNumber {
			needed[declaration{pos: v.Pos, name: v.Name}] = true
		}
	}
	return needed
}
