package generate

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
)

// startsDirectly reports whether a format has a rule that trying again seldom meets. Format
// version 1 has none of these rules, so there are no released inputs to keep.
func startsDirectly(f *format.Format) bool {
	hasDomain := slices.ContainsFunc(f.Vars, func(v *format.Var) bool { return v.Domain != nil && !v.Domain.OnlyCongruences })
	return f.HasState() || hasDomain || hasRuledString(f)
}

// hasRuledString reports whether some string of a format has a pattern, brackets or a required shape.
func hasRuledString(f *format.Format) (found bool) {
	format.EachBlock(f.Body, func(block []format.Item) {
		for _, field := range format.FieldsOf(block) {
			if array, ok := field.(*format.Array); ok {
				field = array.Element
			}
			s, isString := field.(*format.String)
			found = found || isString && !s.Plain()
		}
	})
	return found
}
