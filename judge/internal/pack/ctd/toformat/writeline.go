package toformat

import (
	"strconv"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// maxListedChars is the most single characters that are written as words, and not as an alphabet.
const maxListedChars = 10

// plainWord matches the words that can stand without a key: nothing takes them for numbers or ranges.
var plainWord = text.LazyRegexp(`^([A-Za-z]+|-?\d+|[.#*+?@-])$`)

func (w writer) line(l *line) (m mapping) {
	only := onlyPart(l)
	switch {
	case len(l.fields) == 0 || only.isText():
		m.addScalar("text", only.text)
	case only.array != nil && w.isCharsInRow(only.array):
		m = mapping{{key: "string", mapping: w.charsInRow(only.array)}}
	case only.array != nil:
		m = mapping{{key: "array", mapping: w.array(only.array)}}
	case only.value != nil && isWrittenAsString(only.value):
		m = mapping{{key: "string", mapping: w.named(only.value, w.stringKeys(only.value))}}
	default:
		m.add("line", w.fields(l.fields))
	}
	return m
}

// fields writes the value of "line". Neighbours with the same bounds share them, as in "x y in 1..9".
func (w writer) fields(fields [][]part) string {
	var written []string
	var names []string
	for i, field := range fields {
		values := w.shortValues(field)
		if values == "" {
			written = append(written, w.field(field))
			continue
		}
		names = append(names, w.of(field[0].value))
		if i+1 == len(fields) || w.shortValues(fields[i+1]) != values {
			written = append(written, scalar(strings.Join(names, " ")+" in "+values))
			names = nil
		}
	}
	return flowList(written)
}

// shortValues returns what follows "in" for a field that can be written so, or "".
func (w writer) shortValues(field []part) string {
	v := field[0].value
	switch {
	case len(field) > 1 || v == nil || v.isFloat || v.isSymmetric || v.diagonal != nil || isWrittenAsString(v):
		return ""
	case v.role == numberValue:
		return w.bounds(v)
	}
	return wordsText(v.words)
}

// wordsText writes words as in L|R. It returns "" for those that need the key "words".
func wordsText(words []string) string {
	if len(words) < 2 || !lists.All(words, plainWord().MatchString) {
		return ""
	}
	return strings.Join(words, "|")
}

func isWrittenAsString(v *variable) bool {
	return v.role == stringValue || len(v.words) > maxListedChars
}

// field writes a field that has no short form.
func (w writer) field(parts []part) string {
	p := parts[0]
	switch {
	case len(parts) > 1:
		return w.joined(parts)
	case p.array != nil && w.isCharsInRow(p.array):
		return w.charsInRow(p.array).flow()
	case p.array != nil:
		return mapping{{key: "array", mapping: w.array(p.array)}}.flow()
	case p.value != nil && isWrittenAsString(p.value):
		return w.named(p.value, w.stringKeys(p.value)).flow()
	case p.value != nil:
		return w.named(p.value, w.valueKeys(p.value)).flow()
	case plainWord().MatchString(p.text) && (len(p.text) > 1 || strings.ToUpper(p.text) == p.text):
		return scalar(p.text)
	}
	return mapping{{key: "text", value: scalar(p.text)}}.flow()
}

// joined writes numbers, words and fixed texts that touch.
func (w writer) joined(parts []part) string {
	inner := lists.Map(parts, func(p part) string {
		if values := w.shortValues([]part{p}); values != "" {
			return scalar(w.of(p.value) + " in " + values)
		}
		if p.value != nil {
			return w.named(p.value, w.valueKeys(p.value)).flow()
		}
		return w.field([]part{p})
	})
	return mapping{{key: "join", value: `""`}, {key: "line", value: flowList(inner)}}.flow()
}

func (w writer) named(v *variable, keys mapping) mapping {
	return append(mapping{{key: "name", value: w.of(v)}}, keys...)
}

// valueKeys writes the values of a number or a word.
func (w writer) valueKeys(v *variable) (m mapping) {
	switch {
	case v.role == numberValue:
		m.addScalar("values", w.bounds(v))
	case wordsText(v.words) != "":
		m.addScalar("values", wordsText(v.words))
	default:
		m.add("words", flowList(lists.Map(v.words, quoted)))
	}
	// Only a matrix has these keys. Anywhere else the parser refuses them, and their rules are then left out.
	if v.isSymmetric {
		m.add("symmetric", "true")
	}
	if v.diagonal != nil {
		m.addScalar("diagonal", w.term(v.diagonal))
	}
	fewest, most := strconv.Itoa(v.decimals.fewest), strconv.Itoa(v.decimals.most)
	if fewest != most {
		m.add("decimals", fewest+".."+most)
	} else if v.decimals.most > 0 {
		m.add("decimals", most)
	}
	return m
}

func (w writer) stringKeys(v *variable) (m mapping) {
	alphabet := alphabetOf(v.pattern)
	hasAlphabet := alphabet != "" && v.high != nil
	switch {
	case !hasAlphabet && !v.isNarrowed:
	case same(v.low, v.high):
		m.addScalar("length", w.term(v.low))
	default:
		m.addScalar("length", w.bounds(v))
	}
	if hasAlphabet {
		m.addChars(alphabet)
	} else {
		m.add("pattern", quoted(patternText(v.pattern)))
	}
	return m
}

// addChars appends the key "chars". An alphabet such as 01 gets quotes, so that no reader takes it for a number.
func (m *mapping) addChars(chars string) {
	if strings.Trim(chars, digitChars) == "" {
		m.add("chars", quoted(charsText(chars)))
	} else {
		m.addScalar("chars", charsText(chars))
	}
}

// isPlain reports whether a loop has no rules, and nothing refers to it.
func (w writer) isPlain(l *loop) bool {
	hasRules := l.element != nil && len(l.body) > 0 || l.distinct != nil || l.sorted != nil || l.sums != nil
	return !hasRules && l.count != nil && w.uses[l.index] == 0 && w.uses[l.element] == 0
}

// isCharsInRow reports whether an array is just characters in a row.
func (w writer) isCharsInRow(l *loop) bool {
	v := l.element
	return l.separator == "" && v.pattern != nil && v.high.equals(1) && v.low.equals(1) && w.isPlain(l)
}

func (w writer) charsInRow(l *loop) (m mapping) {
	m.addScalar("length", w.term(l.count))
	m.addChars(printableCharsOf(l.element.pattern))
	return w.named(l.element, m)
}

func (w writer) array(l *loop) (m mapping) {
	m.add("name", w.of(l.element))
	m.addScalar("length", w.term(l.count))
	w.names[l.index] = "i"
	m = append(m, w.elementKeys(l)...)
	if l.isPermutation() {
		m.add("permutation", "true")
	} else if l.distinct != nil {
		m.add("distinct", "true")
	}
	if l.separator != " " {
		m.add("separator", quoted(l.separator))
	}
	if l.sorted != nil && l.descending {
		m.add("sorted", "descending")
	} else if l.sorted != nil {
		m.add("sorted", "true")
	}
	return append(m, w.rules(l.body)...)
}

func (l *loop) isPermutation() bool {
	v := l.element
	first, isConstant := v.low.asInteger()
	return l.distinct != nil && l.sorted == nil && v.isInteger() && isConstant && same(plus(v.high, 1-first), l.count)
}

func (w writer) elementKeys(l *loop) mapping {
	v := l.element
	if v.role == stringValue || isWrittenAsString(v) && l.separator == " " {
		return mapping{{key: "values", mapping: w.stringKeys(v)}}
	}
	return w.valueKeys(v)
}

// table writes a repeat of rows of equal length as a grid or a matrix. It returns nil for any other.
func (w writer) table(l *loop) mapping {
	if len(l.body) != 1 || !w.isPlain(l) {
		return nil
	}
	var m mapping
	start := func(cell *variable, columns *term) {
		m.add("name", w.of(cell))
		m.addScalar("rows", w.term(l.count))
		m.addScalar("cols", w.term(columns))
	}
	only := onlyPart(l.body[0])
	row, s := only.array, only.value
	switch {
	case s != nil && s.role == stringValue && alphabetOf(s.pattern) != "" && same(s.low, s.high) && w.uses[s] == 0:
		start(s, s.low)
		m.addChars(alphabetOf(s.pattern))
		return mapping{{key: "grid", mapping: m}}
	case row != nil && w.isCharsInRow(row):
		start(row.element, row.count)
		m.addChars(printableCharsOf(row.element.pattern))
		return mapping{{key: "grid", mapping: m}}
	case row != nil && w.isPlain(row) && row.separator == " ":
		start(row.element, row.count)
		return mapping{{key: "matrix", mapping: append(m, w.elementKeys(row)...)}}
	}
	return nil
}
