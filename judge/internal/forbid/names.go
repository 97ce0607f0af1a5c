package forbid

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// These are the most names in one list, and the most bytes in one name.
const (
	MaxNames      = 500
	maxNameLength = 200
)

const (
	wordPattern = `[\pL_$][\pL\pN_$]*`
	pathPattern = wordPattern + `(?:(?:\.|::)` + wordPattern + `)*`
)

var (
	writtenHeader = text.LazyRegexp(`^(?:#?\s*include\s*)?[<"]([\w+./-]+)[>"]$|^([\w+./-]+\.(?:h|hh|hpp|hxx))$`)
	writtenImport = text.LazyRegexp(`^from\s+(` + pathPattern + `)\s+import\s+(` + wordPattern + `|\*)$`)
	// writtenPath matches a name with what people copy along with it from a source.
	writtenPath = text.LazyRegexp(`^(?:import\s+(?:static\s+)?|using\s+|\.|::)?(` + pathPattern + `)(?:\.\*|<.*>|\s*\([^()]*\))?\s*;?$`)
	anyWord     = text.LazyRegexp(wordPattern)
	anyPath     = text.LazyRegexp(pathPattern)
)

// ParseName returns the plain form of a name in a spec. That is a header in angle brackets, or else words
// with "." or "::" between them. An error is a *diag.Error without a place.
func ParseName(written string) (string, error) {
	written = strings.TrimSpace(written)
	if len(written) > maxNameLength {
		return "", diag.Errorf(diag.Pos{}, "a name may have at most %d bytes", maxNameLength)
	}
	if match := writtenHeader().FindStringSubmatch(written); match != nil {
		return "<" + path.Clean(match[1]+match[2]) + ">", nil
	}
	if match := writtenImport().FindStringSubmatch(written); match != nil {
		return strings.TrimSuffix(match[1]+"."+match[2], ".*"), nil
	}
	if match := writtenPath().FindStringSubmatch(written); match != nil {
		return match[1], nil
	}
	hint := "write a name such as strlen, string.h, std::sort, Arrays.sort or math.sqrt"
	isFiller := func(word string) bool {
		return slices.Contains([]string{"import", "include", "from", "as", "and"}, word)
	}
	if names := slices.DeleteFunc(anyPath().FindAllString(written, -1), isFiller); len(names) > 0 {
		hint = fmt.Sprintf("give each name by itself, as in [%s]; a name has no wildcards", strings.Join(names, ", "))
	}
	return "", diag.Errorf(diag.Pos{}, "%q is not the name of a function, a class, a module or a header", written).WithHint(hint)
}

func isHeader(name string) bool { return strings.HasPrefix(name, "<") }

// pathOf splits a name that is no header into its words. Either separator serves in any language.
func pathOf(name string) []string {
	return strings.FieldsFunc(name, func(r rune) bool { return r == '.' || r == ':' })
}

// lastWord is the word of a name that a use of it has to spell.
func lastWord(name string) string { return name[strings.LastIndexAny(name, ".:")+1:] }

// qualifierOf is the word before the last of a name, or "".
func qualifierOf(name string) string {
	words := pathOf(name)
	if len(words) < 2 {
		return ""
	}
	return words[len(words)-2]
}

func withoutHeaders(names []string) []string {
	return lists.Filter(names, func(name string) bool { return !isHeader(name) })
}
