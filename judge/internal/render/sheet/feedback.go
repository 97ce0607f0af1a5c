package sheet

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"strings"
	"unicode"

	"github.com/gavel-judge/gavel/judge/internal/classroom"
	"github.com/gavel-judge/gavel/judge/internal/grade"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/render"
	"github.com/gavel-judge/gavel/judge/internal/render/json"
	"github.com/gavel-judge/gavel/judge/internal/render/terminal"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// forStudents is all of a result that a student may see. Of a hidden case that is
// its verdict: a message, an exit status or even a time could spell out its data.
func forStudents(r grade.Result, public bool) grade.Result {
	if public && r.Verdict != problem.JudgeError {
		return r
	}
	return grade.Result{Name: r.Name, Verdict: r.Verdict}
}

func publicCases(cases []problem.Case) map[string]bool {
	public := map[string]bool{}
	for _, c := range cases {
		public[c.Name] = c.IsSample()
	}
	return public
}

// File is a file to be written.
type File struct {
	Name    string
	Content []byte
}

// fileName keeps what every file system allows of a name.
func fileName(name string) string {
	kept := strings.Join(strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) }), "_")
	if runes := []rune(kept); len(runes) > 50 {
		return string(runes[:30]) + "_" + string(runes[len(runes)-19:])
	} else if kept == "" {
		return "student"
	}
	return kept
}

const signature = "\ngavel feedback %08x\n"

func sign(body string) []byte {
	return fmt.Appendf([]byte(body), signature, crc32.ChecksumIEEE([]byte(body)))
}

// IsFeedback reports whether Feedback made a file, and nobody has changed it since.
func IsFeedback(content []byte) bool {
	end := len(content) - len(sign(""))
	return end >= 0 && bytes.Equal(sign(string(content[:end])), content)
}

// Feedback is a file for each student.
func Feedback(s *classroom.Sheet) []File {
	public := render.Each(s.Tasks, func(t classroom.Task) map[string]bool { return publicCases(t.Cases) })
	var files []File
	for n, name := range render.StudentLabels(s.Rows, fileName) {
		row := s.Rows[n]
		files = append(files, File{name + ".txt", sign(terminal.Plain(func(p *terminal.Printer) {
			p.Line(strings.TrimSpace(row.Name + " " + row.ID))
			if total := row.Total(); total.Marked() && len(row.Entries) > 1 {
				p.Line("in all: " + render.ScoreOutOf(total.Score, total.MaxScore))
			}
			if row.Late {
				p.Line("marked late")
			}
			for i, e := range row.Entries {
				p.Line("")
				feedback(p, row, e, s.Tasks[i].Problem.Name, public[i])
			}
		}) + "\n")})
	}
	return files
}

func feedback(p *terminal.Printer, row classroom.Row, e classroom.Entry, title string, public map[string]bool) {
	if !e.Marked() {
		p.Line(title + ": not marked yet. It could not be judged, which is no fault of yours.")
		return
	}
	p.Line(fmt.Sprintf("%s: %s, %s", title, e.Verdict, render.ScoreOutOf(e.Score, e.MaxScore)))
	if e.File != "" {
		p.Line("judged: " + e.File)
	}
	for _, note := range append(row.Notes[:len(row.Notes):len(row.Notes)], e.Notes...) {
		if e.NearMiss != nil && note == e.NearMiss.String() {
			note = fmt.Sprintf("on some cases %s; with that mended, the score would be %s", e.NearMiss.About, render.Points(e.NearMiss.Score))
		}
		p.Line("note: " + note)
	}
	r := e.Report
	if r == nil {
		return
	}
	if p.Line(""); r.Program.Failure != nil {
		terminal.BuildFailure(p, r.Program.Failure)
		return
	}
	width := render.Widest(render.Each(r.Cases, func(c grade.Result) string { return c.Name }))
	for _, c := range r.Cases {
		c = forStudents(c, public[c.Name])
		if !c.Verdict.Failed() {
			c.Message = ""
		}
		p.Line(strings.TrimRight(fmt.Sprintf("  %s  %-4s %s", render.PadRight(text.Visible(c.Name), width), c.Verdict, text.Visible(c.Message)), " "))
		if c.Detail != nil {
			p.Line("")
			terminal.Detail(p, c.Detail, c.Stderr)
			p.Line("")
		}
	}
	terminal.Groups(p, r.Groups)
}

// Gradescope is the results.json of a run, with no more in it than Feedback has.
func Gradescope(r *grade.Report) json.Document {
	type test struct {
		Name     string   `json:"name"`
		Status   string   `json:"status"`
		Score    *float64 `json:"score,omitempty"`
		MaxScore *float64 `json:"max_score,omitempty"`
		Output   string   `json:"output"`
	}
	status := map[bool]string{true: "passed", false: "failed"}
	tests := render.Each(r.Groups, func(g grade.GroupResult) test {
		return test{"group " + text.Visible(g.Name), status[g.Score >= g.MaxScore && !g.Verdict.Failed()], &g.Score, &g.MaxScore, string(g.Verdict)}
	})
	public := publicCases(r.Problem.Cases)
	for _, c := range r.Cases {
		c = forStudents(c, public[c.Name])
		tests = append(tests, test{Name: text.Visible(c.Name), Status: status[c.Verdict == problem.Accepted], Output: terminal.Plain(func(p *terminal.Printer) {
			if p.Line(strings.TrimSuffix(string(c.Verdict)+": "+c.Message, ": ")); c.Detail != nil {
				terminal.Detail(p, c.Detail, c.Stderr)
			}
		})})
	}
	summary := fmt.Sprintf("%s, %s", r.Verdict, render.ScoreOutOf(r.Score, r.MaxScore))
	if failure := r.Program.Failure; failure != nil {
		summary = terminal.Plain(func(p *terminal.Printer) { terminal.BuildFailure(p, failure) })
	}
	return struct {
		json.Unversioned
		Score      float64 `json:"score"`
		Output     string  `json:"output"`
		Format     string  `json:"output_format"`
		TestFormat string  `json:"test_output_format"`
		NameFormat string  `json:"test_name_format"`
		Stdout     string  `json:"stdout_visibility"`
		Tests      []test  `json:"tests"`
	}{json.Unversioned{}, r.Score, summary, "text", "text", "text", "hidden", tests}
}
