package terminal

import (
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/render"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// Findings prints each as "severity: place: cause", with its hint below.
func Findings(p *Printer, findings []diag.Finding) {
	for _, f := range findings {
		tint := p.dim
		switch f.Severity {
		case diag.SeverityError:
			tint = p.bad
		case diag.SeverityWarning:
			tint = p.warn
		case diag.SeverityNote:
		}
		message := f.Message
		if place := f.Pos.String(); place != "" {
			message = place + ": " + message
		}
		p.printf("%s %s\n", tint(string(f.Severity)+":"), text.Visible(message))
		if f.Hint != "" {
			p.printf("%s %s\n", p.warn("hint:"), text.Visible(f.Hint))
		}
	}
}

// Line prints one line of plain text.
func (p *Printer) Line(line string) { p.printf("%s\n", text.Visible(line)) }

// Log shows the start and the end of what a program printed, under a title.
func (p *Printer) Log(title, log string, mostLines int) {
	if strings.TrimSpace(log) == "" {
		return
	}
	lines := strings.Split(strings.TrimRight(text.VisibleLines(log), "\n"), "\n")
	if len(lines) > mostLines+1 {
		head, tail := mostLines*2/3, mostLines/3
		hidden := text.Ellipsis + " " + text.Count(len(lines)-head-tail, "more line")
		lines = append(append(lines[:head:head], hidden), lines[len(lines)-tail:]...)
	}
	p.printf("%s%s\n", diffIndent, p.bold(title))
	for _, line := range lines {
		// Compilers' lines are worth wrapping; a dump of data is not.
		p.printf("%s%s %s\n", diffIndent, p.dim("│"), text.Truncate(strings.ReplaceAll(line, "\t", "    "), 3*p.width))
	}
}

// Created lists new files, and what to type next.
func Created(p *Printer, paths []string, next ...string) {
	for _, path := range paths {
		p.printf("%s %s\n", p.good("created"), text.Visible(diag.Path(path)))
	}
	p.printf("\n%s\n", p.bold("next:"))
	for _, command := range next {
		p.printf("  %s\n", text.Visible(command))
	}
}

// Quote makes a word safe to paste into a shell.
func Quote(word string) string {
	plain := func(r rune) bool {
		return r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' || r >= '0' && r <= '9' || strings.ContainsRune("-_./=:,+@", r)
	}
	if word != "" && strings.TrimLeftFunc(word, plain) == "" {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

// CommandLine writes words as a command that can be pasted.
func CommandLine(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = Quote(word)
	}
	return strings.Join(quoted, " ")
}

// table prints rows in aligned columns under a header. Cells are made safe here.
func (p *Printer) table(header []string, rows [][]string) {
	widths := make([]int, len(header))
	all := append([][]string{header}, rows...)
	for _, row := range all {
		for i, cell := range row {
			row[i] = text.Visible(cell)
			widths[i] = max(widths[i], text.Width(row[i]))
		}
	}
	for r, row := range all {
		var line string
		for i, cell := range row {
			line += render.PadRight(cell, widths[i]+2)
		}
		if line = strings.TrimRight(line, " "); r == 0 {
			line = p.bold(line)
		}
		p.printf("%s\n", line)
	}
}
