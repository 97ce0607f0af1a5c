package generate

import (
	"context"

	"github.com/gavel-judge/gavel/judge/internal/format"
)

// Input is InputContext for work that is never cancelled.
func Input(f *format.Format, o Options) ([]byte, error) {
	return InputContext(context.Background(), f, o)
}
