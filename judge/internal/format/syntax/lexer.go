package syntax

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
)

// lexer consumes the tokens of one expression. After a fault it has no more tokens.
type lexer struct {
	rest  string
	fault *diag.Error // the first one
}

// fail records a fault, and returns the constant 0 to stand for the faulty part.
func (l *lexer) fail(hint, message string, args ...any) *format.Expr {
	if l.fault == nil {
		l.fault = diag.Errorf(diag.Pos{}, message, args...).WithHint(hint)
	}
	l.rest = ""
	return format.Integer(0)
}

func (l *lexer) unexpected(wanted string) *format.Expr {
	switch {
	case l.rest == "" && wanted == `")"`:
		return l.fail("inside {...}, put quotes around an expression that holds a comma", `a ")" is missing`)
	case l.rest == "":
		return l.fail("", "expected %s, but the expression ends", wanted)
	case l.rest[0] == '=':
		return l.fail(`"==" compares`, "expected %s, but found %s", wanted, format.Quote(l.rest))
	}
	return l.fail(notationHint(l.rest), "expected %s, but found %s", wanted, format.Quote(l.rest))
}

// notationHint says how to write the sign that a text starts with, if that is one from a typeset statement. Otherwise it is "".
func notationHint(rest string) string {
	const product = `write "*" to multiply, as in 2*10^5`
	sign, size := utf8.DecodeRuneInString(rest)
	switch {
	case strings.ContainsRune("·⋅∙•×✕∗", sign), strings.HasPrefix(rest, `\cdot`), strings.HasPrefix(rest, `\times`):
		return product
	case sign == 'x' && startsWithDigit(strings.TrimSpace(rest[size:])):
		return product
	case strings.ContainsRune("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", sign):
		return `write "^" for a power, as in 10^5`
	}
	plain := map[rune]string{'−': "-", '–': "-", '—': "-", '÷': "/", '≤': "<=", '⩽': "<=", '≥': ">=", '⩾': ">=", '≠': "!="}[sign]
	if plain == "" {
		return ""
	}
	return fmt.Sprintf(`write %q in place of "%c"`, plain, sign)
}

// accept consumes the first of the tokens that comes next, and returns it. If none does, it returns "".
func (l *lexer) accept(tokens ...string) string {
	l.rest = strings.TrimLeft(l.rest, " \t\n")
	for _, token := range tokens {
		if strings.HasPrefix(l.rest, token) && (nameLength(token) == 0 || nameLength(l.rest) == len(token)) {
			l.rest = l.rest[len(token):]
			return token
		}
	}
	return ""
}

func (l *lexer) expect(token string) {
	if l.accept(token) == "" {
		l.unexpected(strconv.Quote(token))
	}
}

// name consumes the name that comes next, and returns it. If none does, it returns "".
func (l *lexer) name() string {
	l.rest = strings.TrimLeft(l.rest, " \t\n")
	name := l.rest[:nameLength(l.rest)]
	l.rest = l.rest[len(name):]
	return name
}

// argumentText consumes the text before the comma or the parenthesis that ends an argument, and returns it.
func (l *lexer) argumentText() string {
	depth := 0
	var quote rune
	end := strings.IndexFunc(l.rest, func(c rune) bool {
		switch {
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '"' || c == '\'':
			quote = c
		case c == '(':
			depth++
		case c == ')':
			depth--
		}
		return depth < 0 || depth == 0 && quote == 0 && c == ','
	})
	if end < 0 {
		end = len(l.rest)
	}
	text := l.rest[:end]
	l.rest = l.rest[end:]
	return strings.TrimSpace(text)
}

// digits consumes digits and underscores, and returns the digits.
func (l *lexer) digits() string {
	n := len(l.rest) - len(strings.TrimLeft(l.rest, "0123456789_"))
	digits := strings.ReplaceAll(l.rest[:n], "_", "")
	l.rest = l.rest[n:]
	return digits
}

// number reads 12, 1_000, 0.50, 2e5 or 1e-6.
func (l *lexer) number() *format.Expr {
	digits := l.digits()
	places := 0
	if strings.HasPrefix(l.rest, ".") && startsWithDigit(l.rest[1:]) {
		l.rest = l.rest[1:]
		fraction := l.digits()
		digits += fraction
		places = len(fraction)
	}
	if strings.HasPrefix(l.rest, "e") || strings.HasPrefix(l.rest, "E") {
		l.rest = l.rest[1:]
		sign := l.accept("-", "+")
		exponent, err := strconv.Atoi(sign + l.digits())
		if err != nil || exponent > 300_000 || exponent < -maxPlaces {
			return l.fail("", "the exponent of a number is from -%d to 300000", maxPlaces)
		}
		places -= exponent
	}
	if places > maxPlaces {
		return l.fail("", "a number has at most %d decimal places", maxPlaces)
	}
	value := bigint.Parse(digits).Mul(bigint.PowerOfTen(max(-places, 0)))
	return &format.Expr{Value: value, Places: max(places, 0), Type: format.TypeNumber}
}

// nameLength returns the length of the name that s starts with, or 0.
func nameLength(s string) int {
	const nameChars = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789"
	if startsWithDigit(s) {
		return 0
	}
	return len(s) - len(strings.TrimLeft(s, nameChars))
}

func startsWithDigit(s string) bool { return s != "" && bigint.IsDigit(s[0]) }
