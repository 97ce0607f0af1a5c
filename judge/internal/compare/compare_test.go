package compare

import (
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
	"testing"
	"testing/iotest"
)

var (
	tolerant = Options{Absolute: 1e-6, Relative: 1e-6}
	byLines  = Options{Mode: Lines}
	exactly  = Options{Mode: Exact}
	rawBytes = Options{Mode: Exact, Raw: true}
)

func mustCompare(t testing.TB, expected, actual string, o Options) *Mismatch {
	t.Helper()
	m, err := Compare(memory(expected), memory(actual), o)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestVerdicts(t *testing.T) {
	huge := strings.Repeat("9", 400)
	long := strings.Repeat("x", 3*bufferSize)
	for _, c := range []struct {
		expected, actual string
		options          Options
		accepted         bool
	}{
		{"2.5", "nan", tolerant, false},
		{"inf", "0", tolerant, false},
		{"inf", "-inf", tolerant, false},
		{"inf", "inf", tolerant, true},
		{"2", "0x1p1", tolerant, false},
		{"20", "2_0", tolerant, false},
		{"2", "+2", tolerant, true},
		{"2", "2.", tolerant, true},
		{"2", "2E0", tolerant, true},
		{"0.5", ".5", tolerant, true},
		{"0.0", "-0.0", tolerant, true},
		{"0", ".", tolerant, false},
		{"1", "1e999", tolerant, false},
		{"0", "1e-999999999", tolerant, true},
		{"0.3", "0.300001", tolerant, true},
		{"0.3", "0.30000101", tolerant, false},
		{"500000000", "500000500", tolerant, true},
		{"500000000", "500000501", tolerant, false},
		{"10000000000.000001", "10000000000.000002", Options{Absolute: 1e-6}, true},
		{"10000000000.000001", "10000000000.000003", Options{Absolute: 1e-6}, false},
		{"1000000000000000000", "1000000000000000001", Options{Absolute: 1e-6}, false},
		{"1000000000000000000", "1000000000000000001", Options{}, false},
		{"10000000", "10000001", Options{Relative: 1e-6}, true},
		{"10000000", "10000001", Options{Relative: 1e-6, ExactIntegers: true}, false},
		{"7 0.5", "7 0.5000001", Options{Relative: 1e-6, ExactIntegers: true}, true},
		{huge, huge, tolerant, true},
		{huge, huge + "9", tolerant, false},
		{"2.5", "2.50", Options{}, false},
		{"1\n2\n", "1\r\n2\r\n", Options{}, true},
		{"1\n2\n", "1\r\n2\r\n", byLines, true},
		{"1\n2\n", "1\r\n2\r\n", exactly, true},
		{"1\n2\n", "1\r\n2\r\n", rawBytes, false},
		{"1\n", "1  \n\n", byLines, true},
		{"1\n", "1 \n", exactly, false},
		{"1\n", "1", exactly, false},
		{"1\n", "1\n\x00\x00", Options{}, false},
		{"1\n", "\n1\n", Options{}, true},
		{"1\n", "\n1\n", byLines, false},
		{"1 2", "1\u00a02", Options{}, false},
		{"YES", "yes", Options{IgnoreCase: true}, true},
		{"[", "{", Options{IgnoreCase: true}, false},
		{long + "a", " " + long + "A", Options{IgnoreCase: true}, true},
		{long + "a", long + "b", tolerant, false},
		{"a b\nc\n", "c \r\na b", Options{Mode: UnorderedLines}, true},
		{"a b\nc\n", "c\nb a\n", Options{Mode: UnorderedLines}, false},
		{"a a b", "a b b", Options{Mode: UnorderedTokens}, false},
	} {
		// Numbers take another path when more text follows them.
		for _, tail := range []string{"", strings.Repeat("\nend", 40)} {
			if tail != "" && !c.options.comparesByValue() {
				continue
			}
			if m := mustCompare(t, c.expected+tail, c.actual+tail, c.options); (m == nil) != c.accepted {
				t.Errorf("%.40q against %.40q (%v): %+v", c.expected, c.actual, c.options, m)
			}
		}
	}
}

func TestMessagesNamePlaceAndCause(t *testing.T) {
	row := strings.Repeat(".", 100)
	for _, c := range []struct {
		expected, actual string
		options          Options
		want             string
	}{
		{"NO\nYES\n", "NO\nNO\n", Options{}, "line 2: expected YES, got NO"},
		{"1\n2\n", "1", Options{}, "line 2: expected 2, got end of output"},
		{"1\n", "1\n2\n", Options{}, "line 2: expected end of output, got 2"},
		{"1\n", "\xff\x1b[2J", Options{}, `line 1: expected 1, got \xff\x1b[2J`},
		{"1\n", "\ufeff1\n", Options{}, "line 1: the output starts with a byte-order mark (BOM)"},
		{"1\n", "\xff\xfe1\x00\n\x00", Options{}, "line 1: the output is UTF-16, not UTF-8"},
		{"1 2\n", "1\t2\n", byLines, "line 1: expected a space, got a tab"},
		{"1 2\n", "1\n2\n", byLines, "line 1: expected 2, got end of line"},
		{"1\n", "1\r\n", rawBytes, `line 1: expected end of line, got a carriage return (\r)`},
		{row + "#", row + "X", Options{}, "line 1, byte 101 of the token: expected …............#, got …............X"},
		{"2", "2.001", tolerant, "line 1: expected 2, got 2.001 (absolute error 0.001 > 1e-6, relative error 0.0005 > 1e-6)"},
		{"0", "0.0000010001", Options{Absolute: 1e-6}, "line 1: expected 0, got 0.0000010001 (absolute error 1.0001e-6 > 1e-6, relative error infinite)"},
		{"2", "nan", tolerant, "line 1: expected 2, got nan (not a finite decimal number)"},
		{"a\nb\nc", "c\nc\na", Options{Mode: UnorderedTokens}, "line 2: surplus c; missing b (line 2 of the answer)"},
		{"a b\nc", "c", Options{Mode: UnorderedLines}, "missing a b (line 1 of the answer)"},
	} {
		if m := mustCompare(t, c.expected, c.actual, c.options); m == nil || m.Message != c.want {
			t.Errorf("got %+v\nwant %s", m, c.want)
		}
	}
}

func TestPlacesCountAcrossBuffers(t *testing.T) {
	lead := strings.Repeat("ab cd\n", 50_000)
	m := mustCompare(t, lead+"é x", "\n"+lead+"é  y", Options{})
	if want := (Place{Line: 50_002, Column: 4, Token: 100_002, Offset: 300_005, Text: "y"}); m.Actual != want {
		t.Errorf("got %+v, want %+v", m.Actual, want)
	}
}

func TestOddItemIsNamedAmongTooManyToCount(t *testing.T) {
	var all strings.Builder
	for i := range maxTallied {
		fmt.Fprintln(&all, i)
	}
	m := mustCompare(t, all.String(), strings.Replace(all.String(), "\n777\n", "\n", 1), Options{Mode: UnorderedLines})
	if want := "missing 777 (line 778 of the answer)"; m.Message != want {
		t.Errorf("got %q, want %q", m.Message, want)
	}
}

func TestReadErrorIsNeverAVerdict(t *testing.T) {
	broken := errors.New("disk failed")
	failing := filtered{memory("1\n"), func(r io.Reader) io.Reader { return io.MultiReader(r, iotest.ErrReader(broken)) }}
	for _, mode := range Modes() {
		if _, err := Compare(memory("1\n"), failing, Options{Mode: Mode(mode)}); !errors.Is(err, broken) {
			t.Errorf("%s: got %v", mode, err)
		}
	}
}

func TestImpossibleOptionsAreRefused(t *testing.T) {
	for _, o := range []Options{
		{Mode: "token"}, {Absolute: -1}, {Relative: math.NaN()}, {Absolute: math.Inf(1)}, {ExactIntegers: true},
		{Mode: Exact, Absolute: 1}, {Mode: UnorderedLines, Relative: 1}, {Mode: Exact, IgnoreCase: true},
	} {
		if _, err := Compare(memory(nil), memory(nil), o); err == nil {
			t.Errorf("%#v was accepted", o)
		}
	}
}

func TestOptionsDescribeThemselves(t *testing.T) {
	for o, want := range map[Options]string{
		{}:       "tokens",
		tolerant: "tokens, tolerance 1e-6",
		{Mode: Lines, IgnoreCase: true, Relative: 0.01}: "lines, any letter case, relative tolerance 0.01",
	} {
		if o.String() != want {
			t.Errorf("got %q, want %q", o, want)
		}
	}
}
