package json

import (
	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/pack/native"
	"github.com/gavel-judge/gavel/judge/internal/problem"
)

type importDocument struct {
	versioned
	ID        string       `json:"id"`
	Format    string       `json:"format"`
	Created   []string     `json:"created"`
	Cases     int          `json:"cases"`
	Generated int          `json:"generated"`
	Solutions int          `json:"solutions"`
	Losses    []importLoss `json:"not_carried"`
	Warnings  []finding    `json:"warnings"`
}

type importLoss struct {
	Message string `json:"message"`
	Judging bool   `json:"affects_judging"`
}

// Import is the document of `gavel import`. The problem is the one that was read from the package.
func Import(r *native.Result, from *problem.Problem) Document {
	return importDocument{
		ID:        r.ID,
		Format:    from.Storage.Label,
		Created:   lists.Map(r.Created, diag.Path),
		Cases:     r.Cases,
		Generated: r.Generated,
		Solutions: r.Solutions,
		Losses:    lists.Map(r.Losses, func(l native.Loss) importLoss { return importLoss(l) }),
		Warnings:  newFindings(from.Warnings),
	}
}
