package mutate

import (
	"regexp"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/interrupt"
)

// class is the sort of text that a token is.
type class int

const (
	none class = iota // This stands for the place before the first token or after the last.
	space
	comment
	directive
	literal
	word
	number
	symbol
)

// token is a piece of the source. The lexer sets its class, text and offsets, and parse sets the rest.
type token struct {
	class      class
	text       string
	start, end int

	startsLine bool
	// inMacro says that the token is in the body of a #define.
	inMacro bool
	// inSetUp says that the token is in code that sets up the program, where a mutant would tell nothing.
	inSetUp bool
	// inTypeArgs says that the token is among type arguments, or is one of the angle brackets around them.
	inTypeArgs bool
	// partner is the index of the matching bracket, and parent is that of the innermost open one. Either may be -1.
	partner, parent int
}

// maxNesting bounds the recursion into strings within strings.
const maxNesting = 50

var (
	spacePattern  = lazyAnchored(`(?:\s|\x{feff}|\\\r?\n)+`)
	wordPattern   = lazyAnchored(`[\pL_$][\pL\pN_$]*`)
	numberPattern = lazyAnchored(`0[xXbBoO](?:'?\w)*|(?:\d(?:['_]?\d)*(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?\w*`)
	symbolPattern = lazyAnchored(`>>>=?|<=>|[=!]==|\.\.[.=]?|<<=?|>>=?|\*\*=?|//=?|&\^=?|&&|\|\||\+\+|--|->|=>|::|` +
		`[-+*/%&|^<>=!:]=|(?s:.)`)
	regexPattern  = lazyAnchored(`/(?:[^/\\\[\n]|\\.|\[(?:[^\]\\\n]|\\.)*\])+/\w*`)
	cppRawOpener  = lazyAnchored(`(?:u8|[uUL])?R"([^\s()\\]{0,16})\(`)
	rustRawOpener = lazyAnchored(`[bc]?r(#*)"`)
	formatOpener  = lazyAnchored(`(?i:r?[ft]r?)("""|'''|"|')`)
)

// lex cuts all of source into tokens, whatever it holds.
func (s syntax) lex(poller *interrupt.Poller, source string) []token {
	var tokens []token
	var previous token
	for at := 0; at < len(source); {
		poller.Step()
		c, size := s.scan(source[at:], previous, 0)
		t := token{class: c, text: source[at : at+size], start: at, end: at + size}
		tokens = append(tokens, t)
		if c != space && c != comment {
			previous = t
		}
		at += size
	}
	return tokens
}

// scan returns the class and size of the token that starts rest.
func (s syntax) scan(rest string, previous token, depth int) (class, int) {
	if c, size := s.scanNested(rest, previous, depth); size > 0 {
		return c, size
	}
	patterns := [...]struct {
		class   class
		pattern *regexp.Regexp
	}{{space, spacePattern()}, {comment, s.comment}, {literal, s.literal}, {directive, s.directive}, {word, wordPattern()}}
	for _, p := range patterns {
		if text := p.pattern.FindString(rest); text != "" {
			return p.class, len(text)
		}
	}
	if text := numberPattern().FindString(rest); text != "" {
		dot := strings.IndexByte(text, '.')
		if dot > 0 && strings.HasPrefix(rest[dot:], "..") {
			return number, dot // The dots of a range, as in 0..n, are not part of the number.
		}
		return number, len(text)
	}
	if s.family == langGo && strings.HasPrefix(rest, "<-") {
		return symbol, 2
	}
	return symbol, max(1, len(symbolPattern().FindString(rest)))
}

// scanNested is scan for the tokens whose end no pattern can find. The size is 0 if rest starts with none of them.
func (s syntax) scanNested(rest string, previous token, depth int) (class, int) {
	switch s.family {
	case langC:
		if m := cppRawOpener().FindStringSubmatch(rest); m != nil {
			return literal, indexAfter(rest, len(m[0]), ")"+m[1]+`"`)
		}
	case langRust:
		if m := rustRawOpener().FindStringSubmatch(rest); m != nil {
			return literal, indexAfter(rest, len(m[0]), `"`+m[1])
		}
		if strings.HasPrefix(rest, "/*") {
			return comment, nestedCommentSize(rest)
		}
	case langPython:
		if m := formatOpener().FindStringSubmatch(rest); m != nil {
			return literal, s.interpolatedSize(rest, len(m[0]), m[1], "{", depth)
		}
	case langJS:
		if rest[0] == '`' {
			return literal, s.interpolatedSize(rest, 1, "`", "${", depth)
		}
		if rest[0] == '/' && !s.endsOperand(previous) && !s.comment.MatchString(rest) {
			return literal, len(regexPattern().FindString(rest))
		}
	}
	return none, 0
}

// indexAfter returns the offset just past the first closer at or after from, or the end of the text.
func indexAfter(text string, from int, closer string) int {
	if i := strings.Index(text[from:], closer); i >= 0 {
		return from + i + len(closer)
	}
	return len(text)
}

// nestedCommentSize returns the size of the comment that starts a text, in which comments may nest.
func nestedCommentSize(text string) int {
	depth := 0
	for at := 0; at+1 < len(text); at++ {
		switch text[at : at+2] {
		case "/*":
			depth++
			at++
		case "*/":
			depth--
			at++
			if depth == 0 {
				return at + 1
			}
		}
	}
	return len(text)
}

// interpolatedSize returns the size of a string in which code is embedded. That code starts after the text
// opener, and may hold strings in the same quotes. The string's content starts at the offset at.
func (s syntax) interpolatedSize(text string, at int, closer, opener string, depth int) int {
	braces := 0
	for at < len(text) && depth < maxNesting {
		rest := text[at:]
		switch {
		case braces > 0 && strings.IndexByte("\"'`", rest[0]) >= 0:
			_, size := s.scan(rest, token{}, depth+1)
			at += size
		case braces > 0 && rest[0] == '}':
			braces--
			at++
		case braces > 0 && rest[0] == '{':
			braces++
			at++
		case rest[0] == '\\' && !strings.HasPrefix(rest[1:], "{"), strings.HasPrefix(rest, "{{"):
			at += 2
		case strings.HasPrefix(rest, closer):
			return at + len(closer)
		case strings.HasPrefix(rest, opener):
			braces++
			at += len(opener)
		default:
			at++
		}
	}
	return len(text)
}

// endsOperand reports whether a token can be the last of an operand, so that an operator after it is binary.
func (s syntax) endsOperand(t token) bool {
	if t.class == word {
		return !isOneOf(t.text, s.keywords)
	}
	return t.class == number || t.class == literal || isOneOf(t.text, ") ] ++ --")
}
