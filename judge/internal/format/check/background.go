package check

import (
	"context"
	"io"

	"github.com/gavel-judge/gavel/judge/internal/format"
)

// Input is InputContext for a check that is never cancelled.
func Input(f *format.Format, name string, r io.Reader, cover *Coverage) error {
	return InputContext(context.Background(), f, name, r, cover)
}
