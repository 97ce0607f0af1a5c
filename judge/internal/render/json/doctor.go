package json

import (
	"github.com/gavel-judge/gavel/judge/internal/doctor"
	"github.com/gavel-judge/gavel/judge/internal/render"
	"github.com/gavel-judge/gavel/judge/internal/sandbox"
)

// Doctor is the document of `doctor`.
func Doctor(r *doctor.Report) Document {
	type gap struct {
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
	return struct {
		versioned
		OK        bool        `json:"ok"`
		Sandbox   sandboxJSON `json:"sandbox"`
		Gaps      []gap       `json:"gaps"`
		Languages []language  `json:"languages"`
		Jobs      int         `json:"jobs"`
		Cache     string      `json:"cache"`
	}{
		version(), r.OK(), enforcementJSON(r.Sandbox),
		render.Each(r.Sandbox.Gaps, func(g sandbox.Gap) gap { return gap(g) }),
		render.Each(r.Languages, func(l doctor.Language) language { return language{l.ID, l.Name, l.State, l.Path, l.Version, l.Note} }),
		r.Jobs, r.Cache,
	}
}
