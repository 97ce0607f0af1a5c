package json

import (
	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/pack/companion"
	"github.com/gavel-judge/gavel/judge/internal/render"
)

// Listen is the document of listen.
func Listen(port int, workspace string, problems []companion.Problem, refused int) Document {
	type received struct {
		ID          string           `json:"id"`
		Name        string           `json:"name"`
		URL         string           `json:"url"`
		Status      companion.Status `json:"status"`
		Spec        string           `json:"spec"`
		Samples     int              `json:"samples"`
		Interactive bool             `json:"interactive"`
		Findings    []findingJSON    `json:"findings"`
	}
	return struct {
		versioned
		Port      int        `json:"port"`
		Workspace string     `json:"workspace"`
		Problems  []received `json:"problems"`
		Refused   int        `json:"refused"`
	}{version(), port, workspace, render.Each(problems, func(r companion.Problem) received {
		return received{r.ID, r.Name, r.URL, r.Status, diag.Path(r.Spec), r.Samples, r.Interactive, findingsJSON(r.Findings)}
	}), refused}
}
