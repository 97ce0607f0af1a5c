package syntax

import (
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// isLoose reads the key "spacing".
func (p *parser) isLoose(n yamlnode.Node) bool {
	if !n.Present() {
		return false
	}
	spacing := n.Word()
	if spacing != "strict" && spacing != "loose" {
		p.reject(n, "", `"spacing" is strict or loose`)
	}
	return spacing == "loose"
}

// requireVisibleStrings refuses a string that may be empty before another value, since loose spacing leaves no trace of it.
func (p *parser) requireVisibleStrings(n yamlnode.Node, fields []format.Field) {
	if !p.format.Loose || len(fields) == 0 {
		return
	}
	for _, field := range fields[:len(fields)-1] {
		s, isString := field.(*format.String)
		if isString && s.Length.Span.Known && s.Length.Span.Lo.Sign() == 0 && s.AllowsEmpty() {
			p.reject(n, `give it at least one character, or use "spacing: strict"`, "with loose spacing, a string that may be empty must be last on its line")
		}
	}
}
