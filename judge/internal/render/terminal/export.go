package terminal

import (
	"fmt"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/exporting"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// Export prints what an export wrote, and which parts of the problem the package could not express.
func Export(p *Printer, r *exporting.Report) {
	p.Line(fmt.Sprintf("wrote %s · %s · %s, %s",
		r.Output, r.Format, text.Count(r.Cases, "case"), text.Count(r.Solutions, "solution")))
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
