package formattest

import (
	"bytes"
	"math/rand/v2"

	"github.com/gavel-judge/gavel/judge/internal/format"
)

// LooseCase is an input for a format with loose spacing.
type LooseCase struct {
	Format, Input string
	Want          string // how FirstFault starts
}

// NoFault is what FirstFault says of a valid input.
const NoFault = "no error"

// LooseCases returns inputs at the edges of what loose spacing allows.
func LooseCases() []LooseCase {
	loose := func(entries ...string) string { return "spacing: loose\n" + Lines(entries...) }
	array := loose("line: n in 0..3", "array: {name: a, length: n, values: 1..9, distinct: true}", "line: k in 1..9")
	sentence := loose(`string: {name: s, length: 3..4, chars: "a-z "}`)
	optional := loose("line: n in 1..9", "string: {name: s, length: 0..3, chars: a-z}", "repeat: {until: eof, min: 0, line: x in 1..9}")
	closed := loose("repeat: {until: '0 0', line: [a b in 1..9]}")
	paragraphs := loose("repeat: {until: '', line: a in 1..9}", "text: THE END")
	optionals := loose("repeat: {until: eof, min: 2, max: 3, lines: [string: {name: s, length: 0..3, chars: a-z}]}")
	point := loose(`line: [{before: "(", join: ", ", after: ")", line: [x y in 1..9]}, z in 1..9]`, "assert: x < y")
	maze := loose(`grid: {name: g, rows: 3, cols: 3, chars: ".#", border: "#"}`)
	spaced := loose(`grid: {name: g, rows: 3, cols: 3, chars: " #"}`, `assert: g[1][2] == "#" and count(g, " ") == 7`)
	graph := loose("line: [n m in 0..9]", "graph: {vertices: n, edges: m, simple: true}")
	return []LooseCase{
		{array, "\n \t\n 2 \n\n\t3 \t 4\r\n5", NoFault},
		{array, "0\n5\n\n\n", NoFault},
		{array, "0\n\n5\n", NoFault},
		{array, "2\n3\n4\n5\n", "2:2: expected a[2]"},
		{array, "2 3 4\n5\n", `1:3: expected the end of the line, but found "3"`},
		{array, "2\n\n  3   3\n5\n", "3:7: the elements of a must be distinct"},
		{array, "1\n3", "2:2: expected k"},
		{array, "1\n3\n5\n\n 6", "5:2: expected the end of the file"},
		{sentence, "\n   a  b   \n", NoFault},
		{sentence, " ab  ", "1:2: the length of s is 2"},
		{sentence, "a\tb\n", "1:2: expected one of the characters"},
		{optional, "1\n \n2\n", NoFault},
		{optional, "1", NoFault},
		{optional, "1\n\nab\n", "3:1: expected x"},
		{optional, "1\n2\n", "2:1: expected one of the characters"},
		{closed, "1 2\n\n 0   0 \n\n", NoFault},
		{closed, "1 2\n", "2:1: expected the closing line"},
		{paragraphs, "1\n2\n\n\n THE   END", NoFault},
		{paragraphs, "1\n\nTHEEND", `3:1: expected "THE END"`},
		{optionals, "a\n\n", NoFault},
		{optionals, "a\n\n\n\n\n\n", NoFault},
		{optionals, "a\n", "2:1: the number of"},
		{point, " (1,\t 2)  3", NoFault},
		{point, "(1,2) 3", `1:3: expected ", " before y`},
		{point, "\n (2,   1) 3\n\n", "2:8: x < y does not hold"},
		{maze, "###\n\n  #.# \n###", NoFault},
		{maze, "###\n\n  #.. \n###", "3:5: row 2, column 3 of g"},
		{maze, "###\n#. \n###", "2:3: the length of row 2 of g is 2"},
		{spaced, " #\n\n#      \n", NoFault},
		{spaced, " #\n\n", "3:1: expected row 3 of g"},
		{loose(`grid: {name: g, rows: 1, cols: 10^15, chars: " #"}`), "#\n", "1:2: the length of row 1 of g is 1"},
		{graph, "3 2\n\n1 2\n\n\n  2  1\n", "6:3: the edge 2 1"},
		{loose("points: {count: 3, coordinates: 0..9, distinct: true}"), "1 1\n\n2 2\n\n1 1\n", "5:1: the points must be distinct, but (1, 1) is also on line 1"},
	}
}

// Respace changes the blanks of an input in ways that loose spacing allows, and that leave its values as they are.
func Respace(r *rand.Rand, f *format.Format, input []byte) []byte {
	gaps := []string{" ", " ", "  ", "\t", " \t "}
	margins := []string{"", "", " ", "\t", "  "}
	endings := []string{"\n", "\n", "\r\n", "\n\n", "\n \n\t\n"}
	pick := func(texts []string) string { return texts[r.IntN(len(texts))] }
	format.EachBlock(f.Body, func(block []format.Item) {
		for _, field := range format.FieldsOf(block) {
			s, isString := field.(*format.String)
			if isString && s.Allowed[' '] {
				gaps = gaps[:1]
			}
			if isString && s.AllowsEmpty() && (!s.Length.Span.Known || s.Length.Span.Lo.Sign() == 0) {
				endings = endings[:3]
			}
		}
	})
	var out []byte
	for line := range bytes.Lines(input) {
		out = append(out, pick(margins)...)
		for _, c := range bytes.TrimSuffix(line, []byte("\n")) {
			if c == ' ' {
				out = append(out, pick(gaps)...)
			} else {
				out = append(out, c)
			}
		}
		out = append(out, pick(margins)+pick(endings)...)
	}
	if r.IntN(2) == 0 {
		return bytes.TrimRight(out, "\n")
	}
	return out
}
