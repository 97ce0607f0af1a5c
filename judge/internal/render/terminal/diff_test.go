package terminal

import (
	"io"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/compare"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

type diffText string

func (s diffText) Open() (io.ReadCloser, error) {
	return io.NopCloser(strings.NewReader(string(s))), nil
}

type diffCase struct {
	input, expected, actual diffText
	mode                    compare.Mode
}

func (c diffCase) draw(t *testing.T, color bool, width int) string {
	t.Helper()
	o := compare.Options{Mode: c.mode}
	m, err := compare.Compare(c.expected, c.actual, o)
	if err != nil {
		t.Fatal(err)
	}
	if m == nil {
		return ""
	}
	d, err := compare.Explain(c.expected, c.actual, o, m)
	if err != nil {
		t.Fatal(err)
	}
	detail := &engine.Detail{Diff: d, InputTitle: "input"}
	if c.input != "" {
		detail.Input, err = compare.Excerpt(c.input, 1, 3)
		if err != nil {
			t.Fatal(err)
		}
	}
	var out strings.Builder
	Detail(NewPrinter(&out, color, width), detail, "")
	return out.String()
}

func TestDiffPointsAtTheDifferenceWithoutColour(t *testing.T) {
	for _, c := range []struct {
		diffCase
		width int
		want  string
	}{
		{diffCase{"2 3 3\nS..\n..D\n0 0 0\n", "NO\nYES\nYES\n", "NO\nNO\nNO\n", ""}, 80, `
  input           expected   yours
  1  2 3 3        1  NO      1  NO
  2  S..          2  YES     2  NO  <
  3  ..D             ^^^        ^^
  … 1 more line   3  YES     3  NO  <
  1 more line differs
`},
		{diffCase{"", "日本 a\n", "日本 a  \n", compare.Exact}, 30, `
  expected
  1  日本 a(end of line)
           ^

  yours
  1  日本 a·· <
           ^
  hint: only spacing differs,
        and the exact checker
        counts it
`},
	} {
		if got := "\n" + c.draw(t, false, c.width); got != c.want {
			t.Errorf("got%s\nwant%s", got, c.want)
		}
	}
}

func TestDiffStaysTextAndWithinTheWidth(t *testing.T) {
	colours := regexp.MustCompile("\x1b\\[[0-9;]*m")
	pieces := []string{"1", " ", "\n", "\r", "\t", "日本語", "e\u0301", "😀", "\x1b[31m", "\x1b]0;x\a", "\u202e", "\xff", strings.Repeat("wide", 20)}
	r := rand.New(rand.NewPCG(5, 6))
	random := func() (s diffText) {
		for range r.IntN(20) {
			s += diffText(pieces[r.IntN(len(pieces))])
		}
		return s
	}
	for round := range 500 {
		shared, width := random(), minWidth+r.IntN(130)
		c := diffCase{random(), shared + random(), shared + random(), compare.Mode(compare.Modes()[round%len(compare.Modes())])}
		if c.mode == compare.Regex && compare.CheckPattern(c.expected) != nil {
			continue
		}
		plain := c.draw(t, false, width)
		for line := range strings.SplitSeq(plain, "\n") {
			if text.Width(line) > width || text.Visible(line) != line {
				t.Fatalf("%#v at width %d: bad line %q", c, width, line)
			}
		}
		coloured := c.draw(t, true, width)
		if plain != "" && (coloured == plain || colours.ReplaceAllString(coloured, "") != plain || !strings.Contains(plain, "^")) {
			t.Fatalf("%#v at width %d:\n%s\n%s", c, width, plain, coloured)
		}
	}
}

func TestAPaneEscapesItsTitleAndLines(t *testing.T) {
	var out strings.Builder
	input := compare.Window{Lines: []compare.Line{{Number: 1, Text: "\a "}}, After: 12000}
	Detail(NewPrinter(&out, false, 80), &engine.Detail{InputTitle: "a\x1b", Input: input}, "")
	if want := "  a\\x1b\n  1  \\x07·\n  … 12,000 more lines\n"; out.String() != want {
		t.Errorf("got %q", out.String())
	}
}
