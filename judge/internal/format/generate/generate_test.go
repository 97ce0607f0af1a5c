package generate_test

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/check"
	"github.com/gavel-judge/gavel/judge/internal/format/formattest"
	"github.com/gavel-judge/gavel/judge/internal/format/generate"
)

func TestGeneratedInputsAreValidAndSplitBack(t *testing.T) {
	formattest.EachFormat(t, func(t *testing.T, f *format.Format) {
		rapid.Check(t, func(t *rapid.T) {
			input, err := generate.Input(t.Context(), f, generate.Options{
				Seed:  rapid.Uint64().Draw(t, "seed"),
				Scale: rapid.SampledFrom([]int{1, 2, 3, 7, 50, 1000, 0}).Draw(t, "scale"),
				Tests: rapid.IntRange(0, 30).Draw(t, "tests"),
			})
			if err != nil {
				t.Fatal(err)
			}
			tests, err := check.Split(t.Context(), f, input)
			again, ok, _ := check.Join(t.Context(), f, tests)
			if err != nil || !ok || !bytes.Equal(again, input) {
				t.Fatalf("%.200q is split (%v) and joined as %.200q", input, err, again)
			}
		})
	})
}

// Saved cases hold only a seed, so testdata/golden.txt may gain lines but never change one.
func TestSeedsKeepTheirInputs(t *testing.T) {
	golden, err := os.ReadFile("testdata/golden.txt")
	formattest.Must(t, err)
	formattest.EachFormat(t, func(t *testing.T, f *format.Format) {
		digest := sha256.New()
		for seed := range 24 {
			digest.Write(formattest.Generate(t, f, generate.Options{Seed: uint64(seed), Scale: []int{0, 2, 9, 300}[seed%4], Tests: seed % 3}))
		}
		for _, bound := range check.NewCoverage(f).Missing() {
			if strings.HasSuffix(t.Name(), "/rare_7") && fmt.Sprint(bound.Pins) == "[n=max]" {
				continue // Format version 1 made no input with this pin, so the digest holds none.
			}
			input, _ := generate.Input(t.Context(), f, generate.Options{Seed: 1, Pins: bound.Pins})
			digest.Write(input)
		}
		_, name, _ := strings.Cut(t.Name(), "/")
		line := fmt.Sprintf("%x %s\n", digest.Sum(nil)[:8], name)
		if !bytes.Contains(golden, []byte(line)) {
			t.Errorf("not in the golden file: %s", line)
		}
	})
}

func TestPinsOfAMissingBoundReachIt(t *testing.T) {
	reachesEachBound := func(t *testing.T, f *format.Format) {
		for i, bound := range check.NewCoverage(f).Missing() {
			input, err := generate.Input(t.Context(), f, generate.Options{Seed: uint64(i), Pins: bound.Pins})
			formattest.Must(t, err)
			cover := check.NewCoverage(f)
			formattest.Must(t, check.Input(t.Context(), f, "", bytes.NewReader(input), cover))
			if slices.ContainsFunc(cover.Missing(), func(b check.Bound) bool { return b.Pos == bound.Pos && b.Message == bound.Message }) {
				t.Errorf("with %v, still %s", bound.Pins, bound.Message)
			}
		}
	}
	formattest.EachProblem(t, func(t *testing.T, _ formattest.Problem, f *format.Format) { reachesEachBound(t, f) })
	formattest.EachRule(t, func(t *testing.T, _ formattest.Rule, f *format.Format) { reachesEachBound(t, f) })
}

func TestPins(t *testing.T) {
	for _, tc := range []struct{ format, pins, start string }{
		{formattest.Maze, "n=6 m=min t=7..7", "6 2 7\n"},
		{formattest.Numbers, "n=3 a=max", "3\n1000000000 1000000000 1000000000\n"},
		{formattest.Roads, "n=5 m=max", "5 10\n"},
		{formattest.Roads, "n=5 m=min", "5 4\n"},
		{formattest.Knapsack, "tests=3 n=2e2 capacity=max", "3\n200 100000\n"},
		{formattest.Knapsack, "n=max", "1\n3000 "},
		{formattest.Lines("line: [n in 1..1000, k in 1..n]"), "k=1000", "1000 1000\n"},
		{formattest.Lines("line: [x in 0.00..1.00, side in L|R]"), "x=0.5 side=R", "0.50 R\n"},
	} {
		for seed := range 10 {
			o := generate.Options{Seed: uint64(seed), Scale: seed % 2 * 3, Tests: seed}
			got := formattest.Generate(t, formattest.Parse(t, tc.format), o, strings.Fields(tc.pins)...)
			if !bytes.HasPrefix(got, []byte(tc.start)) {
				t.Errorf("%s, seed %d: got %.60q", tc.pins, seed, got)
			}
		}
	}
}

func TestGenerateErrors(t *testing.T) {
	for _, tc := range []struct{ format, pins, want string }{
		{formattest.Knapsack, "capacty=1", `cannot set "capacty": the format has no value of that name / did you mean "capacity"?`},
		{formattest.Maze, "n=7", `f.yaml:4:12: cannot set "n=7": n is at most 6`},
		{formattest.Maze, "n=lots", "the value is a number, a range such as 1..10, min or max"},
		{formattest.Maze, "n=2.5", "n has 0 decimal places"},
		{formattest.Numbers, "tests=2", "always one test"},
		{formattest.Queries, "kind=add", `kind is one of "set|sum"`},
		{formattest.Roads, "n=3 m=9", `no valid input could be made with "n=3 m=9": no value of m suited the other rules`},
		{formattest.Knapsack, "tests=1000 n=4", "no valid input could be made"},
		{formattest.Lines("line: n in 1..10^9", "assert: n * n % 4 == 2"), "", "f.yaml:3:11: no valid input could be made: n * n % 4 == 2 did not hold"},
		{formattest.Lines("line: n in 1..9", "repeat: {count: n, lines: [repeat: {count: n, lines: [line: x in 1..9, assert: x != x]}]}"), "", "x != x did not hold"},
		{formattest.Lines("line: n in 1..10^18", "array: {length: n, values: 1}"), "n=max", "it would be larger than 256 MiB"},
		{formattest.Lines("line: n in 10^6..10^7", "grid: {rows: n, cols: n, chars: x}"), "", "it would be larger than 256 MiB"},
	} {
		options := generate.Options{Pins: formattest.Pins(t, strings.Fields(tc.pins)...)}
		_, err := generate.Input(t.Context(), formattest.Parse(t, tc.format), options)
		if !strings.Contains(formattest.FirstFault(err), tc.want) {
			t.Errorf("%s %s\n got %s\nwant %s", tc.format, tc.pins, formattest.FirstFault(err), tc.want)
		}
	}
}

func TestFreeSizesAreLoweredToFit(t *testing.T) {
	f := formattest.Parse(t, formattest.Lines("line: [n m in 1..10^9]", "grid: {rows: n, cols: m, chars: x}"))
	for seed := range uint64(4) {
		input := formattest.Generate(t, f, generate.Options{Seed: seed})
		if len(input) > generate.UsualBytes {
			t.Errorf("seed %d gives %d bytes", seed, len(input))
		}
	}
}

func TestGenerateLeansOnWhatBreaksPrograms(t *testing.T) {
	const tree = "lines: [line: n in 30, tree: {vertices: n}]"
	highestDegree := func(input []byte) (highest int) {
		degrees := map[int64]int{}
		for _, v := range formattest.Integers(input)[1:] {
			degrees[v]++
			highest = max(highest, degrees[v])
		}
		return highest
	}
	values := func(holds func(a []int64) bool) func([]byte) bool {
		return func(input []byte) bool { a := formattest.Integers(input)[1:]; return len(a) > 8 && holds(a) }
	}
	for _, tc := range []struct {
		name, format string
		is           func([]byte) bool
	}{
		{"equal", formattest.Numbers, values(func(a []int64) bool { return slices.Min(a) == slices.Max(a) })},
		{"sorted", formattest.Numbers, values(func(a []int64) bool { return slices.IsSorted(a) && len(slices.Compact(a)) > 6 })},
		{"extreme", formattest.Numbers, values(func(a []int64) bool { return slices.Min(a) == 1e9 })},
		{"small", formattest.Numbers, values(func(a []int64) bool { return slices.Max(a) <= 12 && slices.Min(a) >= -12 })},
		{"path", tree, func(input []byte) bool { return highestDegree(input) == 2 }},
		{"star", tree, func(input []byte) bool { return highestDegree(input) == 29 }},
		{"open maze", formattest.Maze, func(input []byte) bool { return bytes.Count(input, []byte(".")) == 34 }},
		{"dense maze", formattest.Maze, func(input []byte) bool { return bytes.Count(input, []byte("X")) > 18 }},
	} {
		f, found := formattest.Parse(t, tc.format), false
		for seed := uint64(0); seed < 300 && !found; seed++ {
			found = tc.is(formattest.Generate(t, f, generate.Options{Seed: seed, Scale: 12, Tests: 1}))
		}
		if !found {
			t.Errorf("no input is %s", tc.name)
		}
	}
}

func BenchmarkGenerateMazes(b *testing.B) {
	f, seed := formattest.Parse(b, formattest.Maze), uint64(0)
	for ; b.Loop(); seed++ {
		formattest.Generate(b, f, generate.Options{Seed: seed, Scale: 6, Tests: 100})
	}
	b.ReportMetric(float64(100*seed)/b.Elapsed().Seconds(), "mazes/s")
}

// FuzzParse checks that whatever parses can be covered, generated and mutated.
func FuzzParse(f *testing.F) {
	for _, p := range formattest.Problems() {
		f.Add(p.Format)
	}
	for _, source := range formattest.RareFormats() {
		f.Add(source)
	}
	for _, r := range formattest.Rules() {
		f.Add(r.Small())
	}
	f.Fuzz(func(t *testing.T, source string) {
		parsed, err := formattest.TryParse(source)
		if err != nil {
			return
		}
		check.NewCoverage(parsed).Missing()
		input, ok := generate.Small(parsed)
		if ok && formattest.Valid(parsed, input) && !formattest.Valid(parsed, mutate(t, parsed, input, 1)) {
			t.Errorf("the mutant of %q is invalid", input)
		}
	})
}

func TestMutateGivesAValidNeighbour(t *testing.T) {
	formattest.EachFormat(t, func(t *testing.T, f *format.Format) {
		input, distinct := formattest.Generate(t, f, generate.Options{Seed: 1, Scale: 6, Tests: 1}), map[string]bool{}
		const steps = 300
		for seed := range uint64(steps) {
			next := mutate(t, f, input, seed)
			if !formattest.Valid(f, next) || !bytes.Equal(next, mutate(t, f, input, seed)) {
				t.Fatalf("seed %d makes %q of %q", seed, next, input)
			}
			input, distinct[string(next)] = next, true
		}
		if len(distinct) < steps/3 && !strings.Contains(t.Name(), "rare") { // some of those have very few inputs
			t.Errorf("a walk of %d steps saw only %d inputs", steps, len(distinct))
		}
	})
}

func mutate(t *testing.T, f *format.Format, input []byte, seed uint64) []byte {
	t.Helper()
	mutated, err := generate.Mutate(t.Context(), f, input, seed)
	formattest.Must(t, err)
	return mutated
}
