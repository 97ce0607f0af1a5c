package syntax

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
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

// fixedWord reads an entry of a line that declares no value.
func (p *parser) fixedWord(n yamlnode.Node, word string) *format.Literal {
	hasRange := strings.Contains(word, "..") && strings.Trim(word, ".") != ""
	if strings.Contains(word, " ") || hasRange {
		const hint = `write "n in 1..100"; a whole line of fixed words is "text: ..."`
		p.reject(n, hint, "%s is neither a value nor one fixed word", format.Quote(word))
	}
	p.hints[word] = fmt.Sprintf(`on line %d it is a fixed word; a value needs bounds, as in "%s in 1..100"`, n.Pos().Line, word)
	return p.literal(n, word)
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
	name := keys.nameOr("")
	kind := oneOf(p, n, keys, keys.Values, keys.Chars, keys.Array)
	switch kind {
	case keys.Values:
		p.forbid(`without "chars"`, keys.Length, keys.Count)
		atom := p.atom(keys.Values, keys.nameOr("value"), keys.Values.Word(), keys.Decimals)
		return []format.Field{p.declare(n, name, atom)}
	case keys.Chars:
		p.forbid("to a string", keys.Decimals)
		if keys.Length.Present() {
			alphabet := alphabetKeys{Chars: keys.Chars, Count: keys.Count}
			return []format.Field{p.declaredString(n, stringKeys{nameKey: keys.nameKey, Length: keys.Length, alphabetKeys: alphabet})}
		}
		p.reject(n, "", `the key "length" is missing`)
	case keys.Array:
		p.forbid(`beside "array"`, keys.Name, keys.Decimals, keys.Length, keys.Count)
		inner, ok := decode[arrayKeys](p, keys.Array)
		if ok {
			return []format.Field{p.array(keys.Array, inner)}
		}
	}
	return nil
}

// atom reads a range of numbers or a choice of words. The value of "decimals" need not be present.
func (p *parser) atom(n yamlnode.Node, name, values string, decimals yamlnode.Node) format.Atom {
	if strings.Contains(values, "|") {
		p.forbid("to words", decimals)
		words := strings.Split(values, "|")
		for i := range words {
			words[i] = strings.TrimSpace(words[i])
		}
		return &format.Word{Var: p.options(n, name, words)}
	}
	lo, hi := p.bounds(n, values)
	least, most := lo.Places, lo.Places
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
	return &format.Number{Var: p.newVar(n, name, format.RoleValue, lo.Scaled(most), hi.Scaled(most)), MinPlaces: least}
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
