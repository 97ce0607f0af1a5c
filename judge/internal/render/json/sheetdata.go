package json

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/classroom"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/render"
)

type markJSON struct {
	File     string          `json:"file"`
	Language string          `json:"language"`
	Verdict  problem.Verdict `json:"verdict"`
	Score    *float64        `json:"score"`
	MaxScore float64         `json:"max_score"`
	Note     string          `json:"note"`
	Unclear  bool            `json:"unclear,omitempty"`
}

func entryMarkJSON(e classroom.Entry) markJSON {
	m := markJSON{e.File, e.Language, e.Verdict, nil, e.MaxScore, e.Note(), e.Unclear}
	if e.Marked() {
		m.Score = &e.Score
	}
	return m
}

type entryJSON struct {
	Problem string `json:"problem"`
	markJSON
	Message  string      `json:"message"`
	Forgiven *float64    `json:"score_if_forgiven,omitempty"`
	Failed   []string    `json:"failed"`
	Groups   []groupJSON `json:"groups,omitempty"`
	Workers  []string    `json:"workers,omitempty"`
}

func sheetEntryJSON(e classroom.Entry) entryJSON {
	described := entryJSON{Problem: e.Problem, markJSON: entryMarkJSON(e), Failed: []string{}}
	if e.NearMiss != nil {
		described.Forgiven = &e.NearMiss.Score
	}
	if r := e.Report; r != nil {
		described.Message, described.Failed, described.Groups = r.Message, render.FailedCases(r), groupsJSON(r.Groups)
		for _, c := range r.Cases {
			if where := c.Worker + " (" + c.Toolchain + ")"; c.Worker != "" && !slices.Contains(described.Workers, where) {
				described.Workers = append(described.Workers, where)
			}
		}
	}
	return described
}

// Sheet is the document of `grade`.
func Sheet(s *classroom.Sheet) Document {
	type rowJSON struct {
		Student string `json:"student"`
		ID      string `json:"id"`
		markJSON
		Late     bool        `json:"late"`
		Problems []entryJSON `json:"problems"`
	}
	type changeJSON struct {
		Before *classroom.Mark `json:"before"`
		After  *classroom.Mark `json:"after"`
	}
	var changes *[]changeJSON
	if s.Changes != nil {
		changes = new(render.Each(s.Changes, func(c classroom.Change) changeJSON { return changeJSON(c) }))
	}
	return struct {
		versioned
		Problems    []string      `json:"problems"`
		Sandbox     sandboxJSON   `json:"sandbox"`
		Warnings    []findingJSON `json:"warnings"`
		Programs    int           `json:"programs"`
		Ran         int           `json:"cases_run"`
		Remembered  int           `json:"cases_remembered"`
		Submissions []rowJSON     `json:"submissions"`
		Changes     *[]changeJSON `json:"changes,omitempty"`
	}{
		version(), render.Each(s.Tasks, func(t classroom.Task) string { return t.Problem.ID }), enforcementJSON(s.Sandbox), findingsJSON(s.Warnings),
		s.Programs, s.Ran, s.Remembered,
		render.Each(s.Rows, func(r classroom.Row) rowJSON {
			return rowJSON{r.Name, r.ID, entryMarkJSON(r.Total()), r.Late, render.Each(r.Entries, sheetEntryJSON)}
		}), changes,
	}
}
