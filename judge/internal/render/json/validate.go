package json

import (
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/validate"
)

type validationDocument struct {
	versioned
	Valid     bool             `json:"valid"`
	Inputs    int              `json:"inputs"`
	Findings  []finding        `json:"findings"`
	Unreached []unreachedBound `json:"unreached"`
}

type unreachedBound struct {
	Group   string   `json:"group"`
	Message string   `json:"message"`
	Pins    []string `json:"pins"`
}

// Validation is the document of `gavel validate`.
func Validation(r *validate.Report) Document {
	return validationDocument{
		Valid:     r.Valid(),
		Inputs:    r.Inputs,
		Findings:  newFindings(r.Findings),
		Unreached: lists.Map(r.Unreached, newUnreachedBound),
	}
}

func newUnreachedBound(b validate.UnreachedBound) unreachedBound {
	return unreachedBound{Group: b.Group, Message: b.Message, Pins: lists.Map(b.Pins, format.Pin.String)}
}
