package json

import (
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/render"
)

type listDocument struct {
	versioned
	Problems []listedProblem `json:"problems"`
}

type listedProblem struct {
	ID       string    `json:"id"`
	Name     string    `json:"name"`
	Limits   *limits   `json:"limits,omitempty"`
	Checker  string    `json:"checker,omitempty"`
	Cases    int       `json:"cases"`
	Error    string    `json:"error,omitempty"`
	Warnings []finding `json:"warnings,omitempty"`
}

// List is the document of `gavel list`.
func List(problems []render.Listed) Document {
	return listDocument{Problems: lists.Map(problems, newListedProblem)}
}

func newListedProblem(l render.Listed) listedProblem {
	if l.Err != nil {
		return listedProblem{ID: l.ID, Error: l.Err.Error()}
	}
	return listedProblem{
		ID:       l.ID,
		Name:     l.Problem.Name,
		Limits:   new(newLimits(l.Problem.Limits)),
		Checker:  l.Problem.Checker.String(),
		Cases:    len(l.Problem.Cases),
		Warnings: newFindings(l.Problem.Warnings),
	}
}
