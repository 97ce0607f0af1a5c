package syntax_test

import (
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/formattest"
	"github.com/gavel-judge/gavel/judge/internal/format/syntax"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

func TestDigestFollowsTheDeclaration(t *testing.T) {
	const source = "constants: {N: 9, M: 9}\nlines: [line: [n in 1..N], grid: {rows: n, cols: M, chars: abc, count: {a: 1, b: 1}}]"
	base := formattest.Parse(t, source)
	with := func(f *format.Format, constants string) *format.Format {
		n, err := yamlnode.Parse("group.yaml", []byte(constants))
		formattest.Must(t, err)
		changed := syntax.With(f, n)
		formattest.Must(t, n.Err())
		return changed
	}
	edited := func(from, to string) *format.Format { return formattest.Parse(t, strings.Replace(source, from, to, 1)) }

	names := map[store.Digest]string{}
	for name, f := range map[string]*format.Format{
		"as it is":           base,
		"a constant":         edited("N: 9", "N: 8"),
		"a bound":            edited("1..N", "2..N"),
		"an alphabet":        edited("abc", "abd"),
		"the order of keys":  edited("a: 1, b: 1", "b: 1, a: 1"),
		"a line cut in two":  edited("[n in 1..N]", "[n in 1..N], line: x"),
		"one more field":     edited("[n in 1..N]", "[n in 1..N, x]"),
		"several tests":      edited("lines:", "tests: {until: eof}\nlines:"),
		"an override":        with(base, "N: 5"),
		"another value":      with(base, "N: 6"),
		"another constant":   with(base, "M: 5"),
		"one upon the other": with(with(base, "N: 5"), "M: 5"),
	} {
		other, taken := names[f.Digest()]
		if taken {
			t.Errorf("%q and %q have the same digest", name, other)
		}
		names[f.Digest()] = name
	}
	if edited("constants: {N: 9, M: 9}", "# a note\nconstants:\n  N: '9'\n  M: 9\n").Digest() != base.Digest() {
		t.Error("layout changes the digest")
	}
	if with(base, "{N: 5, M: 5}").Digest() != with(with(base, "M: 5"), "N: 5").Digest() {
		t.Error("the order of overrides changes the digest")
	}
}
