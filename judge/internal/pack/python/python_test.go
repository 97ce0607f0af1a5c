package python

import (
	"bufio"
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/compare"
	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/check"
	"github.com/gavel-judge/gavel/judge/internal/format/formattest"
	"github.com/gavel-judge/gavel/judge/internal/format/generate"
	"github.com/gavel-judge/gavel/judge/internal/format/syntax"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/testenv"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// driver answers a line of texts in hexadecimal with whether a function of the latest script accepts them.
const driver = `
import runpy, sys
for line in sys.stdin:
    words = line.rstrip("\n").split(" ")
    if words[0] == "load":
        script = runpy.run_path(bytes.fromhex(words[1]).decode())
        continue
    texts = [bytes.fromhex(word) for word in words[1:]]
    if words[0] == "fault":
        texts.append(script["whole"])
    print(script[words[0]](*texts) is None, flush=True)
`

// interpreter is one Python process that answers thousands of questions.
type interpreter struct {
	in  *bufio.Writer
	out *bufio.Reader
}

func startPython(t *testing.T) interpreter {
	cmd := exec.Command(testenv.Tool(t, "python3"), "-c", driver)
	cmd.Stderr = os.Stderr
	in, err := cmd.StdinPipe()
	must(t, err)
	out, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	t.Cleanup(func() {
		in.Close()
		must(t, cmd.Wait())
	})
	return interpreter{bufio.NewWriter(in), bufio.NewReader(out)}
}

func (p interpreter) load(t *testing.T, script string) {
	path := filepath.Join(t.TempDir(), "script.py")
	must(t, os.WriteFile(path, []byte(script), 0o644))
	fmt.Fprintf(p.in, "load %x\n", path)
}

func (p interpreter) accepts(t *testing.T, function string, texts ...[]byte) bool {
	fmt.Fprint(p.in, function)
	for _, text := range texts {
		fmt.Fprintf(p.in, " %x", text)
	}
	fmt.Fprintln(p.in)
	must(t, p.in.Flush())
	reply, err := p.out.ReadString('\n')
	if err != nil {
		t.Fatalf("Python failed on %q", texts)
	}
	return reply == "True\n"
}

func testFormats() []string {
	lines := func(items ...string) string { return "lines:\n  - " + strings.Join(items, "\n  - ") + "\n" }
	formats := []string{
		"tests: {until: '0 0 0', min: 0, max: 2}\n" + lines("line: [n m in 2..3, t in 1..9]", "grid: {rows: n, cols: m, chars: '.XSD', count: {S: 1, D: 0..t}}"),
		"tests: {count: 0..5, sum: {n: 6}}\n" + lines("line: n in 0..tests", "matrix: {rows: n, cols: 3-n/2, values: A|BB|C}"),
		"tests: {until: '', max: 3, sum: {sum(s): 9}}\n" + lines("line: n in 1..4", "repeat: {count: n, line: {name: s, length: 1..2, chars: 0-2}, distinct: s}"),
		"tests: {until: eof, min: 2}\n" + lines("text: ''", "text: END é \\", "line: [\"?\", side in L|R, x in 0..3]", `assert: side != "L" or x % 2 == 1`),
		lines("line: n in 0..3", "grid: {rows: 2, cols: n, chars: '^]\\-\"'}", "string: {name: s, length: 0..4, chars: 'a b', count: {a: 0..2}}"),
		lines("line: [p in -1.00..1.00, {name: q, values: 0..2, decimals: 0..3}, big in -10^30..10^5000]", "assert: p * q <= 0.5"),
		lines("line: n in 1..4", "array: {length: n, values: -3..3, distinct: true, sorted: descending}", "array: {length: n, values: 0..3, sorted: true, sum: 2..7}"),
		lines("line: n in 0..4", "array: {name: p, length: n, permutation: true}", "array: {length: n, values: 1..i}", "line: [k in 0..2, {array: {length: k, values: 1..2}}, end]"),
		lines("array: {length: 3, values: {length: 1..2, chars: a-b}, sorted: true}", "array: {length: 2, values: {length: 1..2, chars: a-b}, distinct: true, sum: 2..3}"),
		lines("line: n in 1..3", "matrix: {rows: n, cols: n, values: 1..3, symmetric: true, diagonal: 0}", "matrix: {rows: 2, cols: n, values: 1..9, distinct: true}"),
		lines("line: n in 1..4", "repeat: {count: n, line: [x in 1..4, y in 1..2], distinct: true, sorted: x descending}", "assert: sum(x) >= max(y) and min(x) < 4"),
		lines("line: n in 1..3", "repeat: {count: n, index: row, lines: [array: {length: row, values: i..row}]}"),
		lines("line: n in 1..4", "repeat: {count: n, lines: [line: [l r in 1..n], assert: l <= r]}", "repeat: {until: eof, min: 0, line: x in 1..max(r)}"),
		lines("line: n in 1..4", "repeat: {count: n, choice: [line: 1, lines: [line: [2, k in 0..2], array: {length: k, values: 1..n}]]}"),
		lines("line: [a b in -6..6]", "assert: not (a / b == -1) and a % b != 2 and gcd(a, b) < 3", "line: c in min(a, b)..abs(a - (b - 1)) + 2^(b+5)"),
		lines("line: n in 0..3", "array: {name: a, length: n, values: 0..3}", "assert: len(a) == 0 or 0 <= a[a[1]] < 3 - (-1)^n", "line: x in 0..max(a)"),
		lines("line: [{name: s, length: 1..4, chars: ab}, {name: t, length: 1..2, chars: ab}]", `assert: s != t and count(s, "aa") < 2 and (s[2] == t[1] or len(s) > 3)`),
		lines("line: n in 1..5", "tree: {vertices: n, directed: true, weights: 0.0..9.9}", "tree: {vertices: n, ordered: true}"),
		lines("line: [n in 1..10^18, m in 0..4]", "graph: {vertices: n, edges: m, acyclic: true}"),
	}
	for _, shape := range []string{
		"simple: false", "simple: true", "simple: true, directed: true", "parallel: false", "loops: false", "connected: true", "ordered: true, first: 0",
		"acyclic: true", "acyclic: true, directed: true", "acyclic: true, directed: true, connected: true", "with: 'colour in R|B', connected: true, directed: true",
	} {
		formats = append(formats, lines("line: [n in 0..5, m in 0..6]", "graph: {vertices: n, edges: m, "+shape+"}"))
	}
	for _, r := range formattest.Rules() {
		formats = append(formats, r.Sized(8))
	}
	return formats
}

var words = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\S+`) })

// corrupt makes one mistake in a text. Most mistakes keep the layout valid, so that the rules on values are reached.
func corrupt(r *rand.Rand, text []byte) []byte {
	spans := words().FindAllIndex(text, -1)
	lines := bytes.SplitAfter(text, []byte("\n"))
	line, at, kind := r.IntN(len(lines)), r.IntN(len(text)+1), r.IntN(10)
	switch {
	case kind == 0:
		return bytes.Join(slices.Delete(lines, line, line+1), nil)
	case kind == 1:
		return bytes.Join(slices.Insert(lines, line, lines[r.IntN(len(lines))]), nil)
	case kind == 2:
		return slices.Concat(text[:at], text[min(at+1, len(text)):])
	case kind < 5 || len(spans) == 0:
		const strays = "  \n\n\r\t00-+.1eaAbS\x00\xff"
		return slices.Concat(text[:at], []byte{strays[r.IntN(len(strays))]}, text[min(at+r.IntN(2), len(text)):])
	}
	span, other := spans[r.IntN(len(spans))], spans[r.IntN(len(spans))]
	word := text[other[0]:other[1]]
	if n, err := strconv.Atoi(string(text[span[0]:span[1]])); err == nil && kind < 8 {
		word = []byte(strconv.Itoa(n + 2*r.IntN(2) - 1))
	}
	return slices.Concat(text[:span[0]], word, text[span[1]:])
}

// isPlaceIn reports whether a line and a column are in a text, or just after the end of that line.
func isPlaceIn(text []byte, pos diag.Pos) bool {
	lines := bytes.Split(text, []byte("\n"))
	return pos.Line >= 1 && pos.Line <= len(lines) && pos.Column >= 1 && pos.Column <= len(lines[pos.Line-1])+1
}

// The two validators share no code, so each is a check on the other. What they refuse, gavel must refuse at a place.
func TestDerivedValidatorAgreesWithCheck(t *testing.T) {
	const seeds = 20
	python := startPython(t)
	for i, source := range testFormats() {
		node, err := yamlnode.Parse("format.yaml", []byte(source))
		must(t, err)
		f := syntax.Parse(node)
		if err := node.Err(); err != nil {
			t.Errorf("%s: %v", source, err)
			continue
		}
		python.load(t, Validator(f, nil))
		r, verdicts := rand.New(rand.NewPCG(1, uint64(i))), map[bool]int{}
		for seed := range uint64(seeds) {
			valid, err := generate.Input(t.Context(), f, generate.Options{Seed: seed})
			must(t, err)
			for round := range 16 {
				input := valid
				for range (round + 9) / 10 {
					input = corrupt(r, input)
				}
				fault := check.Bytes(t.Context(), f, input)
				verdicts[fault == nil]++
				if fault != nil && !isPlaceIn(input, diag.Findings(fault)[0].Pos) {
					t.Fatalf("%sthe fault of %.300q has no place in it: %v", source, input, fault)
				}
				if python.accepts(t, "fault", input) != (fault == nil) {
					t.Fatalf("%sPython disagrees on %.300q, of which Check says: %v", source, input, fault)
				}
			}
		}
		if verdicts[true] < seeds || verdicts[false] < seeds {
			t.Errorf("%sthe inputs are lopsided: %v", source, verdicts)
		}
	}
}

func TestGeneratedCheckerAgreesWithCompare(t *testing.T) {
	python := startPython(t)
	answers := []string{"", "\n", "1 2\n2 1\n", "Yes 10\n\n 0.5  b \n", "1.0 1e1\r\n-3\n\n", "a\nA\nb a", "100000000000000000001 2.\n",
		"Sum: 3, mean is -2.50\nx1=.5e1 3x4 1-5\n", "not 1 no. 2 or no: 3\n", "a: 1 b: 1 é2 −3 和 是 4 isn't r2: 5\n",
		"7 is a prime, 4 is even\n-$2.5 no box 3\n", "8 is not prime\nno es par\n"}
	for i, o := range []compare.Options{
		{Mode: compare.Lines},
		{Mode: compare.Lines, IgnoreCase: true, Absolute: 1},
		{Mode: compare.Exact},
		{Mode: compare.Exact, Raw: true},
		{Mode: compare.UnorderedLines},
		{Mode: compare.UnorderedTokens, IgnoreCase: true},
		{Relative: 0.1, ExactIntegers: true},
		{Absolute: 0.5},
		{IgnoreNotation: true, Absolute: 1, ExactIntegers: true},
		{IgnoreSpacing: true, IgnoreNotation: true},
		{Mode: compare.Lines, IgnoreSpacing: true},
		{Mode: compare.UnorderedLines, IgnoreSpacing: true, IgnoreCase: true},
		{Mode: compare.Numbers},
		{Mode: compare.Numbers, Relative: 0.5, ExactIntegers: true},
	} {
		python.load(t, Checker(o))
		r := rand.New(rand.NewPCG(2, uint64(i)))
		for range 500 {
			answer := []byte(answers[r.IntN(len(answers))])
			output := answer
			for range r.IntN(3) {
				output = corrupt(r, output)
			}
			if r.IntN(4) == 0 {
				words := []string{"not ", "no ", "or ", "a: ", "b: ", "is ", "x", "-", ".", "e", " ", "\n", "0", "$", " odd", " impar"}
				at := r.IntN(len(output) + 1)
				output = slices.Concat(output[:at], []byte(words[r.IntN(len(words))]), output[at:])
			}
			mismatch, err := compare.Compare(store.Bytes(answer), store.Bytes(output), o)
			must(t, err)
			if python.accepts(t, "difference", answer, output) != (mismatch == nil) {
				t.Fatalf("%v: Python disagrees on %q for %q, of which Compare says: %v", o, output, answer, mismatch)
			}
		}
	}
}

func TestDerivedValidatorEnforcesEachRule(t *testing.T) {
	python := startPython(t)
	formattest.EachRule(t, func(t *testing.T, r formattest.Rule, f *format.Format) {
		python.load(t, Validator(f, nil))
		if !python.accepts(t, "fault", []byte(r.Good)) {
			t.Errorf("%q is refused", r.Good)
		}
		if python.accepts(t, "fault", []byte(r.Bad)) {
			t.Errorf("%q is accepted", r.Bad)
		}
	})
}
