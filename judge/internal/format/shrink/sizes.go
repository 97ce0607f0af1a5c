package shrink

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format/edit"
)

// shorten removes runs of places from each axis: elements, rows, columns, repetitions or vertices.
func (s *shrinker) shorten() {
	s.removeBranches()
	s.sample(func() int { return len(s.Axes) }, func(i int) {
		length := func() int {
			if i >= len(s.Axes) {
				return 0
			}
			return s.Axes[i].Length()
		}
		s.sweep(length, int(edit.Removals), func(from, to, way int) []byte {
			how := edit.Removal(way)
			if !s.Axes[i].Supports(how) {
				return nil
			}
			s.Remove(s.Axes[i], from, to, how)
			return s.write()
		})
	})
}

// shortenWhileLowering removes one place and lowers one value that occurs once.
// A row of a maze, for example, may be able to go only together with a step of the path's length.
func (s *shrinker) shortenWhileLowering() {
	single := slices.DeleteFunc(s.lowerable(), func(p place) bool { return !s.occursOnce(p) })
	s.try(func(yield func([]byte) bool) {
		for _, a := range s.Axes[:min(len(s.Axes), maxCombined)] {
			for from := range min(a.Length(), maxCombined) {
				for _, p := range single {
					for by := 1; by <= 2 && s.cell(p) != a.Size; by++ {
						s.Remove(a, from, from+1, edit.Renumber)
						s.step(p, by)
						if !yield(s.write()) {
							return
						}
					}
				}
			}
		}
	})
}
