package generate

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/syntax"
)

// LargestPins pins every size of a test at its maximum.
func LargestPins(f *format.Format) []format.Pin {
	var pins []format.Pin
	for _, v := range f.Vars {
		pin := format.Pin{Name: v.Name, Value: "max"}
		hasMaximum := !v.Unbounded && !v.Fixed() && v.Role != format.RoleTally && v.Role != format.RolePosition
		if v.IsSize && hasMaximum && v.Name != "tests" && !slices.Contains(pins, pin) {
			pins = append(pins, pin)
		}
	}
	return pins
}

type pinKind uint8

const (
	unpinned pinKind = iota
	atMin
	atMax
	inRange
)

// pinned is what the pins ask of one variable.
type pinned struct {
	kind   pinKind
	lo, hi bigint.Int
	inPart bool        // the pin is about one part of a union, and lo..hi only estimates that
	part   int         // counted from 0
	drawn  bool        // the variable has had a value in this attempt
	floor  *bigint.Int // the least value with which a later variable can keep to its pin
}

func (p pinned) atBound() bool { return p.kind == atMin || p.kind == atMax }

// resolvePins returns the pins by slot. If several variables share a name, a pin applies to all that it suits.
func resolvePins(f *format.Format, pins []format.Pin) ([]pinned, error) {
	slots := make([]pinned, len(f.Vars))
	for _, pin := range pins {
		if pin.Name == "tests" && f.Tests == nil && slices.Contains([]string{"1", "min", "max"}, pin.Value) {
			continue
		}
		var firstFault *diag.Error
		suits := false
		for _, v := range f.Vars {
			if v.Name != pin.Name || !v.Pinnable() {
				continue
			}
			p, fault := resolvePin(v, pin)
			if fault != nil {
				firstFault = cmp.Or(firstFault, fault)
				continue
			}
			slots[v.Slot] = p
			suits = true
		}
		if !suits {
			return nil, cmp.Or(firstFault, unknownPin(f, pin))
		}
	}
	raiseFloors(f, slots)
	return slots, nil
}

// raiseFloors makes room for pinned values. With k in 1..n, the pin k=1000 gives n a floor of 1000.
func raiseFloors(f *format.Format, slots []pinned) {
	for _, v := range slices.Backward(f.Vars) {
		p := slots[v.Slot]
		if p.kind == inRange && !p.inPart {
			p.floor = &p.lo
		}
		if p.floor == nil {
			continue
		}
		earlier, plus := v.Max.Linear()
		if earlier == nil || !earlier.Pinnable() {
			continue
		}
		floor := p.floor.Plus(-plus)
		old := slots[earlier.Slot].floor
		if old == nil || old.Less(floor) {
			slots[earlier.Slot].floor = &floor
		}
	}
}

func unknownPin(f *format.Format, pin format.Pin) *diag.Error {
	var names []string
	for _, v := range f.Vars {
		if v.Pinnable() && !slices.Contains(names, v.Name) {
			names = append(names, v.Name)
		}
	}
	for _, shape := range f.Shapes {
		names = append(names, shape.Name)
	}
	hint := diag.Suggest(pin.Name, names)
	length := "len(" + pin.Name + ")"
	if slices.Contains(names, length) {
		hint = "the length of a string can be pinned, as " + length
	} else if pin.Name == "tests" {
		hint = "a file of this format is always one test"
	}
	return diag.Errorf(diag.Pos{}, "cannot set %s: the format has no value of that name", format.Quote(pin.Name)).WithHint(hint)
}

// resolvePin reads the value of a pin for one variable, and refuses one that no input could have.
func resolvePin(v *format.Var, pin format.Pin) (pinned, *diag.Error) {
	refuse := func(message string, args ...any) (pinned, *diag.Error) {
		return pinned{}, diag.Errorf(v.Pos, "cannot set %s: %s", format.Quote(pin.String()), fmt.Sprintf(message, args...))
	}
	option := slices.Index(v.Options, pin.Value)
	switch {
	case option >= 0:
		return pinned{kind: inRange, lo: bigint.Of(option), hi: bigint.Of(option)}, nil
	case v.Role == format.RoleOption:
		return refuse("%s is one of %s", v.Name, format.Quote(strings.Join(v.Options, "|")))
	case pin.Value == "min" && v.Min != nil:
		return pinned{kind: atMin}, nil
	case pin.Value == "max" && v.Unbounded:
		return refuse("%s has no maximum that can be reached", v.Name)
	case pin.Value == "max":
		return pinned{kind: atMax}, nil
	}
	if strings.HasPrefix(pin.Value, "part") && v.Domain != nil && len(v.Domain.Parts) > 1 {
		p, fault := resolvePartPin(v, pin.Value)
		if fault != "" {
			return refuse("%s", fault)
		}
		return p, nil
	}
	low, high, isRange := strings.Cut(pin.Value, "..")
	if !isRange {
		high = low
	}
	lo, lowOK := syntax.Constant(low)
	hi, highOK := syntax.Constant(high)
	lo, hi = lo.Scaled(v.Places), hi.Scaled(v.Places)
	asked := format.Span{Lo: lo.Value, Hi: hi.Value, Known: true}
	switch {
	case !lowOK || !highOK || lo.Op != format.OpConst || hi.Op != format.OpConst:
		return refuse("the value is a number, a range such as 1..10, min or max")
	case max(lo.Places, hi.Places) > v.Places:
		return refuse("%s has %d decimal places", v.Name, v.Places)
	case hi.Value.Less(lo.Value):
		return refuse("the range is empty")
	case v.Domain != nil && !v.Domain.OnlyCongruences && v.Domain.Known && v.Domain.Widest.Within(lo.Value, hi.Value).Hull().Empty():
		return refuse("%s", describeDomain(v))
	case asked.Above(v.Max.Span()):
		return refuse("%s is at most %s", v.Name, v.Show(v.Max.Span().Hi))
	case v.Span.Above(asked):
		return refuse("%s is at least %s", v.Name, v.Show(v.Span.Lo))
	}
	return pinned{kind: inRange, lo: lo.Value, hi: hi.Value}, nil
}

// resolvePartPin reads a value such as part2, part2.min or part2.max. If it is none for the variable, fault says why.
func resolvePartPin(v *format.Var, value string) (p pinned, fault string) {
	d := v.Domain
	name, end, _ := strings.Cut(value, ".")
	kind, known := map[string]pinKind{"": inRange, "min": atMin, "max": atMax}[end]
	for i, part := range d.Parts {
		if !known || name != format.PartPin(i) {
			continue
		}
		widest := d.Widest.Ranges[i]
		if !d.Known {
			limit := bigint.Of[int64](math.MaxInt64)
			widest = format.Interval{Lo: limit.Neg(), Hi: limit}
		} else if widest.Empty() {
			return p, fmt.Sprintf("%s has no value in %s", v.Name, part.Source())
		}
		return pinned{kind: kind, lo: widest.Lo, hi: widest.Hi, inPart: true, part: i}, ""
	}
	last := format.PartPin(len(d.Parts) - 1)
	return p, fmt.Sprintf("the ranges of %s are part1 to %s, and their ends are written as in %[2]s.min and %[2]s.max", v.Name, last)
}

// describeDomain says which values a variable with a domain has, with the assertions that narrow them.
func describeDomain(v *format.Var) string {
	text := v.Name + " is in " + v.Describe()
	for _, q := range v.Domain.Qualifiers {
		if q.Asserted && !strings.HasSuffix(text, q.Source+" holds") {
			text += ", and " + q.Source + " holds"
		}
	}
	return text
}
