package json

import "github.com/gavel-judge/gavel/judge/internal/render"

// List is the document of `list`.
func List(problems []render.Listed) Document {
	type entry struct {
		ID      string      `json:"id"`
		Name    string      `json:"name"`
		Limits  *limitsJSON `json:"limits,omitempty"`
		Checker string      `json:"checker,omitempty"`
		Cases   int         `json:"cases"`
		Error   string      `json:"error,omitempty"`
	}
	return struct {
		versioned
		Problems []entry `json:"problems"`
	}{version(), render.Each(problems, func(l render.Listed) entry {
		if l.Err != nil {
			return entry{ID: l.ID, Error: l.Err.Error()}
		}
		return entry{l.ID, l.Problem.Name, new(problemLimitsJSON(l.Problem.Limits)), l.Problem.Checker.String(), len(l.Problem.Cases), ""}
	})}
}
