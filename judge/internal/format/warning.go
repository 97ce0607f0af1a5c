package format

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/diag"
)

// Warnings lists the words of the declaration that were probably meant as numbers.
func (f *Format) Warnings() []diag.Finding {
	var warnings []diag.Finding
	EachBlock(f.Body, func(block []Item) {
		for _, field := range FieldsOf(block) {
			warning := warningOf(field)
			// The values of "x y in 1-5|7-9" share a place, and one warning is enough.
			if warning != nil && !slices.ContainsFunc(warnings, func(w diag.Finding) bool { return w.Pos == warning.Pos }) {
				warnings = append(warnings, *warning)
			}
		}
	})
	return warnings
}

func warningOf(field Field) *diag.Finding {
	switch field := field.(type) {
	case *Literal:
		return field.Warning
	case *Word:
		return field.Warning
	case *Array:
		return warningOf(field.Element)
	}
	return nil
}
