package forbid

import (
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/text"
)

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isWordByte(c byte) bool {
	return isDigit(c) || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || c == '_' || c == '$' || c >= 0x80
}

func isWord(token string) bool {
	return token != "" && isWordByte(token[0]) && !isDigit(token[0]) && !strings.Contains(token, `"`)
}

// wordsIn splits a text at all that cannot be part of an identifier.
func wordsIn(s string) []string {
	return strings.FieldsFunc(s, func(r rune) bool { return r < 0x80 && !isWordByte(byte(r)) })
}

// firstToken returns the start of a text in C or C++, which must not be empty. That is a word, a number, a literal,
// a comment, "::", "->", or else one byte.
func firstToken(code string) string {
	switch {
	case strings.HasPrefix(code, "//"):
		return firstLine(code)
	case strings.HasPrefix(code, "/*"):
		return through(code, 2, "*/")
	case strings.HasPrefix(code, "::") || strings.HasPrefix(code, "->"):
		return code[:2]
	case code[0] == '"' || code[0] == '\'':
		return quotedLiteral(code)
	case !isWordByte(code[0]) && !isEscapedLetter(code):
		return code[:1]
	}
	end := 1
	for end < len(code) && (isWordByte(code[end]) || isEscapedLetter(code[end:]) || isDigit(code[0]) && isDigitSeparator(code[end:])) {
		end++
	}
	if slices.Contains([]string{"R", "LR", "uR", "UR", "u8R"}, code[:end]) {
		if opener := rawOpener().FindStringSubmatch(code[end:]); opener != nil {
			return through(code, end+len(opener[0]), ")"+opener[1]+`"`)
		}
	}
	return code[:end]
}

var rawOpener = text.LazyRegexp(`^"([^\s()\\]{0,16})\(`)

// isEscapedLetter reports whether a text starts as \U000000e7 does, which is how GCC prints a letter beyond ASCII in a name.
func isEscapedLetter(rest string) bool {
	return strings.HasPrefix(rest, `\U`) || strings.HasPrefix(rest, `\u`)
}

func isDigitSeparator(rest string) bool {
	return len(rest) > 1 && rest[0] == '\'' && isWordByte(rest[1])
}

func firstLine(s string) string {
	line, _, _ := strings.Cut(s, "\n")
	return line
}

// through returns a text up to and including the first closer at or after an offset, or else all of it.
func through(s string, from int, closer string) string {
	i := strings.Index(s[from:], closer)
	if i < 0 {
		return s
	}
	return s[:from+i+len(closer)]
}

// quotedLiteral returns the string or character that starts a text. One that is not closed ends with its line.
func quotedLiteral(code string) string {
	for i := 1; i < len(code); i++ {
		switch code[i] {
		case '\\':
			i++
		case '\n':
			return code[:i]
		case code[0]:
			return code[:i+1]
		}
	}
	return code
}

// lineDirective matches "#line 5" and "# 5", however they are spaced and spliced. It captures all before the name or number.
var lineDirective = text.LazyRegexp(strings.NewReplacer("SPLICE", `(?:(?:\\|\?\?/)[ \t]*\r?\n)`).Replace(
	`((?:^|[\r\n]|\*/)(?:[ \t\f\v\x00\x{feff}]|SPLICE)*(?:#|%SPLICE*:|\?\?=)(?:[ \t\f\v\x00]|SPLICE|/SPLICE*\*(?s:.*?)\*SPLICE*/)*)` +
		`(lSPLICE*iSPLICE*nSPLICE*e\b|\d)`))

// WithoutLineDirectives makes an unknown pragma of each directive with which a source could give its code
// another file or line. It reports whether there was any.
func WithoutLineDirectives(source []byte) ([]byte, bool) {
	changed := lineDirective().ReplaceAll(source, []byte("${1}pragma gavel ${2}"))
	return changed, len(changed) != len(source)
}

const (
	cKeywords = "asm auto break case char const continue default do double else enum extern float for goto if inline int long " +
		"register return short signed sizeof static struct switch typedef union unsigned void volatile while"
	cppKeywords = "bool catch class const_cast constexpr decltype delete dynamic_cast friend mutable namespace new operator " +
		"reinterpret_cast static_cast template throw try typeid using virtual"
)

func isKeyword(word string, isCPP bool) bool {
	return slices.Contains(strings.Fields(cKeywords), word) || isCPP && slices.Contains(strings.Fields(cppKeywords), word)
}

// renamedSymbol matches the other names that compilers and C libraries have for a function, and captures the usual one.
var renamedSymbol = text.LazyRegexp(`^(?:__builtin_)?__(\w+)_(?:chk|time64)$|^__(?:builtin|isoc\d\d|xpg|posix|sysv)_(\w+)$|^(\w+)(?:64|\$.*)$`)

// usualName is the name by which a source calls the function that has a symbol.
func usualName(symbol string) string {
	match := renamedSymbol().FindStringSubmatch(symbol)
	if match == nil {
		return symbol
	}
	return strings.Join(match[1:], "")
}
