package native

import (
	"cmp"
	"strings"
	"unicode"
)

// safeName turns a name into one that is safe for a file, has no meaning in a glob, and is not hidden.
func safeName(name string) string {
	name = strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("-_.+=", r) {
			return r
		}
		return '_'
	}, name)
	if name == "" || name[0] == '.' {
		return "_" + name
	}
	return name
}

// IDFrom turns a package's name into a valid id for a problem.
func IDFrom(name string) string {
	const longest = 64
	words := strings.FieldsFunc(name, func(r rune) bool {
		return r > unicode.MaxASCII || r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
	id := strings.TrimLeft(strings.Join(words, "-"), "-_")
	return cmp.Or(id[:min(len(id), longest)], "imported")
}
