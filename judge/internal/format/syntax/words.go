package syntax

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// Words and ranges are both listed with "|". A list that plainly holds a range is read as numbers, and any
// mistake in it is an error. A list that only resembles numbers is read as words, with a warning.

// isWordList reports whether the values of a declaration are words, and not numbers.
func (t *symbolTable) isWordList(values string) bool {
	union, qualifiers := cutQualifiers(values)
	return strings.Contains(union, "|") && len(qualifiers) == 0 && !slices.ContainsFunc(strings.Split(union, "|"), t.isPlainlyRange)
}

// isPlainlyRange reports whether a text has two or more dots between operands, of which one at least is a number.
func (t *symbolTable) isPlainlyRange(text string) bool {
	low, high, found := cutAtDots(text)
	if !found || !endsWithOperand(low) || high == "" {
		return false
	}
	return t.isNumber(low) || t.isNumber(high)
}

// cutAtDots parts a text at its first run of two or more dots, or at an ellipsis.
func cutAtDots(text string) (low, high string, found bool) {
	low, high, found = strings.Cut(strings.ReplaceAll(text, "…", ".."), "..")
	return strings.TrimSpace(low), strings.TrimSpace(strings.TrimLeft(high, ".")), found
}

// isNumber reports whether a text is an expression for a number, over the names in scope.
func (t *symbolTable) isNumber(text string) bool {
	// Reading a list or a string in an expression would make the checker keep it, so those stand for zero here.
	scope := map[string]symbol{}
	for _, name := range strings.FieldsFunc(text, func(c rune) bool { return nameLength("_"+string(c)) == 1 }) {
		s, known := t.scope[name]
		if known && s.value.Type == format.TypeNumber {
			scope[name] = s
		} else if known && text != name {
			return true
		}
	}
	reader := exprParser{scope: scope}
	reader.parse(text, format.TypeNumber)
	return reader.fault == nil
}

func splitWords(values string) []string {
	return lists.Map(strings.Split(values, "|"), strings.TrimSpace)
}

// wordList reads words such as L|R, and warns if they look like numbers.
func (t *symbolTable) wordList(n yamlnode.Node, name, values string) *format.Word {
	words := splitWords(values)
	w := &format.Word{Var: t.options(n, name, words)}
	w.Var.MayBeNumber = t.isTrial && areIntegers(words)
	written := t.asNumbers(words)
	if written != "" {
		w.Warning = new(diag.Warningf(n.Pos(), "%s is read as words, though it looks like numbers", format.Quote(values)))
		w.Warning.Hint = fmt.Sprintf(`%s; if they are words, list them under the key "words"`, written)
	}
	return w
}

// asNumbers says how to write the numbers that some words look like. If they do not look like numbers, it returns "".
func (t *symbolTable) asNumbers(words []string) string {
	for _, word := range words {
		if s, known := t.scope[word]; known && s.value.Type == format.TypeSet {
			return fmt.Sprintf(`give the value a range, and add a condition such as "assert: x == 0 or x in %s"`, word)
		}
	}
	// Results such as 1-0|0-1 have a pair that falls, which no range does.
	if !slices.ContainsFunc(words, isFallingPair) {
		for _, word := range words {
			if written := t.asRange(word); written != "" {
				return fmt.Sprintf("a range is written %q", written)
			}
		}
	}
	for _, word := range words {
		low, high, hasDots := cutAtDots(word)
		switch {
		case hasDots && (isDigits(low) || isDigits(high)):
			return `a range has two ends, as in "1..9"`
		case hasDots && endsWithOperand(low) && high != "" && nameLength(high) > 0:
			return "the ends of a range are numbers, constants or earlier values"
		case isComparison(word):
			return `a range is written "1..9"`
		}
	}
	// A name alone may well be a word, as n is in y|n, so it counts only among numbers.
	allNumbers := lists.All(words, t.isNumber) && slices.ContainsFunc(words, isPlainNumber)
	for _, word := range words {
		_, isConstant := Constant(word)
		if isConstant && strings.ContainsAny(word, "^*") || allNumbers && !isPlainNumber(word) && !isFallingPair(word) {
			return fmt.Sprintf(`a list is read as numbers if it holds a range, such as "%s..%[1]s"`, word)
		}
	}
	return ""
}

// asRange returns the range that a word such as 1-100, 1~n or [1,9] looks like, or "".
func (t *symbolTable) asRange(word string) string {
	word = strings.Trim(word, "[]")
	for _, sign := range []string{"…", "–", "—", "~", "-", ","} {
		at := strings.Index(word[min(1, len(word)):], sign) + 1 // A minus at the start belongs to the number.
		if at == 0 {
			continue
		}
		low, high := word[:at], word[at+len(sign):]
		padded := len(low) > 1 && low[0] == '0' || len(high) > 1 && high[0] == '0'
		isPair := strings.ContainsAny(high, "-,") && !isPlainNumber(high) || sign == "," && isDigits(high) && len(high) == 3
		if isPlainNumber(low) && t.isNumber(high) && !padded && !isPair && !isFallingPair(word) {
			return low + ".." + high
		}
	}
	return ""
}

// isFallingPair reports whether a word is two numbers with a hyphen, of which the second is not the greater.
func isFallingPair(word string) bool {
	first, second, _ := strings.Cut(word, "-")
	low, lowOK := Constant(first)
	high, highOK := Constant(second)
	return lowOK && highOK && !low.Value.Less(high.Value)
}

// isComparison reports whether a word such as 1<=n<=100 or n≤5 has an operand on each side of a comparison, and a digit.
func isComparison(word string) bool {
	at := strings.IndexAny(word, "<>≤≥")
	return at > 0 && endsWithOperand(word[:at]) && endsWithOperand(word) && strings.ContainsAny(word, "0123456789")
}

// isPlainNumber reports whether a word is a number as an input would hold it.
func isPlainNumber(word string) bool {
	whole, fraction, pointed := strings.Cut(strings.TrimPrefix(word, "-"), ".")
	return isDigits(whole) && (!pointed || isDigits(fraction))
}

// fixedWord reads an entry of a line that declares no value.
func (p *parser) fixedWord(n yamlnode.Node, word string) *format.Literal {
	hasRange := strings.Contains(word, "..") && strings.Trim(word, ".") != ""
	if strings.Contains(word, " ") || hasRange {
		const hint = `write "n in 1..100"; a whole line of fixed words is "text: ..."`
		p.reject(n, hint, "%s is neither a value nor one fixed word", format.Quote(word))
	}
	p.hints[word] = fmt.Sprintf(`on line %d it is a fixed word; a value needs bounds, as in "%s in 1..100"`, n.Pos().Line, word)
	literal := p.literal(n, word)
	if p.looksLikeValue(word) {
		literal.Warning = new(diag.Warningf(n.Pos(), "%s is read as a fixed word, though it looks like a value", format.Quote(word)))
		literal.Warning.Hint = fmt.Sprintf(`a value is written "n in 1..100"; if it is a word, write {text: %q}`, word)
	}
	return literal
}

// looksLikeValue reports whether a fixed word is like 1-100, n=1-5, n<=100, 10^5 or L|R.
func (t *symbolTable) looksLikeValue(word string) bool {
	if name := nameLength(word); name > 0 && strings.IndexAny(word, "=:") == name {
		word = word[name+1:]
	}
	first, second, _ := strings.Cut(word, "|")
	_, isConstant := Constant(word)
	return t.asRange(word) != "" || isComparison(word) || isConstant && strings.ContainsAny(word, "^*") ||
		endsWithOperand(first) && endsWithOperand(second)
}

// listedWords reads the key "words", whose entries are words whatever they look like.
func (t *symbolTable) listedWords(n yamlnode.Node, name string) *format.Word {
	words := lists.Map(n.OneOrList(), yamlnode.Node.Text)
	if len(words) == 0 {
		t.reject(n, "", "at least one word is needed")
		words = []string{"word"}
	}
	return &format.Word{Var: t.options(n, name, words)}
}

// options declares a variable that is one of some words.
func (t *symbolTable) options(n yamlnode.Node, name string, words []string) *format.Var {
	known := map[string]bool{}
	for _, word := range words {
		if word == "" || strings.ContainsFunc(word, func(c rune) bool { return c <= ' ' }) {
			t.reject(n, "", "%s is not one word", format.Quote(word))
		} else if known[word] {
			t.reject(n, "", "the word %s is there twice", format.Quote(word))
		}
		known[word] = true
	}
	v := t.newVar(n, name, format.RoleOption, format.Integer(0), format.Integer(len(words)-1))
	v.Options = words
	return v
}
