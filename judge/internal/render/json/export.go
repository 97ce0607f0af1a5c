package json

import (
	"github.com/gavel-judge/gavel/judge/internal/exporting"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/pack/export"
)

type exportDocument struct {
	versioned
	Problem   string       `json:"problem"`
	Format    string       `json:"format"`
	Output    string       `json:"output"`
	Cases     int          `json:"cases"`
	Solutions int          `json:"solutions"`
	Needs     []string     `json:"needs"`
	Losses    []exportLoss `json:"not_carried"`
}

type exportLoss struct {
	Part    string `json:"part"`
	Message string `json:"message"`
}

// Export is the document of `gavel export`.
func Export(r *exporting.Report) Document {
	return exportDocument{
		Problem:   r.Problem.ID,
		Format:    r.Format,
		Output:    r.Output,
		Cases:     r.Cases,
		Solutions: r.Solutions,
		Needs:     append([]string{}, r.Needs...),
		Losses:    lists.Map(r.Losses, func(l export.Loss) exportLoss { return exportLoss(l) }),
	}
}
