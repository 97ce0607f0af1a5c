package html

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/gavel-judge/gavel/judge/internal/classroom"
	"github.com/gavel-judge/gavel/judge/internal/grade"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/render"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// The programs share a budget for their sources, so that the page of a large class still opens.
const (
	allSourceBytes   = 24 << 20
	leastSourceBytes = 4 << 10
	mostSourceBytes  = 128 << 10
)

// workHTML is a student's entry for one problem. Its methods make the bulky parts
// only when the template comes to them, so they are never all held at once.
type workHTML struct {
	*classroom.Entry
	Program *programHTML // nil unless there is a source or a report
	First   bool         // the page has the program here, and others refer to it
}

// programHTML is one program, however many handed it in.
type programHTML struct {
	Anchor   string
	Owner    *studentHTML
	Students int
	room     int // for its sources, in bytes
}

// Others counts those who handed it in too.
func (p *programHTML) Others() int { return p.Students - 1 }

type programsHTML struct {
	known map[*grade.Report]*programHTML
	room  int
}

func newProgramsHTML(count int) programsHTML {
	return programsHTML{map[*grade.Report]*programHTML{}, min(max(allSourceBytes/max(count, 1), leastSourceBytes), mostSourceBytes)}
}

func (p programsHTML) work(s *studentHTML, task int, e *classroom.Entry) workHTML {
	if e.Report == nil && e.Sources == nil {
		return workHTML{Entry: e}
	}
	if shared := p.known[e.Report]; shared != nil {
		shared.Students++
		return workHTML{e, shared, false}
	}
	fresh := &programHTML{fmt.Sprintf("%s-p%d", s.Anchor, task+1), s, 1, p.room}
	if e.Report != nil {
		p.known[e.Report] = fresh
	}
	return workHTML{e, fresh, true}
}

// Remarks are the notes, with a near miss spelt out.
func (w workHTML) Remarks() []string {
	return render.Each(w.Notes, func(note string) string {
		if w.NearMiss != nil && note == w.NearMiss.String() {
			return note + " if forgiven"
		}
		return note
	})
}

// outcomeHTML is the cases that got one verdict.
type outcomeHTML struct {
	Verdict      problem.Verdict
	Count, Cases string
}

// Outcomes sorts the cases by verdict, failures first.
func (w workHTML) Outcomes() []outcomeHTML {
	var order []problem.Verdict
	names := map[problem.Verdict][]string{}
	for _, failed := range []bool{true, false} {
		for _, c := range w.Report.Cases {
			if c.Verdict.Failed() != failed {
				continue
			}
			if names[c.Verdict] == nil {
				order = append(order, c.Verdict)
			}
			if note := render.CreditNote(c.Credit); note != "" && c.Verdict == problem.Accepted {
				c.Name += " (" + note + ")"
			}
			names[c.Verdict] = append(names[c.Verdict], c.Name)
		}
	}
	return render.Each(order, func(v problem.Verdict) outcomeHTML {
		return outcomeHTML{v, text.Count(len(names[v]), "case"), firstNames(names[v], 50)}
	})
}

// Build is the compiler's complaint, or nil.
func (w workHTML) Build() *detailHTML {
	if p := w.Report.Program; p != nil && p.Failure != nil {
		return buildFailureHTML(p.Failure)
	}
	return nil
}

// Failures are the cases that have evidence, and the first of each other kind of failure.
func (w workHTML) Failures() (failures []failureHTML) {
	for _, c := range w.Report.Cases {
		if c.Detail != nil || c.Verdict.Failed() && !slices.ContainsFunc(failures, func(f failureHTML) bool { return f.Verdict == c.Verdict }) {
			failures = append(failures, failureHTML{Result: c, Shown: newDetailHTML(c.Detail, c.Stderr)})
		}
	}
	return failures
}

// listingHTML has its line numbers in one text, since an element for each line would treble the page.
type listingHTML struct{ Name, Numbers, Code, Cut string }

// Listings are the sources, as far as there is room.
func (w workHTML) Listings() []listingHTML {
	room := w.Program.room
	return render.Each(w.Sources, func(s classroom.Source) listingHTML {
		listing, shown := listingHTML{Name: s.Name}, s.Data
		if len(w.Sources) == 1 {
			listing.Name = "source" // each who handed it in has their own name for it
		}
		if len(shown) > room {
			end := room
			for end > 0 && !utf8.RuneStart(shown[end]) {
				end--
			}
			if line := bytes.LastIndexByte(shown[:end], '\n'); line > end/2 {
				end = line
			}
			shown, listing.Cut = shown[:end], text.Count(len(shown)-end, "more byte")+" not shown"
		}
		room -= len(shown)
		listing.Code = strings.TrimSuffix(text.VisibleLines(string(shown)), "\n")
		var numbers []byte
		for n := range strings.Count(listing.Code, "\n") + 1 {
			numbers = append(strconv.AppendInt(numbers, int64(n+1), 10), '\n')
		}
		listing.Numbers = string(numbers)
		return listing
	})
}
