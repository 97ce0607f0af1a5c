package icpcwriter

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// mapping is a YAML mapping that keeps its keys in the order in which they were set.
type mapping []pair

// pair is one key of a mapping. Both strings are already YAML.
type pair struct{ key, value string }

// set adds a key at the end. If the mapping had that key, the earlier one is dropped.
func (m *mapping) set(key, value string) {
	*m = slices.DeleteFunc(*m, func(p pair) bool { return p.key == key })
	*m = append(*m, pair{key, value})
}

func (m mapping) has(key string) bool {
	return slices.ContainsFunc(m, func(p pair) bool { return p.key == key })
}

func (m mapping) String() string {
	var b strings.Builder
	for _, p := range m {
		separator := ": "
		if strings.HasPrefix(p.value, "\n") {
			separator = ":"
		}
		b.WriteString(p.key + separator + p.value + "\n")
	}
	return b.String()
}

// nested returns the mapping indented, as the value of a key in another mapping.
func (m mapping) nested() string {
	return strings.ReplaceAll("\n"+strings.TrimSuffix(m.String(), "\n"), "\n", "\n  ")
}

// yamlText quotes a string. Go's quoting serves, because YAML has all of Go's escapes.
func yamlText(s string) string { return strconv.Quote(s) }

func yamlList(words []string) string {
	return "[" + strings.Join(lists.Map(words, yamlText), ", ") + "]"
}

// decimal writes a number without an exponent.
func decimal(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }
