package json

import (
	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/pack/companion"
)

type listenDocument struct {
	versioned
	Port      int               `json:"port"`
	Workspace string            `json:"workspace"`
	Problems  []receivedProblem `json:"problems"`
	Refused   int               `json:"refused"`
}

type receivedProblem struct {
	ID          string           `json:"id"`
	Name        string           `json:"name"`
	URL         string           `json:"url"`
	Status      companion.Status `json:"status"`
	Spec        string           `json:"spec"`
	Samples     int              `json:"samples"`
	Interactive bool             `json:"interactive"`
	Source      string           `json:"source,omitempty"`
	SourceIsNew bool             `json:"source_created,omitempty"`
	Findings    []finding        `json:"findings"`
}

// Listen is the document that `gavel listen` prints when it stops.
func Listen(port int, workspace string, problems []companion.Problem, refused int) Document {
	return listenDocument{Port: port, Workspace: workspace, Problems: lists.Map(problems, newReceivedProblem), Refused: refused}
}

func newReceivedProblem(r companion.Problem) receivedProblem {
	return receivedProblem{
		ID:          r.ID,
		Name:        r.Name,
		URL:         r.URL,
		Status:      r.Status,
		Spec:        diag.Path(r.Spec),
		Samples:     r.Samples,
		Interactive: r.Interactive,
		Source:      diag.Path(r.Source),
		SourceIsNew: r.SourceIsNew,
		Findings:    newFindings(r.Findings),
	}
}
