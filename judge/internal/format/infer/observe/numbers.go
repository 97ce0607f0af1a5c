package observe

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format/infer/layout"
)

// Numbers sums up some integers.
type Numbers struct {
	Count    int
	Min, Max int64
	// AtMin and AtMax count the integers that are equal to each.
	AtMin, AtMax int
	// Distinct has the first few different integers. If it has MaxDistinct, there may be more.
	Distinct []int64
	// Divisor is the greatest that all have in common, and Evens counts those that 2 divides.
	Divisor int64
	Evens   int
	// Zeros and Units count the integers whose magnitude is 0 and 1.
	Zeros, Units int
	// LeastPositive and GreatestNegative are 0 if there is no such integer.
	LeastPositive, GreatestNegative int64
	// Comparisons are with earlier values. One that can show no rule any more is dropped.
	Comparisons []Comparison
}

// MaxDistinct is how many different integers Numbers remembers.
const MaxDistinct = 24

// Comparison sums up the differences between some integers and the value that a slot had beside each.
type Comparison struct {
	Slot layout.Slot
	// Min and Max are the least and the greatest difference.
	Min, Max int64
	// Below, Equal and Above count the differences by their signs.
	Below, Equal, Above int
	// Adjacent counts the differences of 1 and -1, and OneBelow the latter.
	Adjacent, OneBelow int
	// OverHalf counts the integers that were at least half of the slot's value.
	OverHalf int
	// IsVoid says that one side was not always an integer.
	IsVoid bool
}

func newNumbers(scope []layout.Slot) *Numbers {
	const mostComparisons = 12
	n := &Numbers{}
	for _, slot := range scope[max(len(scope)-mostComparisons, 0):] {
		n.Comparisons = append(n.Comparisons, Comparison{Slot: slot})
	}
	return n
}

func (n *Numbers) add(value int64, values *layout.Values) {
	n.addToRange(value)
	mayBeNew := len(n.Distinct) < MaxDistinct && int64(len(n.Distinct)) <= n.Max-n.Min
	if mayBeNew && !slices.Contains(n.Distinct, value) {
		n.Distinct = append(n.Distinct, value)
	}
	if n.Divisor != 1 {
		n.Divisor = gcd(n.Divisor, max(value, -value))
	}
	if value%2 == 0 {
		n.Evens++
	}
	if value == 1 || value == -1 {
		n.Units++
	}
	switch {
	case value == 0:
		n.Zeros++
	case value > 0 && (n.LeastPositive == 0 || value < n.LeastPositive):
		n.LeastPositive = value
	case value < 0 && (n.GreatestNegative == 0 || value > n.GreatestNegative):
		n.GreatestNegative = value
	}
	for i := len(n.Comparisons) - 1; i >= 0; i-- {
		comparison := &n.Comparisons[i]
		comparison.add(value, values[comparison.Slot])
		if comparison.showsNoRule() {
			n.Comparisons = slices.Delete(n.Comparisons, i, i+1)
		}
	}
}

func (n *Numbers) addToRange(value int64) {
	if n.Count == 0 || value < n.Min {
		n.Min, n.AtMin = value, 0
	}
	if n.Count == 0 || value > n.Max {
		n.Max, n.AtMax = value, 0
	}
	n.Count++
	if value == n.Min {
		n.AtMin++
	}
	if value == n.Max {
		n.AtMax++
	}
}

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// Against returns the comparison with a slot. It is void if that was dropped.
func (n *Numbers) Against(slot layout.Slot) Comparison {
	for _, comparison := range n.Comparisons {
		if comparison.Slot == slot {
			return comparison
		}
	}
	return Comparison{Slot: slot, IsVoid: true}
}

func (c *Comparison) add(value, other int64) {
	if value == layout.NoValue || other == layout.NoValue {
		c.IsVoid = true
		return
	}
	difference := value - other
	if c.Count() == 0 {
		c.Min, c.Max = difference, difference
	}
	c.Min = min(c.Min, difference)
	c.Max = max(c.Max, difference)
	switch {
	case difference < 0:
		c.Below++
	case difference > 0:
		c.Above++
	default:
		c.Equal++
	}
	if difference == 1 || difference == -1 {
		c.Adjacent++
	}
	if difference == -1 {
		c.OneBelow++
	}
	if 2*value >= other {
		c.OverHalf++
	}
}

func (c *Comparison) showsNoRule() bool {
	return c.IsVoid || c.Below > 0 && c.Above > 0 && c.Equal > 0 && c.OneBelow > 0
}

// Count is how many integers were compared.
func (c *Comparison) Count() int { return c.Below + c.Equal + c.Above }

// AlwaysAtMost reports whether no integer was above the slot's value.
func (c *Comparison) AlwaysAtMost() bool { return !c.IsVoid && c.Count() > 0 && c.Above == 0 }

// AlwaysAtLeast reports whether no integer was below the slot's value.
func (c *Comparison) AlwaysAtLeast() bool { return !c.IsVoid && c.Count() > 0 && c.Below == 0 }

// ComesWithinOne reports whether some integer was the slot's value or one less, or more.
func (c *Comparison) ComesWithinOne() bool { return c.Max >= -1 }

// AlwaysEqual reports whether every integer was the slot's value.
func (c *Comparison) AlwaysEqual() bool { return c.AlwaysAtMost() && c.AlwaysAtLeast() }
