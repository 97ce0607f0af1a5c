package syntax

import (
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// alphabet reads the keys "chars" and "count" of a grid that has so many cells.
func (p *parser) alphabet(keys alphabetKeys, cells *format.Expr) format.Alphabet {
	a := format.Alphabet{Source: keys.Chars.Word()}
	p.addChars(keys.Chars, &a, expandRanges(a.Source))
	p.charCounts(keys.Count, &a, cells)
	implyCountBounds(&a, cells, cells)
	return a
}

// addChars adds to an alphabet those of some characters that it lacks.
func (p *parser) addChars(n yamlnode.Node, a *format.Alphabet, chars string) {
	for _, c := range []byte(chars) {
		if c < ' ' || c > '~' {
			p.reject(n, "", "an alphabet holds printable ASCII characters only")
		} else if !a.Allowed[c] {
			a.Allowed[c] = true
			a.Chars += string(rune(c))
		}
	}
	a.Uncounted = a.Chars
}

// charCounts reads the value of "count", which need not be present, into the alphabet of at most so many cells.
func (p *parser) charCounts(counts yamlnode.Node, a *format.Alphabet, cells *format.Expr) {
	if !counts.Present() {
		return
	}
	least := format.Integer(0)
	for _, pair := range counts.Pairs() {
		if len(pair.Name) != 1 || !a.Allowed[pair.Name[0]] {
			p.reject(pair.Key, "", "%s is not one of the characters %s", format.Quote(pair.Name), format.Quote(a.Source))
			continue
		}
		lo, hi := p.counts(pair.Value)
		count := p.newVar(pair.Value, "count("+pair.Name+")", format.RoleTally, lo, hi)
		a.Counts = append(a.Counts, format.CharCount{Char: pair.Name[0], Var: count})
		a.Uncounted = strings.Replace(a.Uncounted, pair.Name, "", 1)
		least = format.Binary(format.OpAdd, least, lo)
	}
	p.requireAtMost(counts, least, cells, "there is no room for so many characters")
	implyBounds(cells, least, nil)
}

// expandRanges spells out a-z, 0-9 and !-~. Any other hyphen, as in +-*, is itself.
func expandRanges(s string) string {
	var out []byte
	for i := 0; i < len(s); i++ {
		if i+2 >= len(s) || s[i+1] != '-' || !isCharRange(s[i], s[i+2]) {
			out = append(out, s[i])
			continue
		}
		for c := s[i]; c <= s[i+2]; c++ {
			out = append(out, c)
		}
		i += 2
	}
	return string(out)
}

func isCharRange(from, to byte) bool {
	if to == '~' {
		return from == ' ' || from == '!'
	}
	return slices.ContainsFunc([]string{"az", "AZ", "09"}, func(class string) bool {
		return class[0] <= from && from < to && to <= class[1]
	})
}

// alphabetKeys are the keys that say which characters a string or a grid has.
type alphabetKeys struct {
	Chars node `json:"chars" value:"chars"`
	Count node `json:"count,omitempty" value:"charCounts"`
}
