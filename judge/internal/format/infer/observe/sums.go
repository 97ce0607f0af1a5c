package observe

import "github.com/gavel-judge/gavel/judge/internal/format/infer/layout"

// Sums holds the facts of x + y, where x and y are integer fields that stand side by side.
type Sums struct {
	*Numbers
	// Small counts each sum from 0 on.
	Small [64]int
	// IsVoid says that a field was not always an integer, or that a sum was beyond layout.MaxInteger.
	IsVoid bool
}

func (s *Sums) add(first, second int64, values *layout.Values) {
	sum := first + second
	s.IsVoid = s.IsVoid || first == layout.NoValue || second == layout.NoValue || max(sum, -sum) > layout.MaxInteger
	if s.IsVoid {
		return
	}
	s.Numbers.add(sum, values)
	if 0 <= sum && sum < int64(len(s.Small)) {
		s.Small[sum]++
	}
}
