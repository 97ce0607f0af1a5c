package problem

import (
	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// SelfTests test the problem's validators and its checker.
type SelfTests struct {
	// InvalidInputs must each be rejected by the format or a validator.
	InvalidInputs []Case
	Outputs       []OutputTest
	// JunkOnlyWarns makes it a warning, and no error, if the checker accepts an output that is
	// plainly junk or fails on one. The author's own tools pass such a checker.
	JunkOnlyWarns bool
}

// OutputTest is an output whose verdict on a case is known.
type OutputTest struct {
	Case   Case
	Output store.Blob
	Accept bool
	Pos    diag.Pos
}
