package json

import (
	"github.com/gavel-judge/gavel/judge/internal/doctor"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/sandbox"
)

type doctorDocument struct {
	versioned
	OK        bool         `json:"ok"`
	Sandbox   enforcement  `json:"sandbox"`
	Gaps      []sandboxGap `json:"gaps"`
	Languages []language   `json:"languages"`
	Features  []language   `json:"features"`
	Jobs      int          `json:"jobs"`
	Cache     string       `json:"cache"`
}

type sandboxGap struct {
	Layer sandbox.Layer `json:"layer"`
	Cause string        `json:"cause"`
	Mend  string        `json:"mend"`
}

type language struct {
	ID      string       `json:"id"`
	Name    string       `json:"name"`
	State   doctor.State `json:"state"`
	Path    string       `json:"path"`
	Version string       `json:"version"`
	Note    string       `json:"note"`
}

// Doctor is the document of `gavel doctor`.
func Doctor(r *doctor.Report) Document {
	return doctorDocument{
		OK:        r.OK(),
		Sandbox:   newEnforcement(r.Sandbox),
		Gaps:      lists.Map(r.Sandbox.Gaps, func(g sandbox.Gap) sandboxGap { return sandboxGap(g) }),
		Languages: lists.Map(r.Languages, newLanguage),
		Features:  lists.Map(r.Features, newLanguage),
		Jobs:      r.Jobs,
		Cache:     r.Cache,
	}
}

func newLanguage(l doctor.Language) language {
	return language{ID: l.ID, Name: l.Name, State: l.State, Path: l.Path, Version: l.Version, Note: l.Note}
}
