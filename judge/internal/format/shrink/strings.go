package shrink

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/edit"
	"github.com/gavel-judge/gavel/judge/internal/format/pattern"
)

// charRun is the characters from..to of a string, counted from 0.
type charRun struct{ from, to int }

// simplifyStrings removes characters that a rule of their string ties together:
// a bracket and its partner, a run and its mirror image, or whole repetitions within a pattern.
func (s *shrinker) simplifyStrings() {
	const ways = 2
	s.sample(func() int { return len(s.Texts) }, func(i int) {
		length := func() int {
			t := elementOrZero(s.Texts, i)
			if t.String == nil || t.String.Plain() {
				return 0
			}
			return len(t.Text)
		}
		s.sweep(length, ways, func(from, to, way int) []byte {
			t := s.Texts[i]
			s.poller.Steps(len(t.Text))
			return s.withoutRuns(t, tiedRuns(t, charRun{from, to}, way == 1))
		})
	})
}

// tiedRuns returns, in order, runs at or near a chosen one that can be removed together. Most rules offer two ways.
func tiedRuns(t edit.Text, chosen charRun, otherWay bool) []charRun {
	rules := t.String
	switch {
	case rules.Brackets != "":
		return bracketRuns(rules.Brackets, t.Text, chosen, otherWay)
	case rules.Required == format.StringPalindrome && !otherWay:
		return mirroredRuns(len(t.Text), chosen)
	case rules.Pattern != nil:
		return loopRun(rules.Pattern, t.Text, chosen, otherWay)
	}
	return nil
}

// bracketRuns returns a run with the partners of its brackets, which unwraps whatever else those enclose.
// With onlyWhole it returns the run without the brackets whose partners are outside it.
func bracketRuns(brackets format.Brackets, text string, chosen charRun, onlyWhole bool) (runs []charRun) {
	inside := func(i int) bool { return chosen.from <= i && i < chosen.to }
	removed := make([]bool, len(text))
	var unclosed []int
	for i := range len(text) {
		switch {
		case brackets.Opens(text[i]):
			unclosed = append(unclosed, i)
		case brackets.Closes(text[i]):
			opener := unclosed[len(unclosed)-1]
			unclosed = unclosed[:len(unclosed)-1]
			removed[i] = inside(opener) && inside(i) || !onlyWhole && (inside(opener) || inside(i))
			removed[opener] = removed[i]
		default:
			removed[i] = inside(i)
		}
	}
	for i := range removed {
		switch {
		case !removed[i]:
		case i > 0 && removed[i-1]:
			runs[len(runs)-1].to++
		default:
			runs = append(runs, charRun{i, i + 1})
		}
	}
	return runs
}

// mirroredRuns returns the part of a run that is in the first half of a text, and its mirror image.
func mirroredRuns(length int, chosen charRun) []charRun {
	to := min(chosen.to, length/2)
	if chosen.from >= to {
		return nil
	}
	return []charRun{{chosen.from, to}, {length - to, length - chosen.from}}
}

// loopRun returns a run that starts and ends in the same state of an automaton, so that the text matches without it.
// It is the shortest that starts with the chosen run, or with backward the shortest that ends with it.
func loopRun(automaton *pattern.Automaton, text string, chosen charRun, backward bool) []charRun {
	states := make([]pattern.State, len(text)+1) // the state before each character
	for i := range len(text) {
		states[i+1] = automaton.Next(states[i], text[i])
	}
	for loop := chosen; loop.from >= 0 && loop.to <= len(text); {
		if states[loop.from] == states[loop.to] {
			return []charRun{loop}
		}
		if backward {
			loop.from--
		} else {
			loop.to++
		}
	}
	return nil
}

// withoutRuns returns the input without some runs of a string, which are in order.
func (s *shrinker) withoutRuns(t edit.Text, runs []charRun) []byte {
	if len(runs) == 0 {
		return nil
	}
	var rest []byte
	at := 0
	for _, r := range runs {
		rest = append(rest, t.Text[at:r.from]...)
		at = r.to
	}
	rest = append(rest, t.Text[at:]...)
	axis := s.sizeOf(t)
	if axis != nil {
		s.shortenSize(axis, len(t.Text), runs)
	}
	s.Change(t.Node).SetText(string(rest), int64(len(rest)))
	return s.write()
}

// sizeOf returns the axis of the number that gives a string its length, or nil if there is none.
func (s *shrinker) sizeOf(t edit.Text) *edit.Axis {
	if !t.String.Length.Fixed() {
		return nil
	}
	for _, axis := range s.Axes {
		s.poller.Step()
		if axis.Length() > 0 && slices.ContainsFunc(axis.Lists, func(l edit.List) bool { return l.Node == t.Node }) {
			return axis
		}
	}
	return nil
}

// shortenSize takes off an axis the places of some runs of a string, so that other lists of that size lose them too.
// Many runs are taken off as one, because each removal copies the lists.
func (s *shrinker) shortenSize(axis *edit.Axis, length int, runs []charRun) {
	const maxRuns = 4
	charsPerPlace := 1
	if length%axis.Length() == 0 {
		charsPerPlace = length / axis.Length()
	}
	if charsPerPlace > 1 || len(runs) > maxRuns {
		removed := 0
		for _, r := range runs {
			removed += r.to - r.from
		}
		from := runs[0].from / charsPerPlace
		runs = []charRun{{from, from + removed/charsPerPlace}}
	}
	for _, r := range slices.Backward(runs) {
		to := min(r.to, axis.Length())
		from := max(to-(r.to-r.from), 0)
		if from < to {
			s.Remove(axis, from, to, edit.Renumber)
		}
	}
}
