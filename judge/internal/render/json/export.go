package json

import (
	"github.com/gavel-judge/gavel/judge/internal/pack/export"
	"github.com/gavel-judge/gavel/judge/internal/render"
)

// Export is the document of `export`.
func Export(r *export.Report) Document {
	type loss struct {
		Part    string `json:"part"`
		Message string `json:"message"`
	}
	return struct {
		versioned
		Problem   string   `json:"problem"`
		Format    string   `json:"format"`
		Output    string   `json:"output"`
		Cases     int      `json:"cases"`
		Solutions int      `json:"solutions"`
		Needs     []string `json:"needs"`
		Losses    []loss   `json:"not_carried"`
	}{
		version(), r.Problem.ID, string(r.Options.Version), r.Options.Output, r.Cases, r.Solutions,
		append([]string{}, r.Needs...), render.Each(r.Losses, func(l export.Loss) loss { return loss(l) }),
	}
}
