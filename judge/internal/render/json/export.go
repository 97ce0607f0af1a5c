package json

import (
	"github.com/gavel-judge/gavel/judge/internal/exporting"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/pack/export"
	"github.com/gavel-judge/gavel/judge/internal/problem"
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
	*studentExport
}

// studentExport has the fields that only a workspace for students has.
type studentExport struct {
	Problems []string `json:"problems"`
	Hidden   int      `json:"hidden_cases"`
	Programs []string `json:"programs"`
}

type exportLoss struct {
	Part    string `json:"part"`
	Message string `json:"message"`
}

// Export is the document of `gavel export`.
func Export(r *exporting.Report) Document {
	document := exportDocument{
		Problem:   r.Problems[0].ID,
		Format:    r.Format,
		Output:    r.Output,
		Cases:     r.Cases,
		Solutions: r.Solutions,
		Needs:     append([]string{}, r.Needs...),
		Losses:    lists.Map(r.Losses, func(l export.Loss) exportLoss { return exportLoss(l) }),
	}
	if r.Format == exporting.StudentFormat {
		document.studentExport = &studentExport{
			Problems: lists.Map(r.Problems, func(p *problem.Problem) string { return p.ID }),
			Hidden:   r.Hidden,
			Programs: append([]string{}, r.Programs...),
		}
	}
	return document
}
