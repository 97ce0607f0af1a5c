package terminal

import (
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

func TestAnOutputSaysWhatIsLeftOut(t *testing.T) {
	bound := outputBound{lines: 2, bytes: 8, remedy: "ask"}
	for _, c := range []struct {
		whole string
		lines int
		want  string
	}{
		{"", 0, "output (empty)"},
		{"\n", 1, "output\n│ "},
		{"1\n2", 2, "output\n│ 1\n│ 2"},
		{"1\r\n\a\n", 2, "output\n│ 1\n│ \\x07"},
		{"1\n2\n3\n", 3, "output\n│ 1\n│ 2\n… 1 more line not shown, of 6 B in all; ask"},
		{"1234567é\n", 1, "output\n│ 1234567…\n… the rest of that line not shown, of 10 B in all; ask"},
		{"123456789\n2\n", 2, "output\n│ 12345678…\n… 1 more line not shown, of 12 B in all; ask"},
	} {
		output := &engine.Output{Start: []byte(c.whole), Size: units.Size(len(c.whole)), Lines: c.lines}
		got := strings.ReplaceAll(Plain(func(p *Printer) { printOutput(p, output, bound) }), indent, "")
		if got != c.want {
			t.Errorf("%q: got\n%s\nwant\n%s", c.whole, got, c.want)
		}
	}
}
