package icpc

import (
	"bytes"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// languageIDs returns gavel's names for one of the format's language codes, the usual one first.
func languageIDs(code string) []string {
	switch code {
	case "python3", "python3numpy":
		return []string{"python", "pypy"}
	case "bash":
		return []string{"shell"}
	case "cppgmp":
		return []string{"cpp"}
	case "cgmp":
		return []string{"c"}
	case "javaalgs4":
		return []string{"java"}
	}
	return []string{code}
}

// allowedLanguages returns gavel's names for the codes under "languages", or nil if all are allowed.
func allowedLanguages(codes []string) []string {
	if slices.Contains(codes, "all") {
		return nil
	}
	var ids []string
	for _, code := range codes {
		ids = append(ids, languageIDs(code)...)
	}
	return ids
}

// languageFor returns the id of the language that runs a submission with a language code. The
// format's python3 is PyPy, where that is installed.
func languageFor(code string, languages program.Languages) string {
	if code == "python3" {
		pypy, err := languages.Named("pypy")
		if err == nil && pypy.Installed() {
			return pypy.ID
		}
	}
	return languageIDs(code)[0]
}

// pythonInShebang returns the major version of Python that the "#!" line of a script names, or 0.
func pythonInShebang(code []byte) int {
	line, _, _ := bytes.Cut(code, []byte("\n"))
	names := func(interpreter string) bool { return bytes.Contains(line, []byte(interpreter)) }
	switch {
	case !bytes.HasPrefix(line, []byte("#!")):
		return 0
	case names("python2") || names("pypy2"):
		return 2
	case names("python3") || names("pypy3"):
		return 3
	}
	return 0
}

var (
	// python2Builtin matches a call of a function that Python 3 does not have.
	python2Builtin = text.LazyRegexp(`(?m)^[^#\n]*\b(raw_input|xrange)\(`)
	// portablePython matches the signs that a script provides those functions itself.
	portablePython = text.LazyRegexp(`\b(raw_input|xrange)\b[^(]|def (raw_input|xrange)|version_info`)
	// printStatement matches a print without parentheses.
	printStatement = text.LazyRegexp(`(?m)^([^#"'\n]*:)?[ \t]*print +[\w"'\[>-]`)
)

// needsPython2 reports whether a script has code that only Python 2 can run.
func needsPython2(code []byte) bool {
	if python2Builtin().Match(code) && !portablePython().Match(code) {
		return true
	}
	// In a script that also calls print, the statement is more likely to be prose in a string.
	return printStatement().Match(code) && !bytes.Contains(code, []byte("print("))
}
