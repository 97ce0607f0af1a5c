package check_test

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/check"
	"github.com/gavel-judge/gavel/judge/internal/format/edit"
	"github.com/gavel-judge/gavel/judge/internal/format/formattest"
	"github.com/gavel-judge/gavel/judge/internal/format/generate"
)

func TestCheckErrors(t *testing.T) {
	const huge = "1000000000000000000"
	pair, decimal := formattest.Lines("line: [n in 0..9, k in -5..n]"), formattest.Lines("line: x in -1.00..1.00")
	claims := func(entry string) string { return formattest.Lines("line: n in 0..10^18", entry) }
	for _, tc := range []struct{ format, input, want string }{
		{pair, "", "1:1: expected n, an integer in 0..9, but found the end of the file"},
		{pair, "3 4\n", "1:3: k is 4, but must be at most n = 3"},
		{pair, "3 -6\n", "1:3: k is -6, but must be at least -5"},
		{pair, "03 1\n", `1:1: n has a leading zero: "03"`},
		{pair, "3 -01\n", `1:3: k has a leading zero: "-01"`},
		{pair, "+3 1\n", `1:1: n has a plus sign: "+3"`},
		{pair, "3 -0\n", `1:3: k is a negative zero: "-0"`},
		{pair, "3 1.0\n", `1:3: expected k, an integer in -5..n, but found "1.0"`},
		{pair, "3 \x1b[m\n", `but found the control character \x1b`},
		{pair, "18446744073709551619 1\n", "n is 18446744073709551619, but must be at most 9"},
		{pair, strings.Repeat("7", 1<<20), "n has far too many digits"},
		{pair, " 3 1\n", "1:1: expected n, an integer in 0..9, but found a space at the start of the line"},
		{pair, "3  1\n", "1:3: expected k, an integer in -5..n, but found an extra space"},
		{pair, "3\t1\n", "1:2: expected k, an integer in -5..n, but found a tab"},
		{pair, "3\n1\n", "1:2: expected k, an integer in -5..n, but found the end of the line"},
		{pair, "3 1 \n", "1:4: the line ends with a space"},
		{pair, "3 1 2\n", `1:5: expected the end of the line, but found "2"`},
		{pair, "3 1\r\n", "1:4: expected the end of the line, but found a carriage return"},
		{pair, "3 1", "1:4: the last line does not end with a newline"},
		{pair, "3 1\n\n", "2:1: expected the end of the file, but found an empty line"},
		{decimal, "0.5\n", "x has too few digits after the point, of which 2 are needed"},
		{decimal, "0.500\n", "x has too many digits after the point"},
		{decimal, "-0.00\n", "x is a negative zero"},
		{decimal, "1e0\n", `expected x, a decimal in -1.00..1.00, but found "1e0"`},
		{decimal, "-1.01\n", "x is -1.01, but must be at least -1.00"},
		{formattest.Numbers, "3\n1 2 1000000001\n", "2:5: a[3] is 1000000001, but must be at most 10^9"},
		{formattest.Numbers, "3\n1 2\n", "2:4: expected a[3], an integer in -10^9..10^9, but found the end of the line / the line needs n = 3 values of a, and has 2"},
		{formattest.Maze, "2 2 1\nS.\n.D\n", `4:1: expected the closing line "0 0 0", but found the end of the file`},
		{formattest.Maze, "0 0 0\n", "1:1: the number of tests is 0, but must be at least 1"},
		{formattest.Maze, "2 2 1\nS..\n.D\n0 0 0\n", "2:3: the length of row 1 of the grid is 3, but must be m = 2"},
		{formattest.Maze, "2 2 1\nSé\n.D\n0 0 0\n", `2:2: expected one of the characters ".XSD" in row 1 of the grid, but found "é"`},
		{formattest.Maze, strings.Repeat("2 2 1\nS.\n.D\n", 101), `301:1: expected the closing line "0 0 0" after 100 tests, but found more`},
		{formattest.Queries, "1 1\n0\nadd 1 1\n", `3:1: expected a line that starts with one of "set|sum", but found "add"`},
		{formattest.Roads, "2 1\n1 2 1\n2 2\n", "3:3: s != t does not hold: s = 2, t = 2"},
		{formattest.Roads, "3 3\n1 2 1\n2 3 1\n2 1 1\n1 2\n", "4:1: the edge 2 1 repeats the one on line 2"},
		{"tests: {count: 1..9, sum: {n: 10}}\n" + formattest.Lines("line: n in 1..9"), "3\n9\n2\n1\n", "3:1: the sum of n reaches 11, but must be at most 10"},
		{formattest.Lines("line: n in 1..9", "text: x", "text: y", "assert: n != 3"), "3\nx\ny\n", "1:1: n != 3 does not hold"},
		{formattest.Lines("line: [n in 0..9, k in 0..9/n]"), "0 0\n", "the bounds of k have no value: it divides by zero"},
		{claims("array: {length: n, permutation: true}"), huge + "\n1 2\n", "2:4: expected array[3]"},
		{claims("matrix: {rows: n, cols: n, values: 1}"), huge + "\n1\n", "2:2: expected matrix[1][2]"},
		{claims("grid: {rows: n, cols: n - n, chars: x}"), huge + "\n\n", "3:1: expected row 2 of the grid"},
		{claims("repeat: {count: n, line: x}"), huge + "\nx\n", "/ n is " + huge + ", and the file ends after 1 of them"},
		{claims("repeat: {count: n, lines: [repeat: {count: 0, line: x}]}"), huge + "\n", "too many repetitions hold no line"},
		{claims("graph: {vertices: n, edges: 1, connected: true}"), huge + "\n1 2\n", "vertices need at least"},
		{claims("graph: {vertices: n, edges: 2, acyclic: true}"), huge + "\n1 " + huge + "\n" + huge + " 1\n", "3:1: the edge " + huge + " 1 closes a cycle"},
	} {
		got := formattest.FirstFault(formattest.Check(formattest.Parse(t, tc.format), tc.input))
		if !strings.Contains(got, tc.want) {
			t.Errorf("%.60q\n got %s\nwant %s", tc.input, got, tc.want)
		}
	}
}

func TestCheckReturnsAReadErrorAsItIs(t *testing.T) {
	broken := errors.New("broken")
	input := io.MultiReader(strings.NewReader("2\n1 "), iotest.ErrReader(broken))
	err := check.Input(t.Context(), formattest.Parse(t, formattest.Numbers), "", input, nil)
	if !errors.Is(err, broken) {
		t.Errorf("got %v", err)
	}
}

// FuzzCheck holds the three ways of reading an input against each other, and against writing it back.
func FuzzCheck(f *testing.F) {
	var formats []*format.Format
	for i, p := range formattest.Problems() {
		formats = append(formats, formattest.Parse(f, p.Format))
		f.Add(uint8(i), []byte(p.Good))
		f.Add(uint8(i), []byte(p.Bad))
		f.Add(uint8(i), formattest.Generate(f, formats[i], generate.Options{Scale: 30, Tests: 2}))
	}
	f.Fuzz(func(t *testing.T, which uint8, input []byte) {
		f := formats[int(which)%len(formats)]
		atOnce := check.Input(t.Context(), f, "", bytes.NewReader(input), nil)
		byBytes := check.Input(t.Context(), f, "", iotest.OneByteReader(bytes.NewReader(input)), nil)
		s, asTree := edit.Open(t.Context(), f, input)
		if formattest.FirstFault(atOnce) != formattest.FirstFault(byBytes) || formattest.FirstFault(atOnce) != formattest.FirstFault(asTree) {
			t.Fatalf("at once: %s\nby bytes: %s\nas a tree: %s", formattest.FirstFault(atOnce), formattest.FirstFault(byBytes), formattest.FirstFault(asTree))
		}
		if asTree != nil {
			return
		}
		s.Change(s.Root)
		// Only a decimal with optional places can be written in two ways.
		again := generate.FromDraft(s, 0)
		if !bytes.Equal(again, input) && (!formattest.Valid(f, again) || !bytes.Contains(input, []byte("."))) {
			t.Fatalf("%q is written back as %q", input, again)
		}
	})
}

func TestCoverage(t *testing.T) {
	f := formattest.Parse(t, "tests: {count: 1..3, sum: {n: 10}}\n"+formattest.Lines(
		"line: n in 1..5", "array: {name: a, length: n, values: 0..n}", "choice: [line: [x, k in 1..2], line: y]"))
	all := check.NewCoverage(f)
	for _, input := range []string{"1\n1\n0\ny\n", "1\n3\n1 3 1\ny\n", "1\n5\n0 0 0 0 0\nx 3\n"} {
		cover := check.NewCoverage(f)
		_ = check.Input(t.Context(), f, "", strings.NewReader(input), cover) // the last is invalid, and so reaches nothing
		all.Merge(cover)
	}
	var got []string
	for _, bound := range all.Missing() {
		line := strconv.Itoa(bound.Pos.Line) + ": " + bound.Message + ":"
		for _, pin := range bound.Pins {
			line += " " + pin.String()
		}
		got = append(got, line)
	}
	want := []string{
		"1: tests never reaches its maximum, 3: tests=max", "3: n never reaches its maximum, 5: n=max", `5: kind is never "x": kind=x`,
		"5: k never reaches its minimum, 1: kind=x k=min", "5: k never reaches its maximum, 2: kind=x k=max",
		"1: sum(n) never reaches its maximum, 10: sum(n)=max",
	}
	if !slices.Equal(got, want) {
		t.Errorf("missing:\n%s", strings.Join(got, "\n"))
	}
}

func TestSplitAndScalars(t *testing.T) {
	f, input := formattest.Parse(t, formattest.Knapsack), []byte("2\n1 7\n7\n1\n2 9\n1 1\n2 2\n")
	tests, err := check.Split(t.Context(), f, input)
	formattest.Must(t, err)
	if len(tests) != 2 || tests[1].Line != 5 || string(tests[1].Text) != "2 9\n1 1\n2 2\n" || f.MaxTests() != 1000 {
		t.Errorf("got %+v, at most %d", tests, f.MaxTests())
	}
	_, ok, _ := check.Join(t.Context(), f, slices.Repeat(tests, 501))
	if ok {
		t.Error("more tests are joined than the format allows")
	}
	scalars, err := check.Scalars(t.Context(), f, input)
	want := []check.Scalar{{Name: "n", Test: 0, Value: 1, Min: 1, Max: 3000}, {Name: "capacity", Test: 0, Value: 7, Min: 1, Max: 1e5}, {Name: "n", Test: 1, Value: 2, Min: 1, Max: 3000}, {Name: "capacity", Test: 1, Value: 9, Min: 1, Max: 1e5}}
	if err != nil || !slices.Equal(scalars, want) {
		t.Errorf("got %v, %v", scalars, err)
	}
}

// BenchmarkCheck reads 100 MB of integers. The baseline only converts them.
func BenchmarkCheck(b *testing.B) {
	const count = 10_000_000
	r := rand.New(rand.NewPCG(1, 2))
	array, pairs := []byte("10000000\n"), []byte("5000000\n")
	for i := range count {
		x := strconv.Itoa(1e8 + r.IntN(9e8))
		array, pairs = append(append(array, x...), ' '), append(append(pairs, x...), " \n"[i%2])
	}
	array[len(array)-1] = '\n'
	b.Run("baseline", func(b *testing.B) {
		b.SetBytes(int64(len(array)))
		for b.Loop() {
			for word := range bytes.FieldsSeq(array) {
				_, err := strconv.Atoi(string(word))
				if err != nil {
					b.Fatal(err)
				}
			}
		}
	})
	for _, tc := range []struct {
		name, entry string
		input       []byte
	}{
		{"array", "array: {length: n, values: 0..10^9}", array},
		{"lines", "repeat: {count: n, line: [a b in 0..10^9]}", pairs},
	} {
		f := formattest.Parse(b, formattest.Lines("line: n in 1..10^7", tc.entry))
		b.Run(tc.name, func(b *testing.B) {
			b.SetBytes(int64(len(tc.input)))
			b.ReportAllocs()
			for b.Loop() {
				formattest.Must(b, check.Input(b.Context(), f, "", bytes.NewReader(tc.input), nil))
			}
		})
	}
}

func TestWellKnownProblems(t *testing.T) {
	formattest.EachProblem(t, func(t *testing.T, p formattest.Problem, f *format.Format) {
		err := formattest.Check(f, p.Good)
		if err != nil {
			t.Errorf("%q: %v", p.Good, err)
		}
		if formattest.Check(f, p.Bad) == nil {
			t.Errorf("%q is accepted", p.Bad)
		}
	})
}
