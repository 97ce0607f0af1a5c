package syntax

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// line reads the value of "line:".
func (p *parser) line(n yamlnode.Node) *format.Line {
	line := &format.Line{}
	entries := n.OneOrList()
	for len(entries) > 0 && p.countPart(entries[0]) {
		entry := entries[0]
		entries = entries[1:]
		last := len(line.Fields) - 1
		if last >= 0 && holdsSpaces(line.Fields[last]) {
			p.reject(entry, "", "nothing can follow a string that may hold spaces")
		}
		if entry.IsMapping() {
			line.Fields = append(line.Fields, p.field(entry)...)
			continue
		}
		// Inside [...], YAML has cut min(a, b) at its comma, so the parts are joined again.
		source := entry.Word()
		for strings.Contains(source, " in ") && strings.Count(source, "(") > strings.Count(source, ")") &&
			len(entries) > 0 && entries[0].IsScalar() && len(source) <= maxExprLength {
			source += ", " + entries[0].Text()
			entries = entries[1:]
		}
		if len(entries) > 0 && entries[0].IsScalar() {
			p.rejectStrayComma(entry, source, entries[0])
		}
		line.Fields = append(line.Fields, p.shorthand(entry, source)...)
	}
	p.requireVisibleStrings(n, line.Fields)
	return line
}

// rejectStrayComma refuses "n, m in 1..9" and "n in 1..100,000", in which YAML's cut would leave a fixed word.
func (p *parser) rejectStrayComma(n yamlnode.Node, source string, next yamlnode.Node) {
	after := next.Text()
	touches := next.Pos().Line == n.Pos().Line && next.Pos().Column == n.Pos().Column+len(source)+1
	switch {
	case !p.inChoice && len(source) == 1 && unicode.IsLower(rune(source[0])) && strings.Contains(after, " in "):
		hint := fmt.Sprintf(`write "%s %s", with no comma; a fixed letter goes in a "choice"`, source, after)
		p.reject(n, hint, "%s has no bounds", source)
	case touches && strings.Contains(source, "..") && isDigits(source[len(source)-1:]) && len(after) == 3 && isDigits(after):
		p.reject(next, "write 100000, 100_000 or 10^5", "a comma ends a value, so it cannot group digits")
	}
}

func isDigits(s string) bool { return s != "" && bigint.AllDigits(s) }

func holdsSpaces(f format.Field) bool {
	s, ok := f.(*format.String)
	return ok && s.Allowed[' ']
}

// shorthand reads "n in 1..5", "n m in 1..5", "c in L|R" or a literal word.
func (p *parser) shorthand(n yamlnode.Node, source string) (all []format.Field) {
	names, values, declares := strings.Cut(source, " in ")
	if !declares {
		return []format.Field{p.fixedWord(n, source)}
	}
	for i, name := range strings.Fields(strings.ReplaceAll(names, ",", " ")) {
		if i == 0 || p.countPart(n) {
			all = append(all, p.declare(n, name, p.atom(n, name, values, yamlnode.Node{})))
		}
	}
	if len(all) == 0 {
		p.reject(n, "", `a name is needed before "in"`)
	}
	return all
}

func (r *nodeReader) literal(n yamlnode.Node, text string) *format.Literal {
	if strings.ContainsFunc(text, func(c rune) bool { return c < ' ' }) {
		r.reject(n, "", "fixed text is one line, with no control characters")
	}
	return &format.Literal{Text: text}
}

// field reads an entry of a line that is a mapping. It returns no field after some faults.
func (p *parser) field(n yamlnode.Node) []format.Field {
	keys, _ := decode[fieldKeys](p, n)
	chars := firstPresent(keys.Chars, keys.Pattern, keys.Balanced)
	kind := oneOf(p, n, keys, keys.Values, keys.Words, chars, keys.Array, keys.Text, keys.Line)
	switch kind {
	case keys.Values, keys.Words, keys.Line:
		p.forbid(`without "chars"`, keys.Length, keys.Count, keys.Shape)
		values := p.decorate(p.numbersAndWords(n, keys), keys)
		p.settleEnds(n, values)
		return values
	case keys.Text:
		p.forbidOthers(keys, kind)
		if kind.Text() == "" {
			p.reject(kind, `an empty line is "- text: ''"`, "fixed text within a line cannot be empty")
		}
		return []format.Field{p.literal(kind, kind.Text())}
	case chars:
		p.forbid("to a string", keys.Decimals, keys.Join, keys.Digits, keys.Before, keys.After)
		text := stringKeys{nameKey: keys.nameKey, Length: keys.Length, Chars: keys.Chars, Count: keys.Count, stringRuleKeys: keys.stringRuleKeys}
		return []format.Field{p.declaredString(n, text)}
	case keys.Array:
		p.forbidOthers(keys, kind)
		inner, ok := decode[arrayKeys](p, keys.Array)
		if ok {
			return []format.Field{p.array(keys.Array, inner)}
		}
	}
	return nil
}

// forbidOthers records a fault at each key of a field but one.
func (p *parser) forbidOthers(keys fieldKeys, only yamlnode.Node) {
	others := lists.Filter(yamlnode.Values(keys), func(n yamlnode.Node) bool { return n != only })
	p.forbid(fmt.Sprintf("beside %q", only.Key()), others...)
}

// numbersAndWords reads a field that has the key "values", "words" or "line".
func (p *parser) numbersAndWords(n yamlnode.Node, keys fieldKeys) []format.Field {
	if keys.Line.Present() {
		p.forbid(`beside "line"`, keys.Name, keys.Decimals)
		return p.joined(keys)
	}
	p.forbid(`without "line"`, keys.Join)
	var atom format.Atom
	if keys.Words.Present() {
		p.forbid("to words", keys.Decimals)
		atom = p.listedWords(keys.Words, keys.nameOr("value"))
	} else {
		atom = p.atom(keys.Values, keys.nameOr("value"), keys.Values.Word(), keys.Decimals)
	}
	return []format.Field{p.declare(n, keys.nameOr(""), atom)}
}

// atom reads ranges of numbers or a choice of words. The value of "decimals" need not be present.
func (p *parser) atom(n yamlnode.Node, name, values string, decimals yamlnode.Node) format.Atom {
	member := p.member(n, name, values)
	if member != nil {
		return member
	}
	if p.isWordList(values) && !p.readsAsNumbers(n, name, splitWords(values)) {
		p.forbid("to words", decimals)
		return p.wordList(n, name, values)
	}
	ranges := p.numberRanges(n, values)
	least, most := ranges.places, ranges.places
	if decimals.Present() {
		a, b := p.counts(decimals)
		switch {
		case a.Op != format.OpConst || b.Op != format.OpConst || b.Value.Saturated() > maxPlaces:
			p.reject(decimals, "", `"decimals" is a constant, or a range of them, up to %d`, maxPlaces)
		case b.Value.Int64() < int64(most):
			p.reject(decimals, "", "the bounds have more decimal places than this")
		case !p.failed:
			least, most = int(a.Value.Int64()), int(b.Value.Int64())
		}
	}
	return &format.Number{Var: p.rangedVar(n, name, format.RoleValue, ranges, most), MinPlaces: least}
}
