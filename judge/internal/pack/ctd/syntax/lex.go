package syntax

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/interrupt"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

type tokenKind int

const (
	tokenEnd  tokenKind = iota
	tokenWord           // a keyword or an operator
	tokenName
	tokenNumber
	tokenString
)

type token struct {
	kind        tokenKind
	text        string // as written
	content     string // of a string, without its escapes
	start, line int
}

const commandNames = "SPACE NEWLINE EOF INT FLOATP FLOAT STRING REGEX ASSERT SET UNSET REPI REP WHILEI WHILE IF ELSE END"

// lexer splits a script into tokens. Its field token is the one that the parser looks at.
type lexer struct {
	name, source string
	at, line     int
	token        token
	previousEnd  int // where the token before this one ends
}

// tokenPatterns match the parts of a script. All but escape match only at the start of a text.
type tokenPatterns struct {
	blanks, name, number, word, capitals *regexp.Regexp

	// text matches a string literal. Its groups are the content and the closing quote, if there is one.
	text   *regexp.Regexp
	escape *regexp.Regexp
}

var patterns = sync.OnceValue(func() tokenPatterns {
	// Each keyword comes before any that is a prefix of it.
	words := strings.ReplaceAll(commandNames+" ISEOF MATCH UNIQUE INARRAY STRLEN FIXED SCIENTIFIC", " ", "|")
	return tokenPatterns{
		blanks:   regexp.MustCompile(`^(?:[ \t\r\n]|#.*)+`),
		name:     regexp.MustCompile(`^[a-z][a-z0-9]*`),
		number:   regexp.MustCompile(`^\d+(?:\.\d*)?(?:[eE][+-]?\d+)?`),
		word:     regexp.MustCompile(`^(?:` + words + `|[<>=!]=?|&&|\|\||[-+*/%^()[\],])`),
		capitals: regexp.MustCompile(`^[A-Z]+`),
		text:     regexp.MustCompile(`^"((?s:[^"\\]|\\.)*)("?)`),
		escape:   regexp.MustCompile(`\\(?:[\nntrbf"\\]|[0-7]{1,3})`),
	}
})

func (l *lexer) errorAt(t token, format string, args ...any) *diag.Error {
	return diag.Errorf(text.PositionAfter(l.name, []byte(l.source[:t.start])), format, args...)
}

func (l *lexer) fail(t token, format string, args ...any) {
	interrupt.Stop(l.errorAt(t, format, args...))
}

func (l *lexer) unexpected(wanted string) {
	if l.token.kind == tokenEnd {
		l.fail(l.token, "expected %s, found the end of the script", wanted)
	}
	l.fail(l.token, `expected %s, found "%s"`, wanted, Clip(l.token.text))
}

// is reports whether the token is one of some keywords or operators.
func (l *lexer) is(words ...string) bool { return slices.Contains(words, l.token.text) }

// accept advances if the token is the given word, and reports whether it was.
func (l *lexer) accept(word string) bool {
	if !l.is(word) {
		return false
	}
	l.next()
	return true
}

func (l *lexer) expect(word string) {
	if !l.accept(word) {
		l.unexpected(`"` + word + `"`)
	}
}

// next advances to the next token, and returns the previous one.
func (l *lexer) next() token {
	previous := l.token
	l.previousEnd = l.at
	l.skip(patterns().blanks)
	l.line += strings.Count(l.source[previous.start:l.at], "\n")
	l.token = token{start: l.at, line: l.line}
	l.token.kind = l.scan()
	l.token.text = l.source[l.token.start:l.at]
	return previous
}

// skip advances over a match of a pattern, and reports whether there was one.
func (l *lexer) skip(pattern *regexp.Regexp) bool {
	match := pattern.FindString(l.source[l.at:])
	l.at += len(match)
	return match != ""
}

// scan advances over one token, and returns its kind.
func (l *lexer) scan() tokenKind {
	rest := l.source[l.at:]
	switch {
	case rest == "":
		return tokenEnd
	case l.skip(patterns().name):
		return tokenName
	case l.skip(patterns().number):
		return tokenNumber
	case l.skip(patterns().word):
		return tokenWord
	case rest[0] == '"':
		l.scanString()
		return tokenString
	}
	word := patterns().capitals.FindString(rest)
	if word != "" {
		hint := diag.Suggest(word, strings.Fields(commandNames))
		interrupt.Stop(l.errorAt(l.token, `unknown word "%s"`, Clip(word)).WithHint(hint))
	}
	r, _ := utf8.DecodeRuneInString(rest)
	interrupt.Stop(l.errorAt(l.token, `unexpected character "%s"`, Clip(string(r))))
	return tokenEnd // This is never reached.
}

// scanString advances over a string literal, and stores its content in the token.
func (l *lexer) scanString() {
	match := patterns().text.FindStringSubmatch(l.source[l.at:])
	l.at += len(match[0])
	l.token.content = patterns().escape.ReplaceAllStringFunc(match[1], l.unescape)
	if match[2] == "" {
		l.fail(l.token, "this string has no closing quote")
	}
}

// unescape returns what an escape within a string stands for.
func (l *lexer) unescape(escape string) string {
	meanings := map[string]string{"\\\n": "", `\n`: "\n", `\t`: "\t", `\r`: "\r", `\b`: "\b", `\f`: "\f", `\"`: `"`, `\\`: `\`}
	if meaning, ok := meanings[escape]; ok {
		return meaning
	}
	n, err := strconv.ParseUint(escape[1:], 8, 8)
	if err != nil {
		l.fail(l.token, `the escape %s is past \377`, escape)
	}
	return string([]byte{byte(n)})
}
