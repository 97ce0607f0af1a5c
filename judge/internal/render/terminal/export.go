package terminal

import (
	"fmt"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/exporting"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// Export prints what an export wrote, and which parts of the problem the package could not express.
func Export(p *Printer, r *exporting.Report) {
	contents := text.Count(r.Cases, "case") + ", " + text.Count(r.Solutions, "solution")
	if r.Format == exporting.StudentFormat {
		contents = text.Count(r.Cases, "visible case") + ", without the " + text.Count(r.Hidden, "hidden case")
		if r.Hidden == 0 {
			contents = text.Count(r.Cases, "case") + ", none hidden"
		}
	}
	p.Line(fmt.Sprintf("wrote %s · %s · %s", r.Output, r.Format, contents))
	for _, set := range r.VisibleSets {
		p.Line("  " + set)
	}
	if len(r.Programs) > 0 {
		p.printf("\nstudents can read these, since no case runs without them; see that they give nothing away:\n")
	}
	for _, name := range r.Programs {
		p.Line("  " + name)
	}
	if len(r.Needs) > 0 {
		p.Line("its validators need " + strings.Join(r.Needs, ", "))
	}
	if len(r.Losses) > 0 {
		p.printf("\nnot carried over:\n")
	}
	for _, loss := range r.Losses {
		p.Line("  " + loss.Part + ": " + loss.Message)
	}
}
