package terminal

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/classroom"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/render"
	"github.com/gavel-judge/gavel/judge/internal/text"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// TimeLeft words an estimate from the pace so far, once there is one.
func TimeLeft(elapsed time.Duration, done, total int) string {
	if done == 0 || elapsed < 2*time.Second {
		return ""
	}
	left := time.Duration(float64(elapsed) * float64(total-done) / float64(done))
	if left > 100*time.Second {
		return fmt.Sprintf("about %.0f min left", left.Minutes())
	}
	return fmt.Sprintf("about %.0f s left", left.Seconds())
}

// needsALook reports whether the teacher should do something about a row.
func needsALook(r classroom.Row) bool {
	total := r.Total()
	return !total.Marked() || total.Unclear || slices.ContainsFunc(r.Entries, func(e classroom.Entry) bool { return e.NearMiss != nil })
}

// Sheet prints a class's marks. Of a large class it lists only those who need a look, unless it is verbose.
func Sheet(p *Printer, s *classroom.Sheet, verbose bool) {
	const fewRows = 60
	rows := s.Rows
	if len(rows) > fewRows && !verbose {
		rows = slices.DeleteFunc(slices.Clone(rows), func(r classroom.Row) bool { return !needsALook(r) })
		rows = rows[:min(len(rows), fewRows)]
	}
	nameWidth := min(render.Widest(render.Each(rows, func(r classroom.Row) string { return r.Name })), 28)
	for _, row := range rows {
		p.sheetRow(row, nameWidth)
	}
	if hidden := len(s.Rows) - len(rows); hidden > 0 {
		p.printf("  %s\n", p.dim(text.Count(hidden, "more student")+"; --verbose lists all"))
	}
	p.printf("\n")
	p.changes(s.Changes)
	p.sheetSummary(s)
}

func (p *Printer) sheetRow(row classroom.Row, nameWidth int) {
	total := row.Total()
	line := fmt.Sprintf("  %s  %s %6s", render.PadRight(text.Truncate(text.Visible(row.Name), nameWidth), nameWidth), p.tint(total.Verdict)(render.PadRight(string(total.Verdict), 4)), render.Mark(total))
	used := nameWidth + 15
	if len(row.Entries) > 1 {
		parts := "  = " + strings.Join(render.Each(row.Entries, func(e classroom.Entry) string { return fmt.Sprintf("%5s", render.Mark(e)) }), " +")
		line, used = line+p.dim(parts), used+len(parts)
	}
	if row.Late {
		line, used = line+p.warn("  late"), used+6
	}
	note, style := text.Visible(total.Note()), p.dim
	if needsALook(row) {
		style = p.warn
	}
	if note != "" && used+2+text.Width(note) <= p.width {
		line, note = line+"  "+style(note), ""
	}
	if p.printf("%s\n", line); note != "" {
		p.printf("      %s\n", style(text.Truncate(note, 3*p.width)))
	}
}

func (p *Printer) changes(changes []classroom.Change) {
	if changes == nil {
		return
	}
	p.printf("%s\n", p.bold(text.Count(len(changes), "mark")+" changed"))
	describe := func(m *classroom.Mark) string {
		switch {
		case m == nil:
			return "no row"
		case m.Score == nil:
			return text.Visible(string(m.Verdict))
		}
		return text.Visible(string(m.Verdict)) + " " + render.Points(*m.Score)
	}
	for _, c := range changes {
		who := c.After
		if who == nil {
			who = c.Before
		}
		p.printf("  %s: %s → %s\n", text.Visible(who.Student), describe(c.Before), describe(c.After))
	}
	p.printf("\n")
}

func (p *Printer) sheetSummary(s *classroom.Sheet) {
	totals := render.Each(s.Rows, classroom.Row.Total)
	t := render.NewTally(totals)
	parts := []string{p.bold(text.Count(len(s.Rows), "student"))}
	for _, v := range t.Verdicts() {
		parts = append(parts, p.tint(v)(fmt.Sprintf("%d %s", t.Counts[v], v)))
	}
	if len(t.Scores) > 0 {
		parts = append(parts, fmt.Sprintf("mean %.1f, median %.1f of %s", t.Mean(), t.Median(), render.Points(totals[0].MaxScore)))
	}
	p.printf("%s\n", strings.Join(parts, p.dim(" · ")))
	p.printf("%s\n", p.dim(fmt.Sprintf("%s in %s: %s run, %s remembered",
		text.Count(s.Programs, "different program"), units.Duration(s.Elapsed), text.Count(s.Ran, "case"), text.Number(s.Remembered))))
	if n := t.Counts[problem.JudgeError]; n > 0 {
		p.printf("%s\n", p.warn(text.Count(n, "student")+" could not be marked; mend the cause and grade again"))
	}
}
