package mutate

import (
	"cmp"
	"slices"
	"strings"
)

// nearby is how many tokens away a variable may be named and still be mistaken for another.
const nearby = 60

// swapVariable puts others in place of the variable at i. They are of its type and are named nearby. It takes the
// two nearest of those that belong with it, as m does with n and j with i, or else the nearest of any.
func swapVariable(f *file, i int) []Mutant {
	v := f.variables[i]
	if v == nil || v.declaredAt == i || isConstant(v) || isLoopCounter(f, i) || f.lineStartsWith(i, "cin scanf global nonlocal") {
		return nil // A loop with the wrong counter seldom ends, and to read into the wrong variable fails every case.
	}
	var others []*variable
	for distance := 1; distance <= nearby; distance++ {
		for _, j := range []int{i - distance, i + distance} {
			if j >= 0 && j < len(f.code) && v.canBeMistakenFor(f.variables[j], i) && !slices.Contains(others, f.variables[j]) {
				others = append(others, f.variables[j])
			}
		}
	}
	// To assign to a counter would also keep its loop from ending.
	if f.is(i+1, "= += -= *= /= //= %= ++ --") || f.is(i-1, "++ -- &") {
		others = slices.DeleteFunc(others, func(other *variable) bool { return other.isCounter })
	}
	// No one writes "i < i" or "a - a".
	others = slices.DeleteFunc(others, func(other *variable) bool {
		const operators = "< <= > >= == != - / // % ="
		return (f.is(i-1, operators) && f.is(i-2, other.name)) || (f.is(i+1, operators) && f.is(i+2, other.name))
	})
	rank := func(other *variable) int {
		if v.isCounter == other.isCounter && (v.isCounter || v.list == other.list) {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(others, func(a, b *variable) int { return cmp.Compare(rank(a), rank(b)) })
	var mutants []Mutant
	for n, other := range others[:min(2, len(others))] {
		if n == 0 || rank(other) == 0 {
			mutants = append(mutants, f.replace(WrongVariable, i, i, other.name))
		}
	}
	return mutants
}

func isConstant(v *variable) bool {
	return strings.Contains(v.typeName, "const") || strings.Contains(v.typeName, "final")
}

// canBeMistakenFor reports whether another variable, which may be nil, would fit in place of v at a token.
func (v *variable) canBeMistakenFor(other *variable, at int) bool {
	if other == nil || other.name == v.name || at < other.hasValueFrom || at > other.scopeEnd {
		return false
	}
	isTypeKnown := v.typeName != "" && !strings.Contains(v.typeName, "auto")
	isUsedAlike := isTypeKnown || (!v.hasMembers && !other.hasMembers)
	return v.typeName == other.typeName && v.indexes == other.indexes && isUsedAlike
}
