package json

import (
	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/render"
	"github.com/gavel-judge/gavel/judge/internal/validate"
)

// Validation is the document of `validate`.
func Validation(r *validate.Report) Document {
	return struct {
		versioned
		Valid    bool          `json:"valid"`
		Inputs   int           `json:"inputs"`
		Findings []findingJSON `json:"findings"`
	}{version(), r.Valid(), r.Inputs, findingsJSON(r.Findings)}
}

type savedJSON struct {
	Case string `json:"case"`
	File string `json:"file"`
}

func savedCaseJSON(saved *problem.Saved) *savedJSON {
	if saved == nil {
		return nil
	}
	return &savedJSON{saved.Name, diag.Path(saved.Path)}
}

// Vetting is the document of `add`.
func Vetting(v *validate.Vetting, saved *problem.Saved) Document {
	type trial struct {
		caseJSON
		MustPass bool `json:"must_pass"`
		Skipped  bool `json:"skipped"`
	}
	return struct {
		versioned
		OK          bool          `json:"ok"`
		Valid       bool          `json:"valid"`
		DuplicateOf string        `json:"duplicate_of,omitempty"`
		Findings    []findingJSON `json:"findings"`
		Solutions   []trial       `json:"solutions"`
		Saved       *savedJSON    `json:"saved"`
	}{
		version(), v.OK(), v.Valid, v.DuplicateOf, findingsJSON(v.Findings),
		render.Each(v.Solutions, func(t validate.Trial) trial {
			t.Message += t.Skipped
			return trial{resultJSON(t.Result), t.MustPass, t.Skipped != ""}
		}),
		savedCaseJSON(saved),
	}
}

// Generated is the document of `gen`.
func Generated(input []byte, seed uint64) Document {
	return struct {
		versioned
		Seed  uint64 `json:"seed"`
		Input string `json:"input"`
	}{version(), seed, string(input)}
}
