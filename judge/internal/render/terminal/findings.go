package terminal

import (
	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// Findings prints each finding as "severity: place: cause", with its hint on the next line.
func Findings(p *Printer, findings []diag.Finding) {
	for _, f := range findings {
		severityStyle := p.dim
		switch f.Severity {
		case diag.SeverityError:
			severityStyle = p.bad
		case diag.SeverityWarning:
			severityStyle = p.warn
		}
		message := f.Message
		if place := f.Pos.String(); place != "" {
			message = place + ": " + message
		}
		p.printf("%s %s\n", severityStyle(string(f.Severity)+":"), text.Visible(message))
		if f.Hint != "" {
			p.printf("%s %s\n", p.warn("hint:"), text.Visible(f.Hint))
		}
	}
}
