package polygon

import (
	"errors"

	"github.com/gavel-judge/gavel/judge/internal/diag"
)

const (
	// maxErrors is the most errors that are kept. A package that lacks its tests has one for each.
	maxErrors    = 10
	downloadHint = "download the package from Polygon again"
)

// findings collects the errors and warnings of one package, in the order in which they are found.
type findings struct {
	// pos is problem.xml, which is the place of them all.
	pos      diag.Pos
	warnings []diag.Finding
	errs     []error
}

// fail notes an error. The hint may be empty.
func (f *findings) fail(hint, format string, args ...any) {
	if len(f.errs) < maxErrors {
		f.errs = append(f.errs, diag.Errorf(f.pos, format, args...).WithHint(hint))
	}
}

// warn notes a warning.
func (f *findings) warn(format string, args ...any) {
	f.warnings = append(f.warnings, diag.Warningf(f.pos, format, args...))
}

// err joins all the errors so far. It is nil if there are none.
func (f *findings) err() error { return errors.Join(f.errs...) }
