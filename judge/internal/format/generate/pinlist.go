package generate

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
)

// PinUsage says what one pin of a format takes.
type PinUsage struct {
	Name string
	// Bounds are as the format writes them, such as "1..n". They are empty for a pin that takes only words.
	Bounds string
	// Words are all the values that the pin takes besides numbers and ranges.
	Words []string
}

// ListPins returns the pins of a format: first those on values, and then those on shapes.
// Pins that share a name are listed once, with the bounds of the first and the words of all.
func ListPins(f *format.Format) []PinUsage {
	var all []PinUsage
	add := func(usage PinUsage) {
		at := slices.IndexFunc(all, func(known PinUsage) bool { return known.Name == usage.Name })
		if at < 0 {
			at = len(all)
			all = append(all, PinUsage{Name: usage.Name, Bounds: usage.Bounds})
		}
		for _, word := range usage.Words {
			if !slices.Contains(all[at].Words, word) {
				all[at].Words = append(all[at].Words, word)
			}
		}
	}
	for _, v := range f.Vars {
		if v.Pinnable() && (v.Min == nil || !v.Fixed()) {
			add(usageOf(v))
		}
	}
	for _, s := range f.Shapes {
		if s.AliasOf == nil {
			add(PinUsage{Name: s.Name, Words: s.Options})
		}
	}
	return all
}

func usageOf(v *format.Var) PinUsage {
	if v.Role == format.RoleOption {
		return PinUsage{Name: v.Name, Words: v.Options}
	}
	if v.IsMember() {
		return PinUsage{Name: v.Name, Bounds: "an element of its set"}
	}
	usage := PinUsage{Name: v.Name, Bounds: ".."}
	if v.Min != nil {
		usage.Bounds = v.Min.Source + usage.Bounds
		usage.Words = append(usage.Words, "min")
	}
	if v.Min == nil || !v.Unbounded {
		usage.Bounds += v.Max.Source
	}
	if !v.Unbounded {
		usage.Words = append(usage.Words, "max")
	}
	if v.Domain != nil && !v.Domain.OnlyCongruences {
		usage.Bounds = v.Describe()
	}
	if v.Domain != nil && len(v.Domain.Parts) > 1 {
		for i := range v.Domain.Parts {
			usage.Words = append(usage.Words, format.PartPin(i))
		}
	}
	return usage
}
