package html

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/classroom"
	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/render"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

type sheetPage struct {
	Title     string
	Summary   []string
	Findings  []findingHTML
	MaxScore  float64
	Figures   []figureHTML
	Histogram []binHTML
	Verdicts  []verdictCountHTML
	Concerns  []concernHTML
	Tasks     []taskHTML
	Students  []*studentHTML
}

// Several reports whether the sheet has more than one problem.
func (p sheetPage) Several() bool { return len(p.Tasks) > 1 }

// HasIDs reports whether any student has an id.
func (p sheetPage) HasIDs() bool {
	return slices.ContainsFunc(p.Students, func(s *studentHTML) bool { return s.ID != "" })
}

type studentHTML struct {
	classroom.Student
	Anchor string
	Notes  []string
	Total  classroom.Entry
	Work   []workHTML
	Flags  []*concernKind
}

// Share is the total as a percentage of the most there is.
func (s *studentHTML) Share() float64 {
	if !s.Total.Marked() {
		return 0
	}
	return percentage(s.Total.Score, s.Total.MaxScore)
}

// Gist is the row's notes or, without any, how its first program to fail did so.
func (s *studentHTML) Gist() string {
	failed := slices.IndexFunc(s.Work, func(w workHTML) bool { return w.Report != nil && w.Verdict.Failed() })
	if len(s.Total.Notes) > 0 || failed < 0 {
		return s.Total.Note()
	}
	gist := text.Truncate(text.Visible(s.Work[failed].Report.Message), 90)
	if len(s.Work) > 1 {
		return s.Work[failed].Problem + ": " + gist
	}
	return gist
}

// concernKind is a reason for the teacher to look at a row.
type concernKind struct{ Flag, Title, Advice, Class string }

type concernHTML struct {
	concernKind
	Items []concernItemHTML
}

type concernItemHTML struct {
	Name, Anchor string // a student who has left the sheet has no anchor
	Why          string
}

// Sheet is one self-contained page.
func Sheet(s *classroom.Sheet) ([]byte, error) {
	body := sheetPage{
		Title:    strings.Join(render.Each(s.Tasks, func(t classroom.Task) string { return cmp.Or(t.Problem.Name, t.Problem.ID) }), " · "),
		Summary:  []string{text.Count(len(s.Rows), "student"), text.Count(s.Programs, "different program")},
		Findings: render.Each(s.Warnings, func(f diag.Finding) findingHTML { return findingHTML{Finding: f} }),
		Students: newStudentsHTML(s),
	}
	cases := 0
	for i, task := range s.Tasks {
		body.Tasks = append(body.Tasks, newTaskHTML(i, task, body.Students))
		body.MaxScore, cases = body.MaxScore+task.MaxScore, cases+len(task.Cases)
	}
	body.Summary = append(body.Summary, text.Count(cases, "case"))
	body.MaxScore = render.Round(body.MaxScore, 100)
	body.Concerns = concerns(body.Students, s.Changes)
	body.addFigures()
	return page("sheet", "Marks: "+text.Visible(body.Title), body)
}

func newStudentsHTML(s *classroom.Sheet) []*studentHTML {
	programs := newProgramsHTML(s.Programs)
	students := make([]*studentHTML, len(s.Rows))
	for n, row := range s.Rows {
		student := &studentHTML{Student: row.Student, Anchor: fmt.Sprint("s", n+1), Notes: row.Notes, Total: row.Total()}
		student.Name = linkName(row.Name, row.ID)
		for i := range row.Entries {
			student.Work = append(student.Work, programs.work(student, i, &row.Entries[i]))
		}
		students[n] = student
	}
	return students
}

// linkName is never blank, so that there is something to click.
func linkName(name, id string) string { return cmp.Or(strings.TrimSpace(name), id, "(no name)") }

// concerns lists the rows that need a look, the most pressing first, and flags their students.
func concerns(students []*studentHTML, changes []classroom.Change) []concernHTML {
	unmarked := &concernHTML{concernKind: concernKind{"not marked", "Not marked", "No fault of the student's. Mend the cause and grade again.", "error"}}
	unclear := &concernHTML{concernKind: concernKind{"unclear", "Unclear", "Check which file was meant.", "warning"}}
	near := &concernHTML{concernKind: concernKind{"near miss", "Near misses", "The answers are right, but not their form.", "warning"}}
	changed := &concernHTML{concernKind: concernKind{"changed", "Changed", "Since the earlier grading.", "info"}}
	late := &concernHTML{concernKind: concernKind{"late", "Late", "No points were taken off.", "note"}}
	for _, s := range students {
		if !s.Total.Marked() {
			unmarked.add(s, s.Total.Note())
		}
		if s.Total.Unclear {
			unclear.add(s, s.Total.Note())
		}
		if misses := s.nearMisses(); misses != "" {
			near.add(s, misses)
		}
		// Changes come in the order of the rows, which tells namesakes apart.
		if len(changes) > 0 && s.isMarked(changes[0].After) {
			changed.add(s, changeWords(changes[0]))
			changes = changes[1:]
		}
		if s.Late {
			late.add(s, "")
		}
	}
	for _, c := range changes {
		changed.Items = append(changed.Items, concernItemHTML{Name: cmp.Or(c.Before, c.After).Student, Why: changeWords(c)})
	}
	return slices.DeleteFunc([]concernHTML{*unmarked, *unclear, *near, *changed, *late}, func(c concernHTML) bool { return c.Items == nil })
}

func (c *concernHTML) add(s *studentHTML, why string) {
	c.Items, s.Flags = append(c.Items, concernItemHTML{s.Name, s.Anchor, why}), append(s.Flags, &c.concernKind)
}

func (s *studentHTML) isMarked(m *classroom.Mark) bool {
	return m != nil && m.ID == s.ID && linkName(m.Student, m.ID) == s.Name &&
		m.Verdict == s.Total.Verdict && (m.Score == nil || *m.Score == s.Total.Score)
}

func (s *studentHTML) nearMisses() string {
	var misses []string
	for _, w := range s.Work {
		if w.NearMiss == nil {
			continue
		}
		miss := fmt.Sprintf("%s: %s → %s if forgiven", w.NearMiss.About, render.Points(w.Score), render.Points(w.NearMiss.Score))
		if len(s.Work) > 1 {
			miss = w.Problem + ": " + miss
		}
		misses = append(misses, miss)
	}
	return strings.Join(misses, "; ")
}

func changeWords(c classroom.Change) string {
	return strings.Join(render.Each([]*classroom.Mark{c.Before, c.After}, func(m *classroom.Mark) string {
		switch {
		case m == nil:
			return "no row"
		case m.Score == nil:
			return "not marked"
		}
		return fmt.Sprintf("%s (%s)", render.Points(*m.Score), m.Verdict)
	}), " → ")
}
