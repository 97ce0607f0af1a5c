package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"
)

func manCommand() command {
	return command{
		name:     "man",
		summary:  "print the manual page, for man to show",
		examples: []string{"gavel man > gavel.1 && man ./gavel.1"},
		run:      func(c *call) (int, error) { return exitOK, c.printText(manPage()) },
	}
}

// manPage writes gavel(1) from the table that the help is written from.
func manPage() string {
	var page roff
	// The page has no date, so that a release can be built again byte for byte.
	fmt.Fprintf(&page, ".TH GAVEL 1 \"\" \"gavel %s\" \"User Commands\"\n.nh\n.ad l\n", escapeRoff(version()))
	page.line(".SH", "NAME")
	page.line("", "gavel - "+appSummary)
	page.line(".SH", "SYNOPSIS")
	page.literal("gavel COMMAND [ARGUMENTS] [FLAGS]", "gavel --version")
	page.line(".SH", "DESCRIPTION")
	page.line("", "gavel runs a program in a sandbox on a problem's cases, and gives the verdict that an online judge would.")
	page.paragraph(aboutProblem)
	page.paragraph(aboutProgram)
	page.paragraph(aboutOmitting)
	page.line(".SH", "OPTIONS")
	page.line("", "Flags go before or after the arguments. Every command takes these:")
	page.flags(slices.Concat(sharedFlags(), []cli.Flag{cli.HelpFlag}))

	page.line(".SH", "COMMANDS")
	for _, cmd := range commands() {
		page.line(".SS", strings.TrimSpace("gavel "+cmd.name+" "+cmd.arguments))
		page.line("", strings.ToUpper(cmd.summary[:1])+cmd.summary[1:]+".")
		page.paragraph(cmd.details)
		page.flags(cmd.flags)
		page.paragraph("Examples:")
		page.line(".RS", "")
		page.literal(cmd.examples...)
		page.line(".RE", "")
	}

	page.line(".SH", "EXIT STATUS")
	page.item(fmt.Sprint(exitOK), "all is well")
	page.item(fmt.Sprint(exitFailed), "the thing judged failed")
	page.item(fmt.Sprint(exitUsage), "bad usage or a bad spec")
	page.item(fmt.Sprint(exitJudgeError), "judge error")
	page.item(fmt.Sprint(exitInterrupted), "interrupted")
	page.line(".SH", "SEE ALSO")
	page.line("", "The docs folder of gavel's release or source has the specs, languages, JSON and environment variables.")
	return page.String()
}

// roff is a page in the language of man(7).
type roff struct{ strings.Builder }

// line writes text after a macro. Either may be empty.
func (r *roff) line(macro, text string) {
	fmt.Fprintln(r, strings.TrimSpace(macro+" "+escapeRoff(text)))
}

func (r *roff) paragraph(text string) {
	if text == "" {
		return
	}
	r.line(".PP", "")
	for line := range strings.Lines(text) {
		r.line("", line)
	}
}

// literal writes lines that are not joined to fill the page's width.
func (r *roff) literal(lines ...string) {
	r.line(".nf", "")
	for _, line := range lines {
		r.line("", line)
	}
	r.line(".fi", "")
}

func (r *roff) item(term, meaning string) {
	r.line(".TP", "")
	r.line(".B", term)
	r.line("", meaning)
}

func (r *roff) flags(flags []cli.Flag) {
	for _, flag := range flags {
		names, usage, _ := strings.Cut(flag.String(), "\t")
		r.item(names, usage)
	}
}

// escapeRoff keeps text from being read as a request, and keeps the characters
// of a command from being set as typographer's marks that a shell would refuse.
func escapeRoff(text string) string {
	escapes := strings.NewReplacer(`\`, `\e`, `-`, `\-`, `'`, `\(aq`, `"`, `\(dq`, "`", `\(ga`, `~`, `\(ti`, `^`, `\(ha`)
	text = escapes.Replace(text)
	if strings.HasPrefix(text, ".") {
		return `\&` + text
	}
	return text
}
