// Package generate makes valid inputs of a format from seeds.
//
// A drawer chooses each value within what the format, the pins and the scale allow (draw.go), and
// shares the bounds on sums among repetitions (budget.go). A builder walks the format and writes
// those values, going back a few lines when a rule cannot be met. A generator runs the builder until
// it has a whole file, with other sizes at each attempt. The builder can also follow an edited
// input instead of inventing one, which is how Mutate and package shrink write their inputs.
//
// There are two ways to meet a rule. Format version 1 tried again until it held, so Input does that first, unless the
// format has a newer rule or package forecast shows that it cannot succeed. Otherwise, or if that fails, Input starts
// from the seed in direct generation, which plans rows (rowplan.go), aims at sums (fill.go, assertedsum.go) and
// changes earlier sizes that left no room (steer.go, deadend.go). It draws each value that a condition constrains
// by its guide (guide.go), and spreads a rising value over its lines (pace.go).
//
// To add a rule, satisfy it in the file of the thing that it constrains, as package format
// lists them. If the values drawn so far cannot meet it, return b.fail, and others are tried.
// A loop that may run as long as the input counts its steps on the poller.
//
// Saved cases hold only a seed, so a seed must keep its bytes. A new rule may draw random numbers
// only for formats that use it, and the order of the existing draws must not change.
package generate

import (
	"context"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/check"
	"github.com/gavel-judge/gavel/judge/internal/format/edit"
	"github.com/gavel-judge/gavel/judge/internal/interrupt"
)

// Options says which input to make.
type Options struct {
	Seed  uint64
	Pins  []format.Pin
	Scale int // sizes, and mostly values, stay about this small; 0 allows all that the format does
	Tests int // how many, or fewer if a sum forbids; 0 leaves it to the seed, and a pin overrides it
}

const (
	usualBytes   = 32 << 20  // sizes that are not pinned are lowered to keep an input within this
	maxBytes     = 256 << 20 // no input is larger, whatever is asked for
	maxElements  = 1 << 25   // of one list
	maxAttempts  = 400       // at one test
	relaxAfter   = 60        // attempts, after which min and max mean "as far as the other rules allow"
	pinAttempts  = 12        // attempts at a first test in which every pin has a value to act on
	maxWaste     = 96 << 20  // bytes discarded at one test
	failureWaste = 100       // bytes that a failure counts as, for the time that it took
)

// Input makes a valid input, the same for the same options on every platform. An error is a *diag.Error,
// or that of ctx.
func Input(ctx context.Context, f *format.Format, o Options) (input []byte, err error) {
	defer interrupt.Catch(&err)
	shapes, valuePins, err := resolveShapes(f, o.Pins)
	if err != nil {
		return nil, err
	}
	pins, err := resolvePins(f, valuePins)
	if err != nil {
		return nil, err
	}
	start := func(direct bool) generator {
		g := generator{builder: newBuilder(interrupt.NewPoller(ctx), f, o.Seed), options: o}
		g.pins = withSpareSlot(pins)
		g.shapes = shapes
		g.direct = direct
		g.graphSizes = g.findGraphSizes(f.Body)
		return g
	}
	g := start(len(shapes) > 0 || startsDirectly(f))
	ok := g.file()
	if !g.direct {
		// Trying again can also end with an invalid input, which format version 1 reported as a failure.
		if ok && check.Bytes(ctx, f, g.out) == nil {
			return g.out, nil
		}
		g = start(true)
		ok = g.file()
	}
	if !ok {
		return nil, g.failureError()
	}
	err = check.Bytes(ctx, f, g.out)
	if err != nil {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		return nil, diag.Errorf(f.Pos, "the input made from seed %d breaks this format: line %v", o.Seed, err).
			WithHint("one kind of line may be mistaken for another, such as a closing line")
	}
	return g.out, nil
}

// spareSlot is the slot of the sums that direct generation adds to those of a format. No pin is ever set there.
func spareSlot(f *format.Format) int { return len(f.Vars) }

// withSpareSlot returns a copy of the pins of a format's variables, with a place for spareSlot.
func withSpareSlot(pins []pinned) []pinned { return slices.Concat(pins, []pinned{{}}) }

// FromDraft writes an edited draft, repairing what the edits broke, and then reverts the edits.
// The seed decides the parts that the draft lacks. It returns nil if there was no edit or the
// result cannot be valid; any other result is likely to be valid, but the caller must check it.
// Like an edit, it counts its steps on the draft's Poller.
func FromDraft(d *edit.Draft, seed uint64) []byte {
	if !d.Changed() {
		return nil
	}
	defer d.Revert()
	b := newBuilder(d.Poller, d.Format, seed)
	b.repairing = true
	if !b.block(d.Format.Body, d.Root) {
		return nil
	}
	return append([]byte{}, b.out...)
}

// generator runs a builder until it has made the file that the options ask for.
type generator struct {
	*builder
	options Options
}

func (g generator) file() bool {
	if g.format.Tests != nil {
		return g.tests()
	}
	g.limit = usualBytes
	if g.hopeless(g.format.Body) {
		return false
	}
	body := g.withAssertedSums(g.format.Body)
	return g.retry(maxAttempts, func() bool { return g.block(body, nil) })
}

// failureError explains why the last attempt failed.
func (g generator) failureError() error {
	with := ""
	if len(g.options.Pins) > 0 {
		var pins []string
		for _, pin := range g.options.Pins {
			pins = append(pins, pin.String())
		}
		with = " with " + format.Quote(strings.Join(pins, " "))
	}
	hint := "if valid inputs exist but are rare, put the rule into the bounds of a value, or name a generator in the spec"
	if g.failure.tooLarge {
		hint = "pin smaller sizes"
	}
	reason := strings.Replace(g.failure.reason, "%s", g.failure.subject, 1)
	return diag.Errorf(g.failure.pos, "no valid input could be made%s: %s", with, reason).WithHint(hint)
}

// retry makes one test, with other sizes each time that it fails.
func (g generator) retry(attempts int, makeTest func() bool) bool {
	start := g.checkpoint()
	g.waste = 0
	spent := effort{generator: g}
	for n := 0; n < attempts && g.waste < maxWaste; n++ {
		g.startAttempt(n)
		ok := spent.attempt(makeTest)
		// An empty array would leave a pin on its elements without effect, so the first test tries to use every pin.
		mustUsePins := start.offset == 0 && n < pinAttempts
		if ok && (!mustUsePins || g.usedPins()) {
			return true
		}
		g.discard(start)
		if !g.failure.tooLarge {
			spent.charge()
			continue
		}
		if g.largestSize > 0 {
			g.sizeCap = g.largestSize / 4
		} else {
			g.limit = maxBytes // Only pins and fixed sizes made it so large.
		}
	}
	return false
}

// startAttempt chooses the style and the scale of attempt n, counted from 0.
func (g generator) startAttempt(n int) {
	g.relaxed = g.relaxed || n >= relaxAfter
	g.styleSeed = g.random.Next()
	g.scale = g.scaleAt(n)
	g.extreme = g.random.OneIn(5)
	g.largestSize = 0
	g.allowedWaste = g.waste + maxWaste/200
	g.failure.tooLarge = false
	for slot := range g.pins {
		g.pins[slot].drawn = false
	}
}

// usedPins reports whether the attempt drew a value for each pin.
func (g generator) usedPins() bool {
	for _, pin := range g.options.Pins {
		drawn := slices.ContainsFunc(g.format.Vars, func(v *format.Var) bool {
			return v.Name == pin.Name && (v.Min == nil || g.pins[v.Slot].drawn)
		})
		isShape := slices.ContainsFunc(g.format.Shapes, func(s *format.Shape) bool { return s.Name == pin.Name })
		if !drawn && !isShape && pin.Name != "tests" {
			return false
		}
	}
	return true
}

// scaleAt returns the scale of an attempt. The first few keep to the options, and later ones
// try other scales, since the format may have no valid input at the one that was asked for.
func (g generator) scaleAt(attempt int) int64 {
	const asAsked, doublings = 6, 22
	asked := min(int64(max(g.options.Scale, 0)), maxElements)
	switch {
	case attempt < asAsked:
		return asked
	case asked > 0:
		return asked << ((attempt - asAsked) / 2 % doublings)
	case attempt%3 == 0:
		return 0
	}
	return 1 << g.random.Below(12)
}
