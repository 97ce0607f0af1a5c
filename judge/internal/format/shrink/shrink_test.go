package shrink_test

import (
	"bytes"
	"context"
	"errors"
	"hash/fnv"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/formattest"
	"github.com/gavel-judge/gavel/judge/internal/format/generate"
	"github.com/gavel-judge/gavel/judge/internal/format/shrink"
)

// probe is an oracle that counts its work and holds each batch to the contract.
type probe struct {
	t            interface{ Fatalf(string, ...any) }
	format       *format.Format
	validates    bool // invalid candidates are expected, and do not fail
	fails        func(input []byte) bool
	calls, tried int
}

func (p *probe) oracle(_ context.Context, candidates [][]byte) (int, error) {
	p.calls++
	if len(candidates) < 1 || len(candidates) > 8 {
		p.t.Fatalf("a batch of %d", len(candidates))
	}
	for i, candidate := range candidates {
		p.tried++
		valid := formattest.Valid(p.format, candidate)
		if !valid && !p.validates {
			p.t.Fatalf("invalid candidate %q", candidate)
		} else if valid && p.fails(candidate) {
			return i, nil
		}
	}
	return -1, nil
}

func overflows(input []byte) bool {
	var total int64
	for _, x := range formattest.Integers(input)[1:] {
		total += x
	}
	return total > 1<<31-1
}

// wallBesideStart fails on a maze with an odd time and a wall to the right of its start.
func wallBesideStart(input []byte) bool {
	odd := false
	for line := range bytes.Lines(input) {
		header := formattest.Integers(line)
		if len(header) == 3 {
			odd = header[2]%2 == 1 && header[2] > 4
		} else if odd && bytes.Contains(line, []byte("SX")) {
			return true
		}
	}
	return false
}

func heavyEdge(input []byte) bool {
	values := formattest.Integers(input)
	for edge := range slices.Chunk(values[2:len(values)-2], 3) {
		if edge[2] >= 900000 {
			return int(values[1]) >= int(values[0])
		}
	}
	return false
}

func repeatsAValue(input []byte) bool {
	values := formattest.Integers(input)[1:]
	values = slices.DeleteFunc(values, func(x int64) bool { return x < 1000 })
	slices.Sort(values)
	return len(slices.Compact(slices.Clone(values))) < len(values)
}

func TestShrinkFindsTheSmallestFailure(t *testing.T) {
	const tree = "lines: [line: [n in 1..5000], tree: {vertices: n}]"
	const twoArrays = "lines: [line: [n in 1..999], array: {length: n, values: 0..99}, array: {length: n, values: 0..99}]"
	for _, tc := range []struct {
		name, format string
		pins         []string
		fails        func([]byte) bool
		want         string
		calls        int
	}{
		{"one maze of a hundred", formattest.Maze, []string{"tests=100"}, wallBesideStart, "2 2 5\n.D\nSX\n0 0 0\n", 100},
		{"overflow of large values", formattest.Numbers, []string{"n=max", "a=0..10^9"}, overflows, "3\n147483649 1000000000 999999999\n", 300},
		{"overflow of small values", formattest.Numbers, []string{"n=max", "a=15000..20000"}, overflows, "3\n147483649 1000000000 999999999\n", 300},
		{"equal values", formattest.Numbers, []string{"n=2000", "a=5000..9000"}, repeatsAValue, "2\n1000 1000\n", 300},
		{"a cycle and a heavy edge", formattest.Roads, []string{"n=300", "m=900"}, heavyEdge, "3 3\n1 2 1\n1 3 1\n2 3 900000\n1 2\n", 400},
		{"a vertex of degree four", tree, []string{"n=3000"}, func(input []byte) bool {
			degrees := map[int64]int{}
			return slices.ContainsFunc(formattest.Integers(input)[1:], func(v int64) bool { degrees[v]++; return degrees[v] == 4 })
		}, "5\n1 2\n1 3\n1 4\n1 5\n", 400},
		{"arrays of one length", twoArrays, []string{"n=900"}, func(input []byte) bool {
			values := formattest.Integers(input)
			n := int(values[0])
			for i := 1; i <= n; i++ {
				if values[i] > 90 && values[n+i] > 80 {
					return true
				}
			}
			return false
		}, "1\n91\n81\n", 100},
		{"an index into an array", formattest.Queries, []string{"n=2000", "q=300"}, func(input []byte) bool {
			lines := strings.Split(string(input), "\n")
			a := formattest.Integers([]byte(lines[1]))
			return slices.ContainsFunc(lines, func(line string) bool {
				return strings.HasPrefix(line, "sum") && a[formattest.Integers([]byte(line))[0]-1] > 9e8
			})
		}, "1 1\n900000001\nsum 1 1\n", 200},
	} {
		t.Run(tc.name, func(t *testing.T) {
			f := formattest.Parse(t, tc.format)
			input := failing(t, f, tc.fails, tc.pins...)
			p := probe{t: t, format: f, fails: tc.fails}
			got, err := shrink.Input(t.Context(), f, input, p.oracle)
			t.Logf("%d bytes: %d calls, %d candidates", len(input), p.calls, p.tried)
			// Vertices can be named, and cells placed, in several ways that are each locally minimal.
			if err != nil || len(got) != len(tc.want) || !tc.fails(got) || p.calls > tc.calls {
				t.Errorf("got %q, %v in %d calls; want the like of %q in %d", got, err, p.calls, tc.want, tc.calls)
			}
		})
	}
}

// failing generates an input that fails.
func failing(t *testing.T, f *format.Format, fails func([]byte) bool, pins ...string) []byte {
	t.Helper()
	for seed := range uint64(50) {
		input := formattest.Generate(t, f, generate.Options{Seed: seed}, pins...)
		if fails(input) {
			return input
		}
	}
	t.Fatal("no seed fails")
	return nil
}

func TestShrinkKeepsParityBetweenSizeAndValue(t *testing.T) {
	f := formattest.Parse(t, `lines: [line: [n in 1..50, t in 1..50], string: {length: n, chars: ab}]`)
	p := probe{t: t, format: f, fails: func(input []byte) bool { v := formattest.Integers(input); return v[0] == v[1]-1 && v[0] > 2 }}
	got, err := shrink.Input(t.Context(), f, []byte("9 10\nabababbba\n"), p.oracle)
	want := "3 4\naaa\n"
	if string(got) != want || err != nil {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func TestShrunkInputsAreValidAndStillFail(t *testing.T) {
	const seeds = 25
	// A failure with no pattern leads the shrinker through unlikely inputs.
	verdict := func(input []byte) uint32 {
		h := fnv.New32a()
		h.Write(input)
		return h.Sum32() >> 8 % 3
	}
	formattest.EachFormat(t, func(t *testing.T, f *format.Format) {
		for seed := range uint64(seeds) {
			input := formattest.Generate(t, f, generate.Options{Seed: seed, Scale: 5, Tests: 2})
			want := verdict(input)
			p := probe{t: t, format: f, fails: func(input []byte) bool { return verdict(input) == want }}
			got, err := shrink.Input(t.Context(), f, input, p.oracle)
			if err != nil || !formattest.Valid(f, got) || !p.fails(got) || shrink.CountTokens(got) > shrink.CountTokens(input) {
				t.Fatalf("%q became %q, %v", input, got, err)
			}
		}
	})
}

func TestShrinkReturnsTheBestSoFarWithAnError(t *testing.T) {
	f, broken := formattest.Parse(t, formattest.Numbers), errors.New("broken")
	input := formattest.Generate(t, f, generate.Options{}, "n=1000")
	withFormat := func(ctx context.Context, input []byte, fails shrink.Oracle) ([]byte, error) {
		return shrink.Input(ctx, f, input, fails)
	}
	for name, run := range map[string]func(context.Context, []byte, shrink.Oracle) ([]byte, error){"format": withFormat, "text": shrink.Text} {
		var best []byte
		got, err := run(t.Context(), input, func(_ context.Context, candidates [][]byte) (int, error) {
			if best != nil {
				return 0, broken
			}
			best = candidates[len(candidates)-1]
			return len(candidates) - 1, nil
		})
		if !errors.Is(err, broken) || !bytes.Equal(got, best) {
			t.Errorf("%s: got %d bytes, %v; want %d", name, len(got), err, len(best))
		}
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		got, err = run(ctx, input, nil)
		if !errors.Is(err, context.Canceled) || !bytes.Equal(got, input) {
			t.Errorf("%s, cancelled: got %d bytes, %v", name, len(got), err)
		}
	}
}

func TestShrinkTextGuessesTheCounts(t *testing.T) {
	const pairs = "lines: [line: [n in 1..500], repeat: {count: n, line: [a b in 0..999]}]"
	large := func(input []byte) bool { return slices.Max(formattest.Integers(input)[1:]) > 990 }
	for _, tc := range []struct {
		name, format string
		pins         []string
		fails        func([]byte) bool
		longest      int
	}{
		{"array", formattest.Numbers, []string{"n=20000", "a=0..10^9"}, overflows, len("5\n") + 6*len("1000000000 ")},
		{"lines", pairs, []string{"n=500"}, large, len("1\n0 991\n")},
		{"mazes", formattest.Maze, []string{"tests=100"}, wallBesideStart, len("2 3 5\n..D\nSX.\n0 0 0\n")},
		{"counted tests", "tests: {count: 1..50}\n" + pairs, []string{"tests=20", "n=1..5"}, large, len("1\n1\n0 991\n")},
	} {
		t.Run(tc.name, func(t *testing.T) {
			f := formattest.Parse(t, tc.format)
			p := probe{t: t, format: f, validates: true, fails: tc.fails}
			got, err := shrink.Text(t.Context(), failing(t, f, tc.fails, tc.pins...), p.oracle)
			t.Logf("%d calls, %d candidates", p.calls, p.tried)
			if err != nil || len(got) > tc.longest || !formattest.Valid(f, got) || !tc.fails(got) {
				t.Errorf("got %.300q, %v", got, err)
			}
		})
	}
}

func TestShrinkTextTakesAnyBytes(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		input := []byte(rapid.StringMatching(`[-0-3 \na\x00é]{0,30}`).Draw(rt, "input"))
		fails := func(b []byte) bool {
			return bytes.Count(b, []byte("1"))%2 == bytes.Count(input, []byte("1"))%2 && len(b) >= len(input)/3
		}
		got, err := shrink.Text(t.Context(), input, func(_ context.Context, candidates [][]byte) (int, error) {
			return slices.IndexFunc(candidates, fails), nil
		})
		if err != nil || !fails(got) || shrink.CountTokens(got) > shrink.CountTokens(input) {
			rt.Fatalf("%q became %q, %v", input, got, err)
		}
	})
}
