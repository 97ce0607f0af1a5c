package forbid

import (
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// directUse is a use that the preprocessed code shows without a compiler's help.
type directUse struct {
	Use
	// word is the one by which the code names the forbidden thing.
	word string
}

// DirectUses returns the student's uses of keywords, built-ins, assembler names and marked macros.
func (u *Unit) DirectUses() []Use {
	return lists.Map(u.direct, func(direct directUse) Use { return direct.Use })
}

// findDirectUse looks at a token of the student's.
func (r *unitReader) findDirectUse(token string) {
	macroName, isMacro := strings.CutPrefix(token, macroMark)
	switch {
	case isMacro:
		r.addDirectUse(macroName, r.forbiddenFunction(macroName))
	case isBuiltIn(token):
		r.addDirectUse(token, r.forbiddenFunction(token))
		r.addDirectUse(token, r.forbiddenFunction(usualName(token)))
	case len(r.names[token]) > 0 && isKeyword(token, r.rules.IsCPP) && (token != "delete" || r.last != "="):
		r.addDirectUse(token, token)
	case strings.HasPrefix(token, `"`) && r.isAfterAsm && (r.last == "(" || r.assembler != ""):
		r.assembler += unquoted(token)
	case token == ")" && r.assembler != "":
		r.findSymbols(wordsIn(r.assembler))
		r.assembler = ""
		r.isAfterAsm = false
	}
	if word := strings.Trim(token, "_"); word == "asm" || word == "weakref" {
		r.isAfterAsm = true
	}
}

// findSymbols looks at the words with which the student gives something a name for the assembler.
func (r *unitReader) findSymbols(words []string) {
	for _, word := range words {
		r.addDirectUse(word, r.forbiddenFunction(usualName(word)))
		r.addDirectUse(word, r.forbiddenFunction(strings.TrimPrefix(word, "_"))) // Symbols on macOS start so.
	}
}

// addDirectUse records a use on the current line, unless what is empty.
func (r *unitReader) addDirectUse(word, what string) {
	if what != "" {
		use := Use{What: what, File: r.file().Name, Line: r.line}
		r.direct = append(r.direct, directUse{Use: use, word: word})
		r.places++
	}
}

// isBuiltIn reports whether a word is one that only the compiler or the C library may define.
func isBuiltIn(word string) bool {
	return strings.HasPrefix(word, "__builtin_") || strings.HasPrefix(word, "__") && usualName(word) != word
}
