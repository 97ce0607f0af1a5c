package ctd

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/gavel-judge/gavel/judge/internal/diag"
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

func commandNames() []string {
	return strings.Fields("SPACE NEWLINE EOF INT FLOATP FLOAT STRING REGEX ASSERT SET UNSET REPI REP WHILEI WHILE IF ELSE END")
}

// lexer splits a script into tokens. Its field token is the one that the parser looks at.
type lexer struct {
	name, source string
	words        []string // the keywords and operators, each before any that is a prefix of it
	at, line     int
	token        token
	previousEnd  int // where the token before this one ends
}

func newLexer(name, source string) lexer {
	others := strings.Fields("ISEOF MATCH UNIQUE INARRAY STRLEN FIXED SCIENTIFIC <= >= == != && || < > = ! + - * / % ^ ( ) [ ] ,")
	return lexer{name: name, source: source, line: 1, words: append(commandNames(), others...)}
}

func (l *lexer) errorAt(t token, format string, args ...any) *diag.Error {
	before := l.source[:t.start]
	column := 1 + utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:])
	return diag.Errorf(diag.Pos{File: l.name, Line: t.line, Column: column}, format, args...)
}

func (l *lexer) fail(t token, format string, args ...any) { panic(stop{l.errorAt(t, format, args...)}) }

func (l *lexer) unexpected(wanted string) {
	if l.token.kind == tokenEnd {
		l.fail(l.token, "expected %s, found the end of the script", wanted)
	}
	l.fail(l.token, `expected %s, found "%s"`, wanted, clip(l.token.text))
}

func (l *lexer) is(word string) bool { return l.token.kind == tokenWord && l.token.text == word }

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
	const blanks = " \t\r\n"
	l.skip(blanks)
	for strings.HasPrefix(l.source[l.at:], "#") {
		comment, _, _ := strings.Cut(l.source[l.at:], "\n")
		l.at += len(comment)
		l.skip(blanks)
	}
	l.line += strings.Count(l.source[previous.start:l.at], "\n")
	l.token = token{start: l.at, line: l.line}
	l.token.kind = l.scan()
	l.token.text = l.source[l.token.start:l.at]
	return previous
}

const digits = "0123456789"

// skip advances over any number of bytes from a set, and reports whether there were any.
func (l *lexer) skip(set string) bool {
	start := l.at
	for l.skipOne(set) {
	}
	return l.at > start
}

func (l *lexer) skipOne(set string) bool {
	if l.at == len(l.source) || strings.IndexByte(set, l.source[l.at]) < 0 {
		return false
	}
	l.at++
	return true
}

func (l *lexer) scan() tokenKind {
	const letters = "abcdefghijklmnopqrstuvwxyz"
	switch {
	case l.at == len(l.source):
		return tokenEnd
	case l.skip(letters):
		l.skip(letters + digits)
		return tokenName
	case l.skip(digits):
		if l.skipOne(".") {
			l.skip(digits)
		}
		end := l.at
		if l.skipOne("eE") {
			l.skipOne("+-")
			if !l.skip(digits) {
				l.at = end // the letter starts the next token
			}
		}
		return tokenNumber
	case l.skipOne(`"`):
		l.token.content = l.scanString()
		return tokenString
	}
	for _, word := range l.words {
		if strings.HasPrefix(l.source[l.at:], word) {
			l.at += len(word)
			return tokenWord
		}
	}
	if l.skip(strings.ToUpper(letters)) {
		word := l.source[l.token.start:l.at]
		panic(stop{l.errorAt(l.token, `unknown word "%s"`, clip(word)).WithHint(diag.Suggest(word, commandNames()))})
	}
	r, _ := utf8.DecodeRuneInString(l.source[l.at:])
	panic(stop{l.errorAt(l.token, `unexpected character "%s"`, clip(string(r)))})
}

// scanString reads the rest of a string literal, and returns its content.
func (l *lexer) scanString() string {
	const escapes, meanings = `ntrbf"\`, "\n\t\r\b\f\"\\"
	var content []byte
	for !l.skipOne(`"`) {
		if l.at == len(l.source) {
			l.fail(l.token, "this string has no closing quote")
		}
		c := l.source[l.at]
		l.at++
		start := l.at
		switch {
		case c != '\\':
		case l.skipOne("\n"):
			continue
		case l.skipOne(escapes):
			c = meanings[strings.IndexByte(escapes, l.source[start])]
		case l.skip(digits[:8]):
			l.at = min(l.at, start+3)
			n, err := strconv.ParseUint(l.source[start:l.at], 8, 8)
			if err != nil {
				l.fail(l.token, `the escape \%s is past \377`, l.source[start:l.at])
			}
			c = byte(n)
		}
		content = append(content, c)
	}
	return string(content)
}
