package syntax

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
)

// declareArrangements lets pins shape the arrays, columns and ranges of the finished format.
func (p *parser) declareArrangements() {
	eachValue(p.format, func(v *format.Var, list format.Arrangement) {
		if v.Role == format.RoleLength {
			p.declareTextOrder(list.Array)
			return
		}
		if v.IsMember() {
			return // A value that is taken from a set has to follow the set.
		}
		if v.Arrangement != nil {
			list.Required = v.Arrangement.Required
		}
		v.Arrangement = &list
		if list.Index == nil {
			return
		}
		list.Varies = !isShared(v.Min, list.Index) || !isShared(v.Max, list.Index) || list.Required == "" && v.FollowsState()
		tieToEarlier(v)
		if list.Required == format.ParentsPath || list.Required == format.ParentsStar {
			p.addShape(v, format.ShapePin(v.Name), []string{list.Required})
			return
		}
		if holdsParents(v, list) {
			list.Parents = p.addShape(v, format.ShapePin(v.Name), []string{
				format.ParentsPath, format.ParentsStar, format.ParentsCaterpillar, format.ParentsBinary,
				format.ParentsBroom, format.ParentsDeep, format.ParentsRandom,
			})
		}
		list.Order = p.addShape(v, format.OrderPin(v.Name), orderOptions())
		refuseOptions(list.Order, func(option string) string { return whyNotOrder(v, option) })
	})
	eachLine(p.format, p.declareRanges)
}

func orderOptions() []string {
	return []string{
		format.OrderAscending, format.OrderDescending, format.OrderEqual, format.OrderFew, format.OrderDistinct,
		format.OrderAlternating, format.OrderNearlySorted, format.OrderMountain, format.OrderValley, format.OrderRandom,
	}
}

// declareTextOrder lets a pin order an array of strings, unless a rule ties them to their places. The array may be nil.
func (p *parser) declareTextOrder(a *format.Array) {
	if a == nil || a.Index != nil {
		return
	}
	a.TextOrder = p.addShape(a.Element.Variable(), format.OrderPin(a.Name), orderOptions())
	refuseOptions(a.TextOrder, func(option string) string {
		repeatsStrings := option == format.OrderEqual || option == format.OrderFew
		if repeatsStrings && a.Sum != nil && !a.Distinct {
			return "the lengths of " + a.Name + " have a sum"
		}
		return whyNotWithRules(a.Name, option, a.Distinct, a.Order)
	})
}

// whyNotWithRules says why an order does not go with the keys "distinct" and "sorted" of a list, or returns "".
func whyNotWithRules(name, option string, distinct bool, sorted format.Order) string {
	repeatsValues := option == format.OrderEqual || option == format.OrderFew
	ignoresPlaces := repeatsValues || option == format.OrderDistinct || option == format.OrderRandom
	switch {
	case distinct && repeatsValues:
		return "the values of " + name + " are distinct"
	case sorted != format.Unsorted && !ignoresPlaces && format.OrderNamed(option) != sorted:
		return "the format keeps " + name + " in " + sorted.String() + " order"
	}
	return ""
}

// addShape declares a pin about the values of a variable.
func (p *parser) addShape(v *format.Var, name string, options []string) *format.Shape {
	shape := &format.Shape{Name: name, Pos: v.Pos, Options: options}
	p.format.Shapes = append(p.format.Shapes, shape)
	return shape
}

// refuseOptions takes from a shape each option against which there is a reason.
func refuseOptions(shape *format.Shape, whyNot func(option string) string) {
	shape.Refused = map[string]string{}
	shape.Options = slices.DeleteFunc(shape.Options, func(option string) bool {
		reason := whyNot(option)
		if reason != "" {
			shape.Refused[option] = reason
		}
		return reason != ""
	})
}

// whyNotOrder says why the values of a variable cannot be put in an order, or returns "".
func whyNotOrder(v *format.Var, option string) string {
	a := v.Arrangement
	isOneOf := func(options ...string) bool { return slices.Contains(options, option) }
	clash := whyNotWithRules(v.Name, option, a.Distinct(v), a.Sorted(v))
	mirrored := a.Array != nil && (a.Array.Symmetric || a.Array.Diagonal != nil)
	switch {
	case a.Required != "" && !isOneOf(a.Required, format.OrderEqual):
		return "the group requires " + v.Name + " to be " + a.Required
	case clash != "":
		return clash
	case mirrored && !isOneOf(format.OrderEqual, format.OrderFew, format.OrderRandom):
		return v.Name + " is symmetric, or has a fixed diagonal"
	case a.InChoice && option == format.OrderAlternating:
		return "only some of the lines have " + v.Name
	case !a.Varies || option == format.OrderRandom:
		return ""
	case a.Required == "" && v.FollowsState():
		return v.Name + " follows the running state"
	case !isPredictable(v, lowerBound) || !isPredictable(v, upperBound):
		return "the bounds of " + v.Name + " are not known until it is reached"
	case !isOneOf(format.OrderAscending, format.OrderDescending, format.OrderEqual):
		return "the bounds of " + v.Name + " differ from one value to the next"
	}
	return ""
}

// isShared reports whether an expression has one value all through the list that has an index.
func isShared(e *format.Expr, index *format.Var) bool { return format.LastSlot(e) < index.Slot }

func lowerBound(v *format.Var) *format.Expr { return v.Min }
func upperBound(v *format.Var) *format.Expr { return v.Max }

// isPredictable reports whether it is known, before a list starts, how far a bound of its values can go at each place.
func isPredictable(v *format.Var, boundOf func(*format.Var) *format.Expr) bool {
	a := v.Arrangement
	earlier, _ := a.EarlierOnLine(boundOf(v))
	if earlier != nil {
		return earlier.Arrangement != nil && isPredictable(earlier, boundOf)
	}
	return format.LastSlot(boundOf(v)) <= a.Index.Slot
}

// tieToEarlier tells the earlier values of a repetition that bound a variable, directly or through others, of it.
func tieToEarlier(v *format.Var) {
	follow := func(boundOf func(*format.Var) *format.Expr, tie format.Tie) {
		earlier, plus := v.Arrangement.EarlierOnLine(boundOf(v))
		for earlier != nil && earlier.Arrangement != nil {
			tie.Gap += plus
			earlier.Arrangement.Ties = append(earlier.Arrangement.Ties, tie)
			earlier, plus = v.Arrangement.EarlierOnLine(boundOf(earlier))
		}
	}
	follow(lowerBound, format.Tie{Later: v})
	follow(upperBound, format.Tie{Later: v, IsCeiling: true})
}

// holdsParents reports whether each value of a list is one of the places before it, as with the bounds 1..i.
func holdsParents(v *format.Var, list format.Arrangement) bool {
	last, _ := v.Max.Linear()
	isMatrix := list.Array != nil && list.Array.Rows != nil
	isPlain := v.Role == format.RoleValue && v.Places == 0 && v.Domain == nil
	return isPlain && last == list.Index && v.Min.Op == format.OpConst && !list.InChoice && !isMatrix
}
