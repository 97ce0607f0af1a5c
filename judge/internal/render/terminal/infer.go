package terminal

import (
	"fmt"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/format/infer"
	"github.com/gavel-judge/gavel/judge/internal/inference"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// commentWidth is that of the comments above a proposed format. It is fixed, because they go into files.
const commentWidth = 100

// ProposalYAML returns a proposed format below comments that say how far it can be trusted. It can go into a spec as it is.
func ProposalYAML(proposal *infer.Proposal) string {
	return proposalComments(proposal) + proposal.Text
}

// Proposal prints ProposalYAML.
func Proposal(p *Printer, proposal *infer.Proposal) {
	for line := range strings.Lines(proposalComments(proposal)) {
		p.println(p.dim(strings.TrimSuffix(line, "\n")))
	}
	p.printf("%s", text.VisibleLines(proposal.Text))
}

func proposalComments(proposal *infer.Proposal) string {
	var comments strings.Builder
	add := func(first, later, sentence string) {
		lines := wrap(sentence, commentWidth-len(first))
		comments.WriteString(first + strings.Join(lines, "\n"+later) + "\n")
	}
	list := func(title string, sentences []string) {
		if len(sentences) > 0 {
			add("# ", "# ", title)
		}
		for _, sentence := range sentences {
			add("#   - ", "#     ", sentence)
		}
	}
	add("# ", "# ", "Inferred from "+proposal.Source+". Check it against the statement.")
	list("Guesses:", proposal.Guesses)
	list("Not explained:", proposal.Unexplained)
	return comments.String()
}

// Agreement prints how the problem's validators judged inputs from a proposed format, if they were asked.
func Agreement(p *Printer, a inference.Agreement) {
	if a.Tried == 0 {
		return
	}
	share := fmt.Sprintf("%d of %s", a.Accepted, text.Count(a.Tried, "input"))
	if a.Rejection == nil {
		p.printf("the problem's validators accept %s from this format\n", p.good(share))
		return
	}
	p.printf("the problem's validators accept %s from this format\n", p.warn(share))
	p.labelled("the first that they reject: ", nil, a.Rejection.Message)
}
