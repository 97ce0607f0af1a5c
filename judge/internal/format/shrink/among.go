package shrink

import (
	"context"
	"iter"
)

// Among is Input for a caller that makes the candidates itself. Its function lists those that are simpler than an input.
func Among(ctx context.Context, input []byte, simpler func(input []byte) iter.Seq[[]byte], fails Oracle) ([]byte, error) {
	s := newSearch(ctx, input, fails, "")
	s.valid = func([]byte) (bool, error) { return true, nil }
	s.adopt = func([]byte) error { return nil }
	return s.run(func() { s.try(simpler(s.best)) }, func() {})
}
