package format

// Arrangement is the ways in which a pin can shape the values of an array or a column.
type Arrangement struct {
	Array  *Array  // the array whose elements the values are, or nil
	Repeat *Repeat // for the values of lines, the innermost repeat around them; nil on a test's own lines
	Index  *Var    // the place in the array or the repeat; nil if there is neither

	InChoice bool // only some of the repetitions have a value
	Varies   bool // the bounds differ from one place to the next

	Order    *Shape // the pin order(NAME), or nil
	Required string // the order or the shape that a group requires, unless the list is simply sorted
	Parents  *Shape // the pin shape(NAME), if each value is an earlier place; or nil
	Range    *Range // the range of which the value is an end, or nil
	Ties     []Tie  // the later values of the same repetition that this one bounds
}

// Tie says that the value of Later is at least an earlier value plus Gap or, if IsCeiling, at most that.
type Tie struct {
	Later     *Var
	Gap       int64
	IsCeiling bool
}

// Range is two numbers on a line, of which the second is at least the first plus Gap.
type Range struct {
	Left, Right *Var
	Gap         int64
	Shape       *Shape // the pin shape(l..r)
	// FollowsState is set if the limits of each range are known only when its line is reached.
	FollowsState bool
}

// These are the options of order(NAME).
const (
	OrderAscending    = "ascending"
	OrderDescending   = "descending"
	OrderEqual        = "equal"
	OrderFew          = "few"
	OrderDistinct     = "distinct"
	OrderAlternating  = "alternating"
	OrderNearlySorted = "nearly-sorted"
	OrderMountain     = "mountain"
	OrderValley       = "valley"
	OrderRandom       = "random"
)

// These are the options of shape(NAME) for a list of parents.
const (
	ParentsPath        = "path"
	ParentsStar        = "star"
	ParentsCaterpillar = "caterpillar"
	ParentsBinary      = "binary"
	ParentsBroom       = "broom"
	ParentsDeep        = "deep"
	ParentsRandom      = "random"
)

// These are the options of shape(l..r).
const (
	RangesShort    = "short"
	RangesLong     = "long"
	RangesNested   = "nested"
	RangesDisjoint = "disjoint"
	RangesPoint    = "point"
	RangesWhole    = "whole"
	RangesPrefix   = "prefix"
	RangesSuffix   = "suffix"
	RangesRandom   = "random"
)

// OrderNamed returns the direction of an option of order(NAME), which is Unsorted for most.
func OrderNamed(option string) Order {
	switch option {
	case OrderAscending:
		return Ascending
	case OrderDescending:
		return Descending
	}
	return Unsorted
}

// Sorted returns the order in which the format's own rules keep the values of a variable.
func (a *Arrangement) Sorted(v *Var) Order {
	switch {
	case a.Array != nil:
		return a.Array.Order
	case a.Repeat != nil && a.Repeat.Sorted == v:
		return a.Repeat.Order
	}
	return Unsorted
}

// EarlierOnLine reads a bound as an earlier value of the same repetition plus a constant. If it is not one, v is nil.
func (a *Arrangement) EarlierOnLine(bound *Expr) (v *Var, plus int64) {
	v, plus = bound.Linear()
	if v == nil || a.Repeat == nil || v.Slot <= a.Index.Slot || v.Role != RoleValue {
		return nil, 0
	}
	return v, plus
}

// Distinct reports whether the format's own rules keep the values of a variable distinct.
func (a *Arrangement) Distinct(v *Var) bool {
	if a.Array != nil {
		return a.Array.Distinct
	}
	return a.Repeat != nil && len(a.Repeat.Distinct) == 1 && a.Repeat.Distinct[0] == v
}
