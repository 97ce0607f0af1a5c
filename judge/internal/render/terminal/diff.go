package terminal

import (
	"fmt"

	"github.com/gavel-judge/gavel/judge/internal/compare"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/render"
)

// Comparison prints the outcome of comparing two files. A nil diff means that they match.
func Comparison(p *Printer, d *compare.Diff, options compare.Options) {
	if d == nil {
		p.println(p.headline(p.verdict(problem.Accepted), fmt.Sprintf("the files match (%s)", options)))
		return
	}
	printDiff(p, d, "actual", nil)
	p.blankLine()
	p.println(p.headline(p.verdict(problem.WrongAnswer), d.Mismatch.Message))
}

// printDiff prints the answer beside the output, which is titled author. The panes in before, such as the input, come first.
func printDiff(p *Printer, d *compare.Diff, author string, before []pane) {
	expected := pane{title: "expected", window: d.Expected, differing: p.good, highlight: p.goodHighlight}
	actual := pane{title: author, window: d.Actual, differing: p.bad, highlight: p.badHighlight, arrows: true}
	printPanes(p, append(before, expected, actual))
	if more := render.MoreDifferences(d); more != "" {
		p.paragraph(more)
	}
	for _, miss := range d.NearMisses {
		p.hint(miss.Message)
	}
}
