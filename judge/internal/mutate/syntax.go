package mutate

import (
	"regexp"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/text"
)

// family is a group of languages that are mutated by the same rules.
type family int

const (
	langC family = iota // C and C++
	langGo
	langJava
	langPython
	langRust
	langJS
)

// syntax is what the lexer and the rules know about a language.
type syntax struct {
	family  family
	comment *regexp.Regexp
	// literal matches the strings and characters whose end a pattern can find. The lexer has code for the others.
	literal *regexp.Regexp
	// directive matches imports, attributes and the like, which are never mutated.
	directive *regexp.Regexp
	// keywords lists the words after which an operand starts.
	keywords string
	// narrower lists the names of wide types with their narrow forms, each pair as wide=narrow.
	narrower string
}

// isLanguage reports whether the language is of one of some families.
func (s syntax) isLanguage(families ...family) bool { return slices.Contains(families, s.family) }

// checksFlow reports whether the compiler rejects a function whose loop cannot end, or whose end can be reached
// without a result.
func (s syntax) checksFlow() bool { return s.isLanguage(langGo, langJava, langRust) }

// Several languages share these patterns. Each also matches text that is never closed, so that any source can be read.
const (
	slashComment = `//[^\n]*|/\*(?s:.*?)(?:\*/|\z)`
	quoted       = `"(?:[^"\\\n]|\\\r\n|\\(?s:.))*"?|'(?:[^'\\\n]|\\\r\n|\\(?s:.))*'?`
	tripleDouble = `"""(?s:[^\\]|\\.)*?(?:"""|\\?\z)`
	tripleSingle = `'''(?s:[^\\]|\\.)*?(?:'''|\\?\z)`
	cLine        = `(?:\\\r?\n|[^\n])*`
)

// syntaxOf returns the syntax of the language that has an id.
func syntaxOf(language string) (syntax, bool) {
	const common = "if else return "
	switch language {
	case "c", "cpp":
		return syntax{
			family:    langC,
			comment:   anchored(`//` + cLine + `|` + slashComment),
			literal:   anchored(`(?:u8|[uUL])?(?:` + quoted + `)`),
			directive: anchored(`#[ \t]*define[ \t]+\w+(?:\([^)\n]*\)?)?|#(?:/\*(?s:.*?)\*/|\\\r?\n|[^\n])*`),
			keywords:  common + "while for do switch case goto new delete throw sizeof operator const and or not",
			narrower:  "long=int int64_t=int32_t uint64_t=uint32_t __int128=long double=float",
		}, true
	case "go":
		return syntax{
			family:    langGo,
			comment:   anchored(slashComment),
			literal:   anchored(quoted + "|`[^`]*`?"),
			directive: anchored(`import\s*\((?:` + slashComment + `|[^)])*\)?|(?:import|package)\b[^\n;"/]*`),
			keywords:  common + "for switch case range go defer var const type func chan map",
			narrower:  "int64=int32 uint64=uint32 float64=float32 MaxInt64=MaxInt32 MinInt64=MinInt32",
		}, true
	case "java":
		return syntax{
			family:    langJava,
			comment:   anchored(slashComment),
			literal:   anchored(tripleDouble + `|` + quoted),
			directive: anchored(`(?:import|package)\s[\w\s.*]*;?|@\w+`),
			keywords:  common + "while for do switch case new throw assert yield instanceof",
			narrower: "long=int Long=Integer nextLong=nextInt parseLong=parseInt double=float Double=Float " +
				"nextDouble=nextFloat parseDouble=parseFloat",
		}, true
	case "python", "pypy":
		return syntax{
			family:    langPython,
			comment:   anchored(`#[^\n]*`),
			literal:   anchored(`(?i:[rbuft]{0,2})(?:` + tripleDouble + `|` + tripleSingle + `|` + quoted + `)`),
			directive: anchored(`(?:from[ \t]+[\w.]+[ \t]+)?import\b[ \t]*(?:\((?:#[^\n]*|[^)])*\)?|(?:\\\r?\n|[^\n;#])*)`),
			keywords:  common + "elif while for in is and or not lambda yield assert raise del global nonlocal def class with as case",
		}, true
	case "rust":
		return syntax{
			family:    langRust,
			comment:   anchored(`//[^\n]*`),
			literal:   anchored(`[bc]?"(?s:[^"\\]|\\.)*"?|b?'(?:[^'\\\n]|\\.[^'\n]*)'|'\w+`),
			directive: anchored(`#!?\[(?:` + quoted + `|[^\]])*\]?|use\s(?:` + slashComment + `|[^;])*;?`),
			keywords:  common + "while for in match let mut ref move break as const static impl dyn",
			narrower:  "i64=i32 u64=u32 i128=i64 u128=u64 f64=f32",
		}, true
	case "javascript":
		return syntax{
			family:    langJS,
			comment:   anchored(`#![^\n]*|` + slashComment),
			literal:   anchored(quoted),
			directive: anchored(`import\s[^\n;'"/]*`),
			keywords:  common + "while for do switch case new throw typeof of in await yield delete void let const var function",
			narrower:  "Float64Array=Float32Array",
		}, true
	}
	return syntax{}, false
}

// anchored compiles a pattern that matches only at the start of a text.
func anchored(pattern string) *regexp.Regexp {
	return regexp.MustCompile(atStart(pattern))
}

// lazyAnchored is anchored for a pattern that is compiled when it is first used, and not as every command starts.
func lazyAnchored(pattern string) func() *regexp.Regexp {
	return text.LazyRegexp(atStart(pattern))
}

func atStart(pattern string) string { return `^(?:` + pattern + `)` }

// isOneOf reports whether word is in a list separated by spaces.
func isOneOf(word, list string) bool {
	for w := range strings.SplitSeq(list, " ") {
		if w == word {
			return true
		}
	}
	return false
}
