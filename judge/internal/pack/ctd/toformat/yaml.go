package toformat

import (
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

const maxFlowWidth = 90

// entry is a key of a YAML mapping. It has one of a value that is already YAML, a mapping and a list of mappings.
type entry struct {
	key     string
	value   string
	mapping mapping
	list    []mapping
}

type mapping []entry

// add appends a key whose value is already YAML.
func (m *mapping) add(key, value string) { *m = append(*m, entry{key: key, value: value}) }

// addScalar appends a key whose value is a text.
func (m *mapping) addScalar(key, s string) { m.add(key, scalar(s)) }

// addScalars appends a key with one text or a list of them. It does nothing for none.
func (m *mapping) addScalars(key string, texts []string) {
	if len(texts) == 1 {
		m.addScalar(key, texts[0])
	} else if len(texts) > 1 {
		m.add(key, flowList(lists.Map(texts, scalar)))
	}
}

var plainScalar = text.LazyRegexp(`^(-?[\w(][\w .+*/%^()<>=!|-]*)?[\w)]$|^-\d$`)

// scalar writes a text of printable ASCII, with quotes unless it can do without them anywhere.
func scalar(s string) string {
	if plainScalar().MatchString(s) && !strings.EqualFold(s, "null") {
		return s
	}
	return quoted(s)
}

func quoted(s string) string {
	if strings.ContainsAny(s, `"\`) {
		return "'" + strings.ReplaceAll(s, "'", "''") + "'"
	}
	return `"` + s + `"`
}

func flowList(values []string) string { return "[" + strings.Join(values, ", ") + "]" }

// flow writes a mapping, which must hold no list of mappings, on one line.
func (m mapping) flow() string {
	pairs := lists.Map(m, func(e entry) string {
		if e.mapping != nil {
			return e.key + ": " + e.mapping.flow()
		}
		return e.key + ": " + e.value
	})
	return "{" + strings.Join(pairs, ", ") + "}"
}

func (m mapping) fitsOneLine() bool {
	return lists.All(m, func(e entry) bool { return e.list == nil && e.mapping.fitsOneLine() }) && len(m.flow()) <= maxFlowWidth
}

// block writes a mapping with a line or more for each key.
func (m mapping) block() (lines []string) {
	for _, e := range m {
		switch {
		case e.list != nil:
			lines = append(lines, e.key+":")
			for _, inner := range e.list {
				lines = append(lines, indented(inner.block(), "  - ", "    ")...)
			}
		case e.mapping == nil:
			lines = append(lines, e.key+": "+e.value)
		case e.mapping.fitsOneLine():
			lines = append(lines, e.key+": "+e.mapping.flow())
		default:
			lines = append(lines, e.key+":")
			lines = append(lines, indented(e.mapping.block(), "  ", "  ")...)
		}
	}
	return lines
}

func indented(lines []string, first, later string) []string {
	result := lists.Map(lines, func(line string) string { return later + line })
	result[0] = first + lines[0]
	return result
}
