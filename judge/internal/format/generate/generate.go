package generate

import (
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/check"
	"github.com/gavel-judge/gavel/judge/internal/format/edit"
)

// Options says which input Generate makes.
type Options struct {
	Seed  uint64
	Pins  []format.Pin
	Scale int // sizes, and mostly values, stay about this small; 0 allows all that the format does
	Tests int // how many, or fewer if a sum forbids; 0 leaves it to the seed, and a pin overrides it
}

const (
	usualBytes   = 32 << 20  // free sizes are lowered to stay within this
	maxBytes     = 256 << 20 // whatever is asked for
	maxElements  = 1 << 25   // of one list
	maxAttempts  = 400       // at one test
	relaxAfter   = 60        // attempts, after which min and max mean "as far as the other rules allow"
	maxWaste     = 96 << 20  // bytes thrown away at one test, or their worth in time
	pinAttempts  = 12        // attempts at a first test in which every pin has a value to act on
	failureWaste = 100
)

// Input makes a valid input, the same for the same options on every platform.
func Input(f *format.Format, o Options) ([]byte, error) {
	pins, err := resolvePins(f, o.Pins)
	if err != nil {
		return nil, err
	}
	b := newBuilder(f, o.Seed)
	b.pins, b.options = pins, o
	var ok bool
	if f.Tests == nil {
		b.limit = usualBytes
		ok = b.retry(maxAttempts, func() bool { return b.block(f.Body, nil) })
	} else {
		ok = b.tests(f.Tests)
	}
	if !ok {
		return nil, b.failureError()
	}
	if err := check.Bytes(f, b.out); err != nil {
		return nil, diag.Errorf(f.Pos, "the input made from seed %d breaks this format: line %v", o.Seed, err).
			WithHint("one kind of line may be mistaken for another, such as a closing line")
	}
	return b.out, nil
}

func (b *builder) failureError() error {
	why, with := b.failure, ""
	if len(b.options.Pins) > 0 {
		var pins []string
		for _, pin := range b.options.Pins {
			pins = append(pins, pin.String())
		}
		with = " with " + format.Quote(strings.Join(pins, " "))
	}
	hint := "if valid inputs exist but are rare, put the rule into the bounds of a value, or name a generator in the spec"
	if why.tooLarge {
		hint = "pin smaller sizes"
	}
	return diag.Errorf(why.pos, "no valid input could be made%s: %s", with, strings.Replace(why.reason, "%s", why.subject, 1)).WithHint(hint)
}

// retry makes one test, with other sizes each time that it fails.
func (b *builder) retry(most int, test func() bool) bool {
	start := len(b.out)
	b.waste = 0
	for attempt := 0; attempt < most && b.waste < maxWaste; attempt++ {
		b.relaxed = b.relaxed || attempt >= relaxAfter
		b.styleSeed, b.largestSize, b.allowedWaste = b.random.next(), 0, b.waste+maxWaste/200
		b.scale = b.scaleAt(attempt)
		b.extreme = b.random.oneIn(5)
		b.failure.tooLarge = false
		if ok := test(); b.usedPins(start > 0 || attempt >= pinAttempts) && ok {
			return true
		}
		b.discard(start)
		switch {
		case !b.failure.tooLarge:
		case b.largestSize > 0:
			b.sizeCap = b.largestSize / 4
		case b.limit < maxBytes:
			b.limit = maxBytes
		}
	}
	return false
}

// usedPins reports whether the attempt had a value for each pin, which an empty array has not, or is excused.
func (b *builder) usedPins(excused bool) bool {
	used := true
	for _, pin := range b.options.Pins {
		used = used && (pin.Name == "tests" || slices.ContainsFunc(b.format.Vars, func(v *format.Var) bool {
			return v.Name == pin.Name && (v.Min == nil || b.pins[v.Slot].drawn)
		}))
	}
	for slot := range b.pins {
		b.pins[slot].drawn = false
	}
	return used || excused
}

func (b *builder) scaleAt(attempt int) int64 {
	const persistence, doublings = 6, 22
	asked := min(int64(max(b.options.Scale, 0)), maxElements)
	switch {
	case attempt < persistence:
		return asked
	case asked > 0:
		return asked << ((attempt - persistence) / 2 % doublings)
	case attempt%3 == 0:
		return 0
	}
	return 1 << b.random.below(12)
}

// FromDraft writes an edited draft, repairing what the edits broke, and then reverts the edits.
// The seed decides the parts that the draft lacks. It returns nil if there was no edit or the
// result cannot be valid; any other result is likely to be valid, but the caller must check it.
func FromDraft(d *edit.Draft, seed uint64) []byte {
	if !d.Changed() {
		return nil
	}
	defer d.Revert()
	b := newBuilder(d.Format, seed)
	if !b.block(d.Format.Body, d.Root) {
		return nil
	}
	return append([]byte{}, b.out...)
}
