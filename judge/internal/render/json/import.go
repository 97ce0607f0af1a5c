package json

import (
	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/pack/native"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/render"
)

// Import is the document of import.
func Import(r *native.Result, from *problem.Problem) Document {
	type loss struct {
		Message string `json:"message"`
		Judging bool   `json:"affects_judging"`
	}
	return struct {
		versioned
		ID        string        `json:"id"`
		Format    string        `json:"format"`
		Created   []string      `json:"created"`
		Cases     int           `json:"cases"`
		Generated int           `json:"generated"`
		Solutions int           `json:"solutions"`
		Lost      []loss        `json:"not_carried"`
		Warnings  []findingJSON `json:"warnings"`
	}{version(), r.ID, from.Package, render.Each(r.Created, diag.Path), r.Cases, r.Generated, r.Solutions, render.Each(r.Losses, func(l native.Loss) loss { return loss(l) }), findingsJSON(from.Warnings)}
}
