package sheet

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/gavel-judge/gavel/judge/internal/classroom"
	"github.com/gavel-judge/gavel/judge/internal/render"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// formulaStart finds what a spreadsheet would take for a formula: at the start of a
// cell, or after a semicolon, where a spreadsheet in another locale starts one.
var formulaStart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(^|;)([\s"]*[-=+@＝＋－＠])`) })

func textCell(s string) string {
	return `"` + strings.ReplaceAll(formulaStart().ReplaceAllString(text.Visible(s), "$1'$2"), `"`, `""`) + `"`
}

// CSV has the byte-order mark without which Excel would not read UTF-8.
func CSV(s *classroom.Sheet) []byte {
	lines := [][]string{{"student", "id", "file", "language", "verdict", "score", "max_score", "late", "note"}}
	for _, task := range s.Tasks {
		if len(s.Tasks) > 1 {
			lines[0] = append(lines[0], textCell(task.Problem.ID+"_verdict"), textCell(task.Problem.ID+"_score"))
		}
	}
	for _, row := range s.Rows {
		t := row.Total()
		cells := append(render.Each([]string{row.Name, row.ID, t.File, t.Language}, textCell),
			string(t.Verdict), render.Mark(t), render.Points(t.MaxScore), strconv.FormatBool(row.Late), textCell(t.Note()))
		for _, e := range row.Entries {
			if len(s.Tasks) > 1 {
				cells = append(cells, string(e.Verdict), render.Mark(e))
			}
		}
		lines = append(lines, cells)
	}
	return []byte(text.BOM + strings.Join(render.Each(lines, func(cells []string) string { return strings.Join(cells, ",") + "\r\n" }), ""))
}
