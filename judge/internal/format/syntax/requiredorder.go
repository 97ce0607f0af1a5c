package syntax

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// requireOrders makes a rule of each order that a group requires of an array or a column.
func (p *parser) requireOrders() {
	taken := slices.Clone(p.shapeable)
	eachValue(p.format, func(v *format.Var, list format.Arrangement) {
		name := listName(v, list)
		isList := list.Array != nil || list.Repeat != nil && !list.InChoice && v.Role != format.RoleLength
		if !isList || slices.Contains(taken, name) {
			return
		}
		p.shapeable = append(p.shapeable, name)
		if n, required := p.format.Source.Shapes[name]; required {
			p.requireOrder(n, v, list)
		}
	})
}

// listName returns the name of the array or the column that holds the values of a variable.
func listName(v *format.Var, list format.Arrangement) string {
	if list.Array != nil {
		return list.Array.Name
	}
	return v.Name
}

// requireOrder gives a list the order that n names: as the key "sorted" would, or else by an assertion.
// A list of parents may also be a path or a star, which only narrows its bounds.
func (p *parser) requireOrder(n yamlnode.Node, v *format.Var, list format.Arrangement) {
	options := []string{format.OrderAscending, format.OrderDescending, format.OrderEqual}
	if holdsParents(v, list) {
		options = append(options, format.ParentsPath, format.ParentsStar)
	}
	name := listName(v, list)
	option := n.Word()
	order := format.OrderNamed(option)
	sorted := list.Sorted(v)
	array := list.Array
	switch {
	case !slices.Contains(options, option):
		p.reject(n, diag.Suggest(option, options), "a group cannot require %s to be %s", name, format.Quote(option))
	case option == format.ParentsPath:
		v.Min = v.Max
		v.Arrangement = &format.Arrangement{Required: option}
	case option == format.ParentsStar:
		v.Max = v.Min
		v.Arrangement = &format.Arrangement{Required: option}
	case order != format.Unsorted && sorted == order:
		// The format says so already.
	case order != format.Unsorted && sorted != format.Unsorted:
		p.reject(n, "", "%s cannot be %s: the format keeps it in %s order", name, option, sorted)
	case option == format.OrderEqual && list.Distinct(v):
		p.reject(n, "", "%s cannot be equal: the format keeps its values distinct", name)
	case array != nil && (array.Symmetric || array.Diagonal != nil):
		p.reject(n, "", "%s cannot be %s: it is symmetric, or has a fixed diagonal", name, option)
	case order != format.Unsorted && canSort(v, list):
		setSorted(v, list, order)
	case v.Role == format.RoleLength:
		p.reject(n, "", "%s cannot be %s: its elements are strings", name, option)
	case array != nil && (array.Sum != nil || array.Rows != nil):
		p.reject(n, "", `a group cannot require %s to be %s, since it is a matrix or has a "sum"`, name, option)
	default:
		assertOrder(n, v, list)
	}
}

// canSort reports whether a list could have had the key "sorted".
func canSort(v *format.Var, list format.Arrangement) bool {
	if list.Array != nil {
		return list.Array.Index == nil && len(list.Array.After) == 0
	}
	r := list.Repeat
	return r.Sorted == nil && r.Graph == nil && r.Points == nil && r.SharesBounds(v)
}

func setSorted(v *format.Var, list format.Arrangement, order format.Order) {
	if list.Array == nil {
		list.Repeat.Sorted = v
		list.Repeat.Order = order
		return
	}
	list.Array.Order = order
	if v.Role == format.RoleLength {
		v.KeepText = true
	}
}

// assertOrder adds an assertion that compares each value of a list with the one before it.
func assertOrder(n yamlnode.Node, v *format.Var, list format.Arrangement) {
	v.KeepList = true
	earlier := format.Offset(format.Reference(list.Index), -1)
	value := format.Reference(v)
	previous := &format.Expr{Op: format.OpElement, Var: v, Args: []*format.Expr{earlier}, Places: v.Places, Type: format.TypeNumber}
	step, sign := format.Binary(format.OpEqual, value, previous), " == "
	switch n.Word() {
	case format.OrderAscending:
		step, sign = format.Binary(format.OpAtMost, previous, value), " >= "
	case format.OrderDescending:
		step, sign = format.Binary(format.OpAtMost, value, previous), " <= "
	}
	isFirst := format.Binary(format.OpEqual, earlier, format.Integer(0))
	condition := format.Binary(format.OpOr, isFirst, step)
	condition.Type = format.TypeCondition
	condition.Source = v.Name + sign + "prev(" + v.Name + ")"

	assert := &format.Assert{Pos: n.Pos(), Condition: condition}
	if list.Array != nil {
		list.Array.Index = list.Index
		list.Array.After = append(list.Array.After, assert)
	} else {
		list.Repeat.Body = append(list.Repeat.Body, assert)
	}
	v.Arrangement = &format.Arrangement{Required: n.Word()}
}
