package syntax

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/gavel-judge/gavel/judge/internal/interrupt"
)

// Unbounded is the greatest count of a repetition that has none.
const Unbounded = math.MaxInt32

// PatternKind says what a Pattern matches.
type PatternKind int

// The kinds of pattern.
const (
	OneByte      PatternKind = iota // one byte of the Class
	Sequence                        // each of the Parts in turn
	Alternatives                    // one of the Parts
	Repetition                      // its one part, from Fewest to Most times
	StartAnchor                     // the empty string, where the match starts
	EndAnchor                       // the empty string, at the end of the input
)

// Pattern is a regular expression over bytes.
type Pattern struct {
	Kind         PatternKind
	Class        *ByteClass
	Parts        []*Pattern
	Fewest, Most int
}

// ByteClass is a set of bytes.
type ByteClass [256]bool

// patternParser reads a POSIX extended regular expression.
type patternParser struct {
	source, rest string
	depth        int
}

// ParsePattern reads a POSIX extended regular expression.
func ParsePattern(source string) (parsed *Pattern, err error) {
	defer interrupt.Catch(&err)
	p := patternParser{source: source, rest: source}
	if len(source) > int(maxSource) {
		p.fail("is longer than " + maxSource.String())
	}
	parsed = p.choices()
	if p.rest != "" {
		p.fail(`has a ")" without a "("`)
	}
	return parsed, nil
}

func (p *patternParser) fail(cause string) {
	interrupt.Stop(fmt.Errorf(`the pattern "%s" %s`, Clip(p.source), cause))
}

func (p *patternParser) accept(prefix string) (found bool) {
	p.rest, found = strings.CutPrefix(p.rest, prefix)
	return found
}

// next consumes one byte. At the end of the pattern it fails with the cause ifEnded.
func (p *patternParser) next(ifEnded string) byte {
	if p.rest == "" {
		p.fail(ifEnded)
	}
	c := p.rest[0]
	p.rest = p.rest[1:]
	return c
}

func (p *patternParser) choices() *Pattern {
	p.depth++
	if p.depth > maxNesting {
		p.fail(fmt.Sprintf("is nested more than %d deep", maxNesting))
	}
	var choices []*Pattern
	for more := true; more; more = p.accept("|") {
		var parts []*Pattern
		for p.rest != "" && p.rest[0] != '|' && p.rest[0] != ')' {
			parts = append(parts, p.piece())
		}
		choices = append(choices, combine(Sequence, parts))
	}
	p.depth--
	return combine(Alternatives, choices)
}

// combine returns a sequence or alternatives. Those of one part are that part.
func combine(kind PatternKind, parts []*Pattern) *Pattern {
	if len(parts) == 1 {
		return parts[0]
	}
	return &Pattern{Kind: kind, Parts: parts}
}

func (p *patternParser) piece() *Pattern {
	var piece *Pattern
	switch {
	case p.accept("("):
		piece = p.choices()
		p.next(`has a "(" without a ")"`)
	case p.accept("^"):
		piece = &Pattern{Kind: StartAnchor}
	case p.accept("$"):
		piece = &Pattern{Kind: EndAnchor}
	default:
		piece = &Pattern{Kind: OneByte, Class: p.class()}
	}
	for {
		fewest, most, found := p.counts()
		if !found {
			return piece
		}
		piece = &Pattern{Kind: Repetition, Parts: []*Pattern{piece}, Fewest: fewest, Most: most}
	}
}

// counts parses a repetition such as * or {3,5}. If there is none, found is false.
func (p *patternParser) counts() (fewest, most int, found bool) {
	switch {
	case p.accept("*"):
		return 0, Unbounded, true
	case p.accept("+"):
		return 1, Unbounded, true
	case p.accept("?"):
		return 0, 1, true
	case !p.accept("{"):
		return 0, 0, false
	}
	inside, rest, closed := strings.Cut(p.rest, "}")
	from, to, ranged := strings.Cut(inside, ",")
	if !ranged {
		to = from
	} else if to == "" {
		to = strconv.Itoa(Unbounded)
	}
	const malformed = "has a count that is not like {3}, {3,} or {3,5}"
	low, err := strconv.ParseUint(from, 10, 31)
	if err != nil || !closed {
		p.fail(malformed)
	}
	high, err := strconv.ParseUint(to, 10, 31)
	if err != nil || low > high {
		p.fail(malformed)
	}
	p.rest = rest
	return int(low), int(high), true
}

func (p *patternParser) class() *ByteClass {
	var class ByteClass
	c := p.next("ends too soon")
	switch c {
	case '.':
		class.invert()
	case '[':
		p.bracket(&class)
	case '*', '+', '?', '{':
		p.fail(`has nothing before "` + string(c) + `" to repeat`)
	case '\\':
		c = p.next("ends in a backslash")
		if c <= unicode.MaxASCII && unicode.In(rune(c), unicode.Letter, unicode.Digit) {
			p.fail(`has \` + string(c) + ", which extended regular expressions lack; write a class such as [0-9]")
		}
		class[c] = true
	default:
		class[c] = true
	}
	return &class
}

func (c *ByteClass) invert() {
	for i := range c {
		c[i] = !c[i]
	}
}

// bracket parses the rest of a class such as [a-z]. As POSIX says, a backslash and a leading "]" stand for themselves.
func (p *patternParser) bracket(class *ByteClass) {
	const unclosed = `has a "[" without a "]"`
	inverted := p.accept("^")
	for first := true; first || !p.accept("]"); first = false {
		if p.accept("[:") {
			p.namedClass(class)
			continue
		}
		low := p.next(unclosed)
		high := low
		if !strings.HasPrefix(p.rest, "-]") && p.accept("-") {
			high = p.next(unclosed)
		}
		if low > high {
			p.fail("has a range that runs backwards")
		}
		for c := int(low); c <= int(high); c++ {
			class[c] = true
		}
	}
	if inverted {
		class.invert()
	}
}

func (p *patternParser) namedClass(class *ByteClass) {
	name, rest, closed := strings.Cut(p.rest, ":]")
	members, err := regexp.Compile("[[:" + name + ":]]")
	if !closed || err != nil {
		p.fail("has a class that is not like [:digit:] or [:alpha:]")
	}
	for c := range byte(128) {
		class[c] = class[c] || members.Match([]byte{c})
	}
	p.rest = rest
}
