package json

import (
	"github.com/gavel-judge/gavel/judge/internal/grade"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/render"
)

type groupJSON struct {
	Name     string          `json:"name"`
	Verdict  problem.Verdict `json:"verdict"`
	Score    float64         `json:"score"`
	MaxScore float64         `json:"max_score"`
	Passed   int             `json:"passed"`
	Cases    int             `json:"cases"`
	Blocked  string          `json:"blocked_by,omitempty"`
}

func groupsJSON(groups []grade.GroupResult) []groupJSON {
	return render.Each(groups, func(g grade.GroupResult) groupJSON { return groupJSON(g) })
}

type utteranceJSON struct {
	By   grade.Speaker `json:"by"`
	Text string        `json:"text"`
}

func dialogueJSON(lines []grade.Utterance) []utteranceJSON {
	return render.Each(lines, func(u grade.Utterance) utteranceJSON { return utteranceJSON{u.By, u.Text} })
}
