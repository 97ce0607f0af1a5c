package icpcwriter

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
)

func isAlphanumeric(r rune) bool {
	return r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' || r >= '0' && r <= '9'
}

// ShortName turns a problem's id into the name of a package, which may have only a-z and 0-9.
func ShortName(id string) string {
	words := strings.FieldsFunc(strings.ToLower(id), func(r rune) bool { return !isAlphanumeric(r) })
	return cmp.Or(strings.Join(words, ""), "problem")
}

// safeName turns a name into one that the format allows for a file, and that needs no quoting in a shell or in TeX.
func safeName(name string) string {
	const longest = 100
	name = strings.Map(func(r rune) rune {
		if isAlphanumeric(r) || r == '.' || r == '_' {
			return r
		}
		return '-'
	}, name)
	if name == "" || name[0] == '-' || name[0] == '.' {
		name = "_" + name
	}
	if len(name) > longest {
		return name[:longest/2] + name[len(name)-longest/2:]
	}
	return name
}

// numberedName names item i of count so that the items sort in their order. It replaces dots, because judges take
// what follows a dot for an extension.
func numberedName(i, count int, name string) string {
	width := len(strconv.Itoa(count))
	return fmt.Sprintf("%0*d-%s", width, i+1, strings.ReplaceAll(safeName(name), ".", "_"))
}

// languageCode returns the format's name for one of gavel's languages.
func languageCode(id string) string {
	return cmp.Or(map[string]string{"python": "python3", "pypy": "python3", "shell": "bash"}[id], id)
}
