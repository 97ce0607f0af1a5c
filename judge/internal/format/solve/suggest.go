package solve

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// suggestions returns tests that one kind of a choice should pass now and then. If some kind adds x to a set, another
// that declares an x, or a value with the same bounds, probably looks it up. By chance it would never find it.
func suggestions(c *format.Choice, kind []format.Item) (tests []*format.Expr) {
	atoms := lists.Filter(format.FieldsOf(kind), func(field format.Field) bool {
		_, isAtom := field.(format.Atom)
		return isAtom
	})
	vars := lists.Map(atoms, func(field format.Field) *format.Var { return field.(format.Atom).Variable() })
	for _, item := range slices.Concat(c.Kinds...) {
		u, isUpdate := item.(*format.Update)
		if !isUpdate || u.Action != format.Add || u.Last != nil {
			continue
		}
		element := withCounterparts(u.Value, vars)
		if element == nil || !u.Set.Multi && slices.Contains(kind, item) {
			continue
		}
		similar := *u
		similar.Value = element
		tests = append(tests, lookUp(format.OpIn, &similar))
	}
	return tests
}

// withCounterparts returns an element with each part replaced by the variable that is most like it, or nil if one has none.
func withCounterparts(element *format.Expr, vars []*format.Var) *format.Expr {
	var parts []*format.Expr
	for _, part := range element.Parts() {
		if part.Op != format.OpVar && part.Op != format.OpVarText {
			return nil
		}
		v := counterpart(part.Var, vars)
		if v == nil {
			return nil
		}
		vars = lists.Filter(vars, func(other *format.Var) bool { return other != v })
		replaced := *part
		replaced.Var = v
		parts = append(parts, &replaced)
	}
	if element.Type != format.TypeTuple {
		return parts[0]
	}
	return &format.Expr{Op: element.Op, Args: parts, Type: format.TypeTuple}
}

// counterpart returns the variable of the same name as v, or else the first with the same bounds, or nil.
func counterpart(v *format.Var, vars []*format.Var) *format.Var {
	alike := lists.Filter(vars, func(other *format.Var) bool { return other.Role == v.Role && other.Places == v.Places })
	at := slices.IndexFunc(alike, func(other *format.Var) bool { return other.Name == v.Name })
	if at < 0 {
		at = slices.IndexFunc(alike, func(other *format.Var) bool {
			return other.Min.Source == v.Min.Source && other.Max.Source == v.Max.Source
		})
	}
	if at < 0 {
		return nil
	}
	return alike[at]
}
