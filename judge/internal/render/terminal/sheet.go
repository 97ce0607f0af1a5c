package terminal

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/classroom"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/render"
	"github.com/gavel-judge/gavel/judge/internal/text"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// Sheet prints the marks of a class. Of a large class it lists only the rows that need attention, unless it is verbose.
func Sheet(p *Printer, s *classroom.Sheet, verbose bool) {
	const maxRows, maxStudentWidth = 60, 28
	rows := s.Rows
	if len(rows) > maxRows && !verbose {
		rows = lists.Filter(rows, needsAttention)
		rows = rows[:min(len(rows), maxRows)]
	}
	nameWidth := min(widestOf(rows, func(r classroom.Row) string { return r.Name }), maxStudentWidth)
	for _, row := range rows {
		printStudent(p, row, nameWidth)
	}
	if hidden := len(s.Rows) - len(rows); hidden > 0 {
		p.printf("  %s\n", p.dim(text.Count(hidden, "more student")+"; --verbose lists all"))
	}
	p.blankLine()
	if s.Changes != nil {
		printChanges(p, s.Changes)
	}
	printClassSummary(p, s)
}

// needsAttention reports whether the teacher should look at a row: it is not marked, is unclear, or has a near miss.
func needsAttention(r classroom.Row) bool {
	total := r.Total()
	hasNearMiss := slices.ContainsFunc(r.Entries, func(e classroom.Entry) bool { return e.NearMiss != nil })
	return !total.HasScore() || total.Unclear || hasNearMiss
}

// printStudent prints a student's row. Its note goes on the same line if it fits there.
func printStudent(p *Printer, row classroom.Row, nameWidth int) {
	total := row.Total()
	line := styledText{
		text:  fmt.Sprintf("  %s  %s %6s", clippedCell(row.Name, nameWidth), p.verdictCell(total.Verdict, 4), render.MarkedScore(total)),
		width: nameWidth + 15,
	}
	if len(row.Entries) > 1 {
		scores := lists.Map(row.Entries, func(e classroom.Entry) string { return fmt.Sprintf("%5s", render.MarkedScore(e)) })
		line.add("  = "+strings.Join(scores, " +"), p.dim)
	}
	if row.Late {
		line.add("  late", p.warn)
	}
	note := text.Visible(total.Note())
	noteStyle := p.dim
	if needsAttention(row) {
		noteStyle = p.warn
	}
	switch {
	case note == "":
		p.println(line.text)
	case line.width+2+text.Width(note) <= p.width:
		p.println(line.text + "  " + noteStyle(note))
	default:
		p.printf("%s\n      %s\n", line.text, noteStyle(text.Truncate(note, 3*p.width)))
	}
}

// printChanges lists the marks that differ from those of an earlier grading.
func printChanges(p *Printer, changes []classroom.Change) {
	p.println(p.bold(text.Count(len(changes), "mark") + " changed"))
	for _, c := range changes {
		student := cmp.Or(c.After, c.Before).Student
		p.Line(fmt.Sprintf("  %s: %s → %s", student, describeMark(c.Before), describeMark(c.After)))
	}
	p.blankLine()
}

func describeMark(m *classroom.Mark) string {
	switch {
	case m == nil:
		return "no row"
	case m.Score == nil:
		return string(m.Verdict)
	}
	return string(m.Verdict) + " " + render.Points(*m.Score)
}

func printClassSummary(p *Printer, s *classroom.Sheet) {
	totals := lists.Map(s.Rows, classroom.Row.Total)
	tally := render.NewTally(totals)
	phrases := lists.Map(tally.Verdicts(), func(v problem.Verdict) string {
		return p.verdictStyle(v)(fmt.Sprintf("%d %s", tally.Counts[v], v))
	})
	if len(tally.Scores) > 0 {
		maxScore := render.Points(totals[0].MaxScore)
		phrases = append(phrases, fmt.Sprintf("mean %.1f, median %.1f of %s", tally.Mean(), tally.Median(), maxScore))
	}
	p.println(p.headline(text.Count(len(s.Rows), "student"), phrases...))
	p.println(p.dim(fmt.Sprintf("%s in %s: %s run, %s remembered",
		text.Count(s.Programs, "different program"), units.Duration(s.Elapsed), text.Count(s.Ran, "case"), text.Number(s.Remembered))))
	if unmarked := tally.Counts[problem.JudgeError]; unmarked > 0 {
		p.println(p.warn(text.Count(unmarked, "student") + " could not be marked; mend the cause and grade again"))
	}
}
