package syntax

import (
	"errors"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/pattern"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// stringParser reads the keys of one string.
type stringParser struct {
	*parser
	node yamlnode.Node
	keys stringKeys
	text *format.String
}

// declaredString reads a string that is not an element of an array, and brings its name into scope.
func (p *parser) declaredString(n yamlnode.Node, keys stringKeys) format.Atom {
	s := p.stringField(n, keys.nameOr("string"), keys)
	return p.declare(n, keys.nameOr(""), s)
}

func (p *parser) stringField(n yamlnode.Node, name string, keys stringKeys) *format.String {
	s := &format.String{Name: name}
	rules := stringParser{parser: p, node: n, keys: keys, text: s}
	rules.characters()
	rules.shape()
	rules.length()
	p.charCounts(keys.Count, &s.Alphabet, s.Length.Max)
	implyCountBounds(&s.Alphabet, s.Length.Min, s.Length.Max)
	limitLengthToCounts(s)
	s.Shape = p.declareShape(n, format.ShapePin(name), stringShapes(s))
	return s
}

// characters reads the keys that decide the alphabet: "chars", "pattern" and "balanced".
func (p *stringParser) characters() {
	s := p.text
	if p.keys.Chars.Present() {
		s.Source = p.keys.Chars.Word()
		p.addChars(p.keys.Chars, &s.Alphabet, expandRanges(s.Source))
	}
	switch {
	case p.keys.Pattern.Present():
		p.forbid(`beside "pattern"`, p.keys.Balanced)
		p.pattern(p.keys.Pattern)
	case p.keys.Balanced.Present():
		p.brackets(p.keys.Balanced)
	case !p.keys.Chars.Present():
		p.missing("chars", `a "pattern" or "balanced" can stand in its place`)
	}
}

// missing records that a key is left out, unless an unknown key has been reported, which is most likely that one.
func (p *stringParser) missing(key, hint string) {
	p.failed = true
	if (p.node.IsMapping() || p.node.IsNull()) && len(p.node.Pairs()) <= len(present(yamlnode.Values(p.keys))) {
		p.reject(p.node, hint, "the key %q is missing", key)
	}
}

// pattern reads the value of "pattern", and narrows the alphabet to the characters that occur in a match.
func (p *stringParser) pattern(n yamlnode.Node) {
	s := p.text
	if !n.IsScalar() {
		p.reject(n, `put it in quotes, as in pattern: '[a-z]+'`, "a pattern is text")
		return
	}
	chars := pattern.Printable
	if p.keys.Chars.Present() {
		chars = s.Chars
	}
	automaton, err := pattern.Compile(n.Word(), chars)
	if err != nil {
		p.reject(n, p.patternHint(err), "%v", err)
		return
	}
	if automaton.Chars == "" {
		p.reject(n, `an empty line is written text: ""`, "only the empty string matches the pattern")
		return
	}
	s.Pattern = automaton
	s.Alphabet = format.Alphabet{Source: automaton.Source}
	p.addChars(n, &s.Alphabet, automaton.Chars)
}

func (p *stringParser) patternHint(err error) string {
	switch {
	case errors.Is(err, pattern.ErrTooLarge):
		return `write + or * in place of a large count such as {1,5000}, and bound the string with "length"`
	case errors.Is(err, pattern.ErrNoMatch) && p.keys.Chars.Present():
		return `a match may hold only the characters of "chars"`
	}
	return ""
}

// brackets reads the value of "balanced", and adds its characters to the alphabet.
func (p *stringParser) brackets(n yamlnode.Node) {
	const hint = `write each opening bracket and then its closing one, in quotes, as in balanced: "()[]"`
	s := p.text
	if !n.IsScalar() {
		p.reject(n, hint, "the brackets are text")
		return
	}
	pairs := n.Word()
	switch {
	case len(pairs)%2 != 0 || strings.Contains(pairs, " "):
		p.reject(n, hint, "%s is not a list of pairs of brackets", format.Quote(pairs))
	case len(lists.Unique([]rune(pairs))) != len([]rune(pairs)):
		p.reject(n, hint, "%s has a character twice", format.Quote(pairs))
	default:
		s.Brackets = format.Brackets(pairs)
		written := len(s.Chars)
		p.addChars(n, &s.Alphabet, pairs)
		s.Source += s.Chars[written:]
	}
}

// shape reads the shape that the string's own key, or a group, requires.
func (p *stringParser) shape() {
	s := p.text
	n := p.requiredShape(s.Name, p.keys.Shape)
	if !n.Present() {
		return
	}
	name := n.Word()
	if name == format.StringPalindromic {
		name = format.StringPalindrome
	}
	exact := []string{format.StringPalindrome, format.StringOneLetter, format.StringAscending, format.StringDescending, format.StringDistinct}
	switch {
	case !slices.Contains(exact, name):
		p.reject(n, diag.Suggest(name, exact), "the shape that a string must have is one of %s, not %s", strings.Join(exact, ", "), format.Quote(name))
	case s.Brackets != "":
		p.reject(n, "", "a shape cannot be required of a balanced string")
	case s.Pattern != nil && (p.keys.Count.Present() || s.Pattern.FreeChars() == ""):
		hint := `a shape needs a pattern without "count" in which some characters can stand in any order, as 1-9 can in [1-9][0-9]*`
		p.reject(n, hint, "a shape cannot be required together with this pattern")
	default:
		s.Required = name
	}
}

// stringShapes returns the shapes that a pin can give to a string.
func stringShapes(s *format.String) []string {
	shapes := []string{format.StringRandom}
	chars := s.Chars
	if s.Pattern != nil {
		chars = s.Pattern.FreeChars()
	}
	if s.Brackets != "" {
		return append(shapes, format.StringNested, format.StringFlat)
	}
	if s.Pattern != nil && (chars == "" || len(s.Counts) > 0) {
		return shapes
	}
	needed := lists.Count(s.Counts, func(c format.CharCount) bool { return c.Var.Span.Known && c.Var.Span.Lo.Sign() > 0 })
	if needed <= 1 && s.Required != format.StringDistinct {
		shapes = append(shapes, format.StringOneLetter)
	}
	switch s.Required {
	case "":
		shapes = append(shapes, format.StringPalindrome, format.StringPalindromic, format.StringAscending, format.StringDescending)
	case format.StringPalindrome:
		return append(shapes, format.StringPalindrome, format.StringPalindromic)
	default:
		return lists.Unique(append(shapes, s.Required))
	}

	// The other shapes decide how often each character occurs, so they are made of those that are not counted.
	mayLackCounted := lists.All(s.Counts, func(c format.CharCount) bool { return c.Var.Min.Op == format.OpConst })
	if needed == 0 && mayLackCounted && len(chars)-len(s.Counts) >= 2 {
		shapes = append(shapes, format.StringPeriodic, format.StringLastDiffers, format.StringFibonacci, format.StringThueMorse, format.StringAbacaba)
	}
	return shapes
}
