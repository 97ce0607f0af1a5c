package infer_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/formattest"
	"github.com/gavel-judge/gavel/judge/internal/format/generate"
	"github.com/gavel-judge/gavel/judge/internal/format/infer"
)

func generated(t *testing.T, f *format.Format, count, largestScale int) []string {
	t.Helper()
	var inputs []string
	for seed := range count {
		options := generate.Options{Seed: uint64(seed), Scale: 1 + seed%largestScale}
		inputs = append(inputs, string(formattest.Generate(t, f, options)))
	}
	return inputs
}

// checkProposal demands what holds of any inputs: either no format, or one that all but its misfits follow.
func checkProposal(t *testing.T, inputs []string) {
	t.Helper()
	cases := casesOf(inputs...)
	proposal, err := infer.FromCases(t.Context(), cases)
	if _, noFormat := errors.AsType[*infer.NoFormatError](err); noFormat {
		return
	}
	formattest.Must(t, err)
	rejected := 0
	for _, c := range cases {
		input, _ := c.Input.ReadAll()
		if !formattest.Valid(proposal.Format, input) {
			rejected++
		}
	}
	if rejected != len(proposal.Misfits) {
		t.Fatalf("%d of %q are rejected, and the misfits are %v, of\n%s", rejected, inputs, proposal.Misfits, proposal.Text)
	}
}

func TestEveryCaseFitsWhateverItsFormat(t *testing.T) {
	formattest.EachFormat(t, func(t *testing.T, f *format.Format) {
		checkProposal(t, generated(t, f, 3, 6))
		checkProposal(t, generated(t, f, 12, 6))
	})
}

func TestOneInputAmongManyEmptyOnes(t *testing.T) {
	checkProposal(t, append(make([]string, 11), "3\n71 82 93\n"))
	checkProposal(t, append(make([]string, 5), arrays(3000)...))
}

// usualFormats are those whose rules inference has to find, given enough cases.
func usualFormats() []string {
	return []string{
		formattest.Lines("line: [n in 1..50, k in 1..n]", "array: {length: n, values: -1000..1000}"),
		formattest.Lines("line: [n in 1..50]", "array: {length: n, permutation: true}"),
		formattest.Lines("line: [n in 1..50]", "array: {length: n, values: 1..1000, sorted: true, distinct: true}"),
		formattest.Lines("line: [n in 2..50]", "array: {length: n, values: 0..100}", "tree: {vertices: n, weights: 1..100}"),
		formattest.Lines("line: [n in 2..50]", "tree: {vertices: n, form: parents}"),
		formattest.Lines("line: [n in 2..50, m in 1..100]", "graph: {vertices: n, edges: m, first: 0, connected: true, simple: true}"),
		formattest.Lines("line: [n in 2..50, m in 1..100]", "graph: {vertices: n, edges: m, directed: true, acyclic: true, simple: true}"),
		formattest.Lines("line: [n m in 2..20]", `grid: {rows: n, cols: m, chars: ".#SE", count: {S: 1, E: 1}}`),
		formattest.Lines("line: [n in 1..20]", "matrix: {rows: n, cols: n, values: 0..100, symmetric: true, diagonal: 0}"),
		formattest.Lines("line: [n in 1..50]", "repeat: {count: n, line: [l in 0..1000, r in l+1..1000], assert: l > prev(r)}"),
		formattest.Lines("string: {name: s, length: 1..50, chars: a-c}", "line: [q in 1..50]", "repeat: {count: q, line: [l in 1..len(s), r in l..len(s)]}"),
		formattest.Lines("line: [n in 2..50]", "array: {name: p, length: n, values: 1..n, assert: p != i}"),
		formattest.Lines("line: [n in 2..20]", "repeat: {count: n, index: v, line: [k in 0..n-1, {array: {name: a, length: k, values: 0..n-1, assert: a != v-1}}]}"),
		formattest.Lines(`string: {length: 2..50, balanced: "()"}`),
		formattest.Lines("line: [n q in 1..50]", "repeat: {count: q, choice: [{line: [1, l in 1..n, r in l..n]}, {line: [2, p in 1..n, x in -100..100]}]}"),
		"tests: {count: 1..10}\n" + formattest.Lines("line: [n in 1..50]", `string: {length: n, chars: "01"}`),
		"tests: {until: '0 0', max: 10}\n" + formattest.Lines("line: [n m in 1..10]", "matrix: {rows: n, cols: m, values: 1..9}"),
	}
}

func TestInputsOfTheInferredFormatFitTheTrueOne(t *testing.T) {
	for i, source := range usualFormats() {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			truth := formattest.Parse(t, source)
			proposal := mustInfer(t, generated(t, truth, 40, 20)...)
			for _, input := range generated(t, proposal.Format, 40, 20) {
				if err := formattest.Check(truth, input); err != nil {
					t.Fatalf("%v, in\n%s\nwhich is made from\n%s\nin place of\n%s", err, input, proposal.Text, source)
				}
			}
		})
	}
}

func TestSpacingChangesOnlyItsOwnKey(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, source := range usualFormats() {
		truth := formattest.Parse(t, source)
		inputs := generated(t, truth, 10, 8)
		want := mustInfer(t, inputs...).Text
		for i, input := range inputs {
			inputs[i] = string(formattest.Respace(random, truth, []byte(input)))
		}
		got := strings.Replace(mustInfer(t, inputs...).Text, "  spacing: loose\n", "", 1)
		if got != want {
			t.Errorf("%q give\n%s\nand with tidy spacing\n%s", inputs, got, want)
		}
	}
}

func TestInferenceStopsWhenCancelled(t *testing.T) {
	cases := casesOf(arrays(100_000, 100_001)...)
	formattest.StopsWhenCancelled(t, func(ctx context.Context) error {
		_, err := infer.FromCases(ctx, cases)
		return err
	})
}

func FuzzFromCases(f *testing.F) {
	f.Add("3\n1 2 3\n", "2\n5 5\n")
	f.Add("2\n2 3\n.#.\n...\n1 1\n#\n=>1\n2\n", "1\n1 2\n..\n")
	f.Add("3 2\n1 2 0.5\n2 3 -1\n", "2 1\n2 1 7.25")
	f.Add("2\nadd 5\nsum\n", "1\n\n  add  12:30 \n")
	f.Add("0\n", "one two (three)\n0 0\n")
	f.Fuzz(func(t *testing.T, first, second string) {
		checkProposal(t, []string{first, second})
	})
}
