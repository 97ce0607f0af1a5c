package layout

import (
	"fmt"
	"math"
	"slices"
	"strconv"
)

// Size is the length of an array or the count of a repeat, as a formula over at most two earlier values.
type Size struct {
	Formula Formula
	A, B    Slot
	// Plus is added to the result of the formula.
	Plus int
}

// Formula is how a Size follows from the values in its slots.
type Formula int

// The formulas.
const (
	Constant   Formula = iota // 0
	Value                     // A
	Double                    // 2*A
	Half                      // A/2
	PowerOfTwo                // 2^A
	Pairs                     // A*(A-1)/2
	Sum                       // A+B
	Difference                // A-B
	Product                   // A*B
)

// NoValue stands in a slot whose field is not an integer.
const NoValue = math.MinInt64

// maxSize is more than any input has lines or values. Below it, no formula overflows.
const maxSize = 1 << 30

// Slots lists the slots that the size depends on.
func (s Size) Slots() []Slot {
	switch s.Formula {
	case Constant:
		return nil
	case Sum, Difference, Product:
		return []Slot{s.A, s.B}
	}
	return []Slot{s.A}
}

// DependsOn reports whether the size follows from the value in a slot.
func (s Size) DependsOn(slot Slot) bool { return slices.Contains(s.Slots(), slot) }

// Of computes the size from the values in the slots. The result is negative if they give no size.
func (s Size) Of(values *Values) int {
	if s.Formula == Constant {
		return s.Plus
	}
	a := values[s.A]
	b := a
	if s.Formula >= Sum {
		b = values[s.B]
	}
	if min(a, b) < 0 || max(a, b) > maxSize {
		return -1
	}
	return int(s.Formula.apply(a, b)) + s.Plus
}

func (f Formula) apply(a, b int64) int64 {
	switch f {
	case Double:
		return 2 * a
	case Half:
		return a / 2
	case PowerOfTwo:
		return 1 << min(a, 40)
	case Pairs:
		return a * (a - 1) / 2
	case Sum:
		return a + b
	case Difference:
		return a - b
	case Product:
		return a * b
	}
	return a
}

// Expression writes the size as a format does, with the names of the slots.
func (s Size) Expression(nameOf func(Slot) string) string {
	if s.Formula == Constant {
		return strconv.Itoa(s.Plus)
	}
	formula := nameOf(s.A)
	switch s.Formula {
	case Double:
		formula = "2*" + formula
	case Half:
		formula += "/2"
	case PowerOfTwo:
		formula = "2^" + formula
	case Pairs:
		formula = fmt.Sprintf("%s*(%s-1)/2", formula, formula)
	case Sum:
		formula += "+" + nameOf(s.B)
	case Difference:
		formula += "-" + nameOf(s.B)
	case Product:
		formula += "*" + nameOf(s.B)
	}
	if s.Plus == 0 {
		return formula
	}
	return fmt.Sprintf("%s%+d", formula, s.Plus)
}

// isUsual reports whether usualSizes lists the size.
func (s Size) isUsual() bool { return s.Formula == Value && (s.Plus == 0 || s.Plus == -1) }

// usualSizes lists the sizes that most problems use.
func usualSizes(slots []Slot) []Size {
	var sizes []Size
	for _, a := range slots {
		sizes = append(sizes, Size{Formula: Value, A: a}, Size{Formula: Value, A: a, Plus: -1})
	}
	return sizes
}

// rareSizes lists the other sizes. There are so many that some would match any small input by chance.
func rareSizes(slots []Slot) []Size {
	sizes := make([]Size, 0, len(slots)*(11+2*len(slots)))
	for i, a := range slots {
		sizes = append(sizes,
			Size{Formula: Value, A: a, Plus: 1},
			Size{Formula: Value, A: a, Plus: 2},
			Size{Formula: Value, A: a, Plus: -2},
			Size{Formula: Double, A: a},
			Size{Formula: Double, A: a, Plus: 1},
			Size{Formula: Double, A: a, Plus: -1},
			Size{Formula: Half, A: a},
			Size{Formula: PowerOfTwo, A: a},
			Size{Formula: PowerOfTwo, A: a, Plus: -1},
			Size{Formula: Pairs, A: a},
			Size{Formula: Product, A: a, B: a},
		)
		for _, b := range slots[i+1:] {
			sizes = append(sizes,
				Size{Formula: Sum, A: a, B: b},
				Size{Formula: Difference, A: a, B: b},
				Size{Formula: Product, A: a, B: b},
			)
		}
	}
	return sizes
}

// triangleSizes lists the lengths of rows that grow or shrink with the index of their repeat.
func triangleSizes(slots []Slot, index Slot) []Size {
	sizes := []Size{{Formula: Value, A: index}, {Formula: Value, A: index, Plus: -1}}
	for _, a := range slots {
		sizes = append(sizes, Size{Formula: Difference, A: a, B: index}, Size{Formula: Difference, A: a, B: index, Plus: 1})
	}
	return sizes
}
