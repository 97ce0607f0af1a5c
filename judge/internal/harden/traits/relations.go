package traits

import (
	"math"
	"slices"
)

// quantity is a number of a test that programs may compare with others.
type quantity struct {
	name  string
	value int64
	// isWritten says that the input holds the number once, and so that it is no sum, length or extreme of a list.
	isWritten bool
}

// maxCompared is how many quantities or lists are compared with each other, since the pairs are many.
const maxCompared = 14

// describeRelations compares each pair of quantities.
func (s *description) describeRelations() {
	s.quantities = s.quantities[:min(len(s.quantities), maxCompared)]
	// With many quantities, any one pair is less likely to matter.
	importance := min(1, 3/float64(len(s.quantities)))
	for i, a := range s.quantities {
		for _, b := range s.quantities[i+1:] {
			switch {
			case a.isWritten && b.isWritten:
				s.compare(a, b, Major*importance)
				s.describeDivision(a, b, Medium*importance)
			case a.isWritten || b.isWritten:
				s.compare(a, b, Medium*importance)
			}
		}
	}
}

// compare says which of two quantities is greater, and whether only just.
func (s *description) compare(a, b quantity, weight float64) {
	s.add(a.name, b.name, weight, "is "+comparisonOf(a.value, b.value)+" "+b.name)
}

func comparisonOf(a, b int64) string {
	switch {
	case a == b:
		return "equal to"
	case a < b && a+1 == b:
		return "one below"
	case a < b:
		return "below"
	case a-1 == b:
		return "one above"
	}
	return "above"
}

// describeDivision says what comes of dividing the greater of two quantities by the lesser.
func (s *description) describeDivision(a, b quantity, weight float64) {
	product := math.Abs(float64(a.value) * float64(b.value))
	s.addIf(product > math.MaxInt32, a.name, "product "+b.name, weight, "times "+b.name+" is beyond 31 bits")
	s.addIf(product > math.MaxInt64, a.name, "product "+b.name, weight, "times "+b.name+" is beyond 63 bits")
	if a.value < b.value {
		a, b = b, a
	}
	if b.value < 2 || a.value == b.value {
		return
	}
	topic := "division " + b.name
	remainder := a.value % b.value
	s.addIf(remainder == 0, a.name, topic, weight, "is a multiple of "+b.name)
	s.addIf(remainder == 1, a.name, topic, weight, "is one above a multiple of "+b.name)
	s.addIf(remainder == b.value-1, a.name, topic, weight, "is one below a multiple of "+b.name)
	s.add(a.name, "double "+b.name, weight, "is "+comparisonOf(a.value-b.value, b.value)+" twice "+b.name)
}

// describeListPairs compares lists of one length place by place, as the two ends of ranges are compared.
func (s *description) describeListPairs(all []list) {
	all = all[:min(len(all), maxCompared/2)]
	for i, a := range all {
		for _, b := range all[i+1:] {
			shared := slices.ContainsFunc(a.values[:min(len(a.values), 64)], func(x int64) bool { return slices.Contains(b.values, x) })
			s.addIf(shared, a.name, "shared "+b.name, Medium, "shares a value with "+b.name)
			if len(a.values) == len(b.values) {
				s.compareLists(a, b)
			}
		}
	}
}

func (s *description) compareLists(a, b list) {
	var equal, below, touching int
	for i, x := range a.values {
		switch {
		case x == b.values[i]:
			equal++
		case x < b.values[i]:
			below++
		}
		if i > 0 && math.Abs(float64(x)-float64(b.values[i-1])) <= 1 {
			touching++
		}
	}
	s.add(a.name, "equal "+b.name, Medium, "is equal to "+b.name+" "+shareOf(equal, len(a.values)))
	s.add(a.name, "below "+b.name, Medium, "is below "+b.name+" "+shareOf(below, len(a.values)))
	s.addIf(touching > 0, a.name, "touching "+b.name, Medium, "is next to the "+b.name+" before it")
}
