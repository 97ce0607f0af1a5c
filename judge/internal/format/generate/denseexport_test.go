package generate

import (
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/check"
	"github.com/gavel-judge/gavel/judge/internal/interrupt"
)

func pinnedGenerator(t *testing.T, f *format.Format, seed uint64, pins []format.Pin) generator {
	t.Helper()
	g := generator{builder: newBuilder(interrupt.NewPoller(t.Context()), f, seed), options: Options{Seed: seed, Scale: 20, Pins: pins}}
	shapes, valuePins, err := resolveShapes(f, pins)
	if err != nil {
		t.Fatal(err)
	}
	g.shapes = shapes
	resolved, err := resolvePins(f, valuePins)
	if err != nil {
		t.Fatal(err)
	}
	g.pins = withSpareSlot(resolved)
	return g
}

// Directly makes a valid input by construction alone, which saves a test the time that trying again takes to give up.
func Directly(t *testing.T, f *format.Format, seed uint64, pins []format.Pin) []byte {
	t.Helper()
	return directInput(t, pinnedGenerator(t, f, seed, pins))
}

// Unscaled is Directly with values as large as the format allows.
func Unscaled(t *testing.T, f *format.Format, pins []format.Pin) []byte {
	t.Helper()
	g := pinnedGenerator(t, f, 1, pins)
	g.options.Scale = 0
	return directInput(t, g)
}

func directInput(t *testing.T, g generator) []byte {
	t.Helper()
	g.direct = true
	if !g.file() {
		t.Fatal(g.failureError())
	}
	if err := check.Bytes(t.Context(), g.format, g.out); err != nil {
		t.Fatal(err)
	}
	return g.out
}

// Hopeless reports whether trying again is skipped for a format of one test.
func Hopeless(t *testing.T, f *format.Format, pins []format.Pin) bool {
	t.Helper()
	return pinnedGenerator(t, f, 0, pins).hopeless(f.Body)
}
