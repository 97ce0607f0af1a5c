package declare

import (
	"cmp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/gavel-judge/gavel/judge/internal/format/infer/layout"
	"github.com/gavel-judge/gavel/judge/internal/format/infer/observe"
	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// isDigitString reports whether tokens that could be numbers are better taken for strings of digits. That is so if
// an earlier value gives their length, or if they use only a few of the digits, as binary strings do.
func (w *writer) isDigitString(c *observe.Column) bool {
	const longEnough, fewDigits, enoughEach = 4, 3, 5
	used := seenAlphabet(&c.Strings.Chars)
	if used.without(digits) != "" {
		return false
	}
	length := c.Strings.Length
	if w.lengthVariable(length) != nil && (length.Max >= longEnough || length.Max > 1 && c.Count >= longEnough) {
		return true
	}
	// Numbers that reach a bound such as 1000 or 999 use few digits too.
	reachesRoundBound := c.Integers.Count == c.Count && (c.Integers.Max == roundUp(c.Integers.Max) || c.Integers.Max%10 == 9)
	usesFewDigits := 1 < len(used) && len(used) <= fewDigits && countOf(used, &c.Strings.Chars) >= enoughEach*len(used)
	return usesFewDigits && length.Max >= longEnough && len(c.Strings.Words) != 1 && !reachesRoundBound
}

// lengthVariable returns the variable that the lengths of some strings always equal, or nil. Of several it prefers one
// that counts nothing else, as the width of a grid does.
func (w *writer) lengthVariable(length *observe.Numbers) *variable {
	var candidates []*variable
	for _, seen := range length.Comparisons {
		// A word among other values that always has one length may equal a number by chance.
		isCredible := w.lengthSlots[seen.Slot] || length.Min < length.Max
		if v := w.variables[seen.Slot]; v != nil && seen.AlwaysEqual() && isCredible && length.Max > 1 {
			candidates = append(candidates, v)
		}
	}
	unused := lists.Filter(candidates, func(v *variable) bool { return len(w.sizesFrom(v.slot)) == 0 })
	return cmp.Or(slices.Concat(unused, candidates)...)
}

// addLengthVariable lets later values be bounded by the length of a string, unless another variable is that length.
func (w *writer) addLengthVariable(name string, slot layout.Slot, length *observe.Numbers) {
	if slot == 0 || w.lengthVariable(length) != nil {
		return
	}
	v := &variable{name: "len(" + name + ")", slot: slot, seen: length, isSize: true}
	v.bounds = w.widen(length, sizeRole)
	w.variables[slot] = v
}

// findLengthSlots notes the slots that the lengths of some strings among the items always equal.
func (w *writer) findLengthSlots(items []observe.Item) {
	note := func(length *observe.Numbers) {
		for _, seen := range length.Comparisons {
			if seen.AlwaysEqual() && length.Max > 1 {
				w.lengthSlots[seen.Slot] = true
			}
		}
	}
	for _, item := range items {
		switch {
		case item.Repeat != nil:
			w.findLengthSlots(item.Repeat.Body)
		case item.Line.Text != nil:
			note(item.Line.Text.Whole.Length)
		case len(item.Line.Fields) == 1:
			note(item.Line.Fields[0].Strings.Length)
		}
	}
}

// stringField declares tokens that are not numbers.
func (l *lineWriter) stringField(c *observe.Column) field {
	words := l.words(c, len(l.columns) > 1)
	if len(words) == 1 {
		return field{node: mapping(entry{"text", quoted(words[0])})}
	}
	if joined := l.joined(c); joined != nil {
		return field{node: joined}
	}
	if len(words) == 0 {
		name := l.newName(stringNames)
		keys := append([]entry{{"name", plain("%s", name)}}, l.stringKeys(name, c)...)
		return field{name: name, node: mapping(keys...), isString: true}
	}
	name := l.newName("word kind")
	if arePlainWords(words) {
		return field{name: name, values: strings.Join(words, "|"), isWord: true}
	}
	return field{name: name, node: mapping(entry{"name", plain("%s", name)}, wordsKey(words))}
}

func arePlainWords(words []string) bool {
	return lists.All(words, func(word string) bool { return alphabet(word).without(lowerCase+upperCase) == "" })
}

func wordsKey(words []string) entry { return entry{"words", list(lists.Map(words, quoted)...)} }

// words returns the tokens of a column if they are believed to be all that it can have, and otherwise nil.
func (w *writer) words(c *observe.Column, sharesLine bool) []string {
	seen := c.Strings.Words
	if len(seen) == 0 || w.lengthVariable(c.Strings.Length) != nil {
		return nil
	}
	singles := lists.Count(seen, func(word observe.Word) bool { return word.Count == 1 })
	const manyWords = 12
	areRepeated := c.Count >= 2*len(seen) && singles*3 <= len(seen)
	if len(seen) > manyWords {
		// So many are all that there can be only if none is rare, and they are more than single letters.
		areRepeated = singles == 0 && !w.hasFewCases && c.Strings.Length.Max > 1
	}
	// Where few cases repeat nothing, capitals or punctuation beside other values are still more likely keywords than data.
	const fewKeywords = 4
	looksLikeKeyword := func(word observe.Word) bool {
		return alphabet(word.Text).without(upperCase+"_") == "" || len(word.Text) <= 2 && alphabet(word.Text).punctuation() == alphabet(word.Text)
	}
	areKeywords := (sharesLine || c.Strings.Length.Max == 1) && len(seen) <= fewKeywords && lists.All(seen, looksLikeKeyword)
	if !areRepeated && !areKeywords {
		return nil
	}
	words := lists.Map(seen, func(word observe.Word) string { return word.Text })
	slices.Sort(words)
	return words
}

// stringKeys declares the length and the characters of the tokens of a column.
func (w *writer) stringKeys(name string, c *observe.Column) []entry {
	if pattern := w.patternOfParts(c); pattern != "" {
		return []entry{{"pattern", patternNode(pattern)}}
	}
	if pattern := patternOfDecimals(c); pattern != "" {
		w.noteUnexplained("%s is sometimes a negative zero, so it is declared as text.", name)
		return []entry{{"pattern", patternNode(pattern)}}
	}
	s := c.Strings
	keys := []entry{w.lengthKey(name, s.Length)}
	if pattern := patternOfLongIntegers(s); pattern != "" {
		return append(keys, entry{"pattern", patternNode(pattern)})
	}
	if pairs := w.balancedPairs(s); pairs != "" {
		w.noteRule("the brackets of %s are balanced", name)
		if others := widenedAlphabet(&s.Chars).without(pairs); others != "" {
			keys = append(keys, entry{"chars", quoted(others.chars())})
			w.noteUnexplained("%s may be an expression, of which only the brackets are understood.", name)
		}
		return append(keys, entry{"balanced", quoted(string(pairs))})
	}
	return append(keys, w.charactersKey(name, s))
}

// charactersKey declares the characters of some strings, by a pattern if their first or last ones are special.
func (w *writer) charactersKey(name string, s *observe.Strings) entry {
	if pattern := w.patternOfEnds(s); pattern != "" {
		return entry{"pattern", patternNode(pattern)}
	}
	const mostPlainPunctuation = 2
	chars := widenedAlphabet(&s.Chars)
	if len(chars.punctuation()) > mostPlainPunctuation && len(chars) > len(digits) {
		w.noteUnexplained("No structure was found in %s, so new inputs have its characters in any order.", name)
	}
	return entry{"chars", charsNode(chars)}
}

func charsNode(chars alphabet) *yaml.Node {
	if chars.without(lowerCase+upperCase) == "" && strings.Contains(chars.chars(), "-") {
		return plain("%s", chars.chars())
	}
	return quoted(chars.chars())
}

func (w *writer) lengthKey(name string, length *observe.Numbers) entry {
	const enoughToBeFixed = 3
	if v := w.lengthVariable(length); v != nil {
		return entry{"length", plain("%s", v.name)}
	}
	if length.Min == length.Max && (length.Count >= enoughToBeFixed || length.Max == 1) {
		return entry{"length", plain("%d", length.Max)}
	}
	declared := w.integers("len("+name+")", subject{seen: length, role: sizeRole, isLength: true})
	return entry{"length", plain("%s", declared.values)}
}

// balancedPairs returns the pairs of brackets that some strings hold, if they are believed to be always balanced.
func (w *writer) balancedPairs(s *observe.Strings) alphabet {
	if s.IsUnbalanced || !w.allowsListRules() {
		return ""
	}
	var pairs alphabet
	for i := 0; i < len(observe.Brackets); i += 2 {
		if s.Chars[observe.Brackets[i]] > 0 {
			pairs += alphabet(observe.Brackets[i : i+2])
		}
	}
	return pairs
}
