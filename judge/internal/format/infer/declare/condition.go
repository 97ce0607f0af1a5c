package declare

import (
	"fmt"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format/infer/layout"
	"github.com/gavel-judge/gavel/judge/internal/format/infer/observe"
)

// addConditions adds the rules between the fields of a line that their bounds cannot say.
func (l *lineWriter) addConditions(line *observe.Line) {
	for i, sums := range line.Sums {
		first, second := l.variableAt(i), l.variableAt(i+1)
		if first != nil && second != nil && !sums.IsVoid {
			l.addCondition(l.conditionOnSum(first, second, sums))
		}
	}
	if line.ByWord != nil && l.fields[line.ByWord.Field].isWord {
		l.addBoundsByWord(line.ByWord)
	}
}

// addCondition adds a condition, unless it is "".
func (l *lineWriter) addCondition(condition string) {
	if condition != "" {
		l.conditions = append(l.conditions, condition)
		l.noteRule("%s", condition)
	}
}

// addBoundsByWord bounds the integers that stay much smaller beside one word than beside the others.
func (l *lineWriter) addBoundsByWord(byWord *observe.ByWord) {
	const enoughRows, muchSmaller = 5, 3
	if !l.allowsListRules() {
		return
	}
	word := l.fields[byWord.Field].name
	for _, group := range byWord.Groups {
		for i, seen := range group.Fields {
			v := l.variableAt(i)
			isDense := int64(len(seen.Distinct))*2 > seen.Max-seen.Min || seen.AtMax > seldom
			if v != nil && seen.Count >= enoughRows && isDense && seen.Max <= v.seen.Max/muchSmaller && arePlainWords([]string{group.Word}) {
				l.addCondition(fmt.Sprintf("(%s != %q or %s <= %s)", word, group.Word, v.name, number(seen.Max)))
			}
		}
	}
}

// unequalTo lists the fields just before a subject that it is believed to differ from, although it is on both sides of
// each. The first of its line is in the slot firstSlot.
func (w *writer) unequalTo(s subject, firstSlot layout.Slot) []*variable {
	const enoughAdjacent = 6
	var others []*variable
	adjacent := 0
	next := s.neighbour
	for _, r := range slices.Backward(w.relations(s)) {
		isOnBothSides := r.seen.Below > 0 && r.seen.Above > 0
		areAlike := s.seen.Max <= 2*r.to.seen.Max && r.to.seen.Max <= 2*s.seen.Max
		if r.to != next || r.to.slot < firstSlot || !isOnBothSides || r.seen.Equal > 0 || !areAlike {
			break
		}
		others = append(others, r.to)
		adjacent += r.seen.Adjacent
		next = w.variables[r.to.slot-1]
	}
	if adjacent < enoughAdjacent {
		return nil
	}
	slices.Reverse(others)
	return others
}

// conditionOnSum returns the rule that is believed about the sum of two variables, or "". Such rules are uncommon, so
// they take much evidence: a bound that is reached several times, or a sum that is missing between frequent ones.
func (w *writer) conditionOnSum(first, second *variable, sums *observe.Sums) string {
	const enoughReached, frequent = 3, 8
	if !w.allowsListRules() || sums.Count < 2*enoughComparisons || min(first.seen.Max, second.seen.Max) <= 1 {
		return ""
	}
	sum := first.name + " + " + second.name
	for _, r := range w.relations(subject{seen: sums.Numbers}) {
		mayBeAbove := first.seen.Max+second.seen.Max > r.to.seen.Max+1 || sums.Count >= 4*enoughComparisons
		isBinding := r.seen.Equal >= enoughReached && min(first.seen.Max, second.seen.Max) > r.to.seen.Max/4
		if r.seen.AlwaysAtMost() && mayBeAbove && isBinding {
			return sum + " <= " + r.to.name
		}
	}
	for missing := 1; missing+1 < len(sums.Small); missing++ {
		hasOtherParity := 0 < sums.Evens && sums.Evens < sums.Count
		if sums.Small[missing] == 0 && min(sums.Small[missing-1], sums.Small[missing+1]) >= frequent && hasOtherParity {
			return fmt.Sprintf("%s != %d", sum, missing)
		}
	}
	return ""
}
