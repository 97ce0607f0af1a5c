package shrink

import "github.com/gavel-judge/gavel/judge/internal/format/edit"

// removeBranches removes vertices that are near each other in a graph whose rules a run of numbers would break.
// It tries cutting off whole branches first, and then merging the vertices into their neighbours.
func (s *shrinker) removeBranches() {
	ways := []edit.Removal{edit.Drop, edit.Renumber}
	s.sample(func() int { return len(s.Axes) }, func(i int) {
		var searched *edit.Draft
		var branches *edit.Branches
		length := func() int {
			if i >= len(s.Axes) {
				return 0
			}
			if searched != s.Draft {
				searched = s.Draft
				branches = s.BranchesOf(s.Axes[i])
			}
			if branches == nil {
				return 0
			}
			return s.Axes[i].Length()
		}
		s.sweep(length, len(ways), func(from, to, way int) []byte {
			if !s.RemoveBranches(branches, from, to, ways[way]) {
				return nil
			}
			return s.write()
		})
	})
}
