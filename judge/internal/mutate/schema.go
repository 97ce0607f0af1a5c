package mutate

import (
	"slices"
	"strings"
)

// Variable is the environment variable that holds the number of the mutant which a Schema is to be.
const Variable = "GAVEL_MUTANT"

// Schema is a source that holds many mutants, each behind a test of Variable. When that is unset, or is a
// number that the schema does not have, it behaves as the original.
type Schema struct {
	Source []byte
	// Numbers has the value of Variable for each of the mutants that were combined.
	Numbers []int
	// lines says what each line of Source was written for. Its first element stands for no line.
	lines []Origin
}

// Origin says what a line of a Schema was written for. A line of the original has the zero value.
type Origin struct {
	// Mutants holds indexes into the mutants that were combined.
	Mutants []int
	// IsGuard means that the line chooses among those mutants. Otherwise it is the code of the one mutant.
	IsGuard bool
}

// OriginOf returns the origin of a line, which is counted from 1.
func (s *Schema) OriginOf(line int) Origin {
	if line < 0 || line >= len(s.lines) {
		return Origin{}
	}
	return s.lines[line]
}

// Combine writes the schema of some mutants, each of which must have a CopySize. They get consecutive numbers from
// firstNumber on, in an order of its own. The schemata of one program must not share a number, and none may be 0.
func (s *Sites) Combine(mutants []Mutant, firstNumber int) *Schema {
	w := &schemaWriter{
		Sites:    s,
		dialect:  dialectOf(s.file, firstNumber),
		mutants:  mutants,
		own:      map[int][]int{},
		total:    map[int]int{},
		children: map[int][]int{},
		numbers:  make([]int, len(mutants)),
		next:     firstNumber,
		lines:    make([]Origin, 2),
	}
	for i, m := range mutants {
		at := s.siteOf(m)
		w.own[at] = append(w.own[at], i)
		for ; at >= 0; at = s.list[at].parent {
			w.total[at]++
		}
	}
	for i, site := range s.list {
		if w.total[i] > 0 {
			w.children[site.parent] = append(w.children[site.parent], i)
		}
	}

	const noSite = -1
	w.write(s.file.source[:w.preludeAt])
	w.write(w.prelude)
	w.writeInside(noSite, w.preludeAt, len(s.file.source))
	w.write(w.epilogue)
	return &Schema{Source: []byte(w.out.String()), Numbers: w.numbers, lines: w.lines}
}

// schemaWriter writes one Schema. It numbers the mutants as it goes, so those inside any site form a range.
type schemaWriter struct {
	*Sites
	dialect
	mutants []Mutant
	// By the index of a site, these hold its own mutants, how many it has with those of the sites inside it,
	// and the sites directly inside it that have any.
	own      map[int][]int
	total    map[int]int
	children map[int][]int

	out     strings.Builder
	lines   []Origin
	numbers []int
	next    int
}

func (w *schemaWriter) write(text string) {
	w.out.WriteString(text)
	w.lines = append(w.lines, make([]Origin, strings.Count(text, "\n"))...)
}

// writeFor writes text from the start of a new line, and records its origin.
func (w *schemaWriter) writeFor(origin Origin, text string) {
	first := len(w.lines)
	w.write("\n" + text)
	copy(w.lines[first:], slices.Repeat([]Origin{origin}, len(w.lines)-first))
	w.write("\n")
}

// writeInside writes a range of the source with the guards of the sites that are directly inside a site.
func (w *schemaWriter) writeInside(parent, start, end int) {
	for _, child := range w.children[parent] {
		w.write(w.file.source[start:w.list[child].start])
		w.writeSite(child)
		start = w.list[child].end
	}
	w.write(w.file.source[start:end])
}

// writeSite writes a site as a choice. The original comes first, so that it decides the result type of a lambda
// and a mutant with another type gets the blame.
func (w *schemaWriter) writeSite(i int) {
	s := w.list[i]
	own := w.own[i]
	choice := w.choiceFor(s)
	hasPlainCopy := s.repeats && w.total[i] > len(own)
	if len(own) == 0 && !hasPlainCopy {
		w.writeInside(i, s.start, s.end)
		return
	}
	source := w.file.source
	first := w.next
	w.next += len(own)
	w.write(choice.open)
	if hasPlainCopy {
		w.writeFor(Origin{Mutants: w.mutantsIn(i), IsGuard: true}, choice.branch.startFor(w.isOutside(first, w.total[i])))
		w.write(source[s.start:s.end] + choice.branch.end)
	}
	branch := choice.branch
	if len(own) == 0 {
		branch = choice.lastBranch
	}
	w.writeFor(Origin{Mutants: own, IsGuard: true}, branch.startFor(w.isOutside(first, len(own))))
	w.writeInside(i, s.start, s.end)
	w.write(branch.end)
	for n, index := range own {
		if n == len(own)-1 {
			branch = choice.lastBranch
		}
		m := w.mutants[index]
		w.numbers[index] = first + n
		code := source[s.start:m.Start] + m.With + source[m.End:s.end]
		w.writeFor(Origin{Mutants: []int{index}}, branch.startFor(w.equals(first+n))+code+branch.end)
	}
	w.write(choice.close)
}

// mutantsIn returns the mutants of a site and of those inside it.
func (w *schemaWriter) mutantsIn(i int) []int {
	all := slices.Clone(w.own[i])
	for _, child := range w.children[i] {
		all = append(all, w.mutantsIn(child)...)
	}
	return all
}
