package problem

import (
	"cmp"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
)

// GeneratingFormat returns the format and the pins from which the input of a case with a Recipe is made.
// Unless the recipe names one, the format is that of the case's first group with constants, or else of its first group with shapes.
// The pins are those of the recipe, and those that give the shapes of the other groups.
func (p *Problem) GeneratingFormat(c Case) (*format.Format, []format.Pin) {
	if c.Recipe.Format != nil {
		return c.Recipe.Format, c.Recipe.Pins
	}
	var ofGroups []*format.Format
	for _, g := range c.Groups {
		if g.Format != nil {
			ofGroups = append(ofGroups, g.Format)
		}
	}
	if len(ofGroups) == 0 {
		return p.Format, c.Recipe.Pins
	}
	first := slices.IndexFunc(ofGroups, func(f *format.Format) bool { return !changesOnlyShapes(f) })
	chosen := ofGroups[max(first, 0)]
	pins := slices.Clone(c.Recipe.Pins)
	for _, other := range ofGroups {
		for _, pin := range chosen.PinsForShapesOf(other) {
			if !slices.ContainsFunc(pins, func(own format.Pin) bool { return own.Name == pin.Name }) {
				pins = append(pins, pin)
			}
		}
	}
	return chosen, pins
}

// FormatIn returns the format of a group's inputs, which is the whole problem's unless the group has its own.
func (p *Problem) FormatIn(g *Group) *format.Format { return cmp.Or(g.Format, p.Whole().Format) }

func changesOnlyShapes(f *format.Format) bool {
	return len(f.Source.Shapes) > 0 && len(f.Source.Overrides) == 0
}
