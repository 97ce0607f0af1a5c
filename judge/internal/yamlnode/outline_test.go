package yamlnode

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"

	"github.com/gavel-judge/gavel/judge/internal/text"
)

func numbered(format string, count int) string {
	var all strings.Builder
	for i := range count {
		fmt.Fprintf(&all, format, i)
	}
	return all.String()
}

func TestOversizedDocumentsAreRefusedBeforeTheyAreBuilt(t *testing.T) {
	const long, large, deep = "more than 100,000 items", "more than 10,000 keys", "nested more than 64"
	for name, c := range map[string]struct{ source, place, cause string }{
		"flow list":        {"a: 1\ncases: [" + strings.Repeat("1,", 110_000) + "]", "f.yaml:2:8", long},
		"block list":       {"cases:\n" + strings.Repeat("- 1\n", 110_000), "f.yaml:2:1", long},
		"empty items":      {strings.Repeat("-\n", 110_000), "f.yaml:1:1", long},
		"CR line endings":  {"a:\r" + strings.Repeat(" - 1\r", 110_000), "f.yaml:2:2", long},
		"empty mappings":   {strings.Repeat("- {}\n", 110_000), "f.yaml:1:1", long},
		"list of lists":    {"[" + strings.Repeat("[],", 110_000) + "]", "f.yaml:1:1", long},
		"after a text":     {"a: |\n  it's [\nb:\n" + strings.Repeat("- 1\n", 110_000), "f.yaml:4:1", long},
		"block mapping":    {numbered("k%d: 1\n", 20_000), "f.yaml:1:1", large},
		"flow mapping":     {"a: {" + numbered("k%d,", 20_000) + "}", "f.yaml:1:4", large},
		"explicit keys":    {numbered("? k%d\n", 20_000), "f.yaml:1:1", large},
		"many short lists": {strings.Repeat("- ["+strings.Repeat("1,", 999)+"]\n", 1001), "f.yaml:1000:", "more than 1,000,000 values"},
		"brackets":         {strings.Repeat("[", 100_000), "f.yaml:1:65", deep},
		"dashes":           {strings.Repeat("- ", 100_000), "f.yaml:1:129", deep},
		"empty documents":  {strings.Repeat("---\n", 2000), "f.yaml:1001:1", "more than 1,000 lines"},
	} {
		t.Run(name, func(t *testing.T) {
			var err error
			allocations := testing.AllocsPerRun(1, func() { _, err = Parse("f.yaml", []byte(c.source)) })
			wantFaults(t, err, c.place, c.cause)
			if allocations > 1000 || strings.Contains(err.Error(), "alias") {
				t.Errorf("%v allocations for: %v", allocations, err)
			}
		})
	}
}

func TestLargeCaseSetsAreWithinTheLimits(t *testing.T) {
	const many = 110_000
	for name, c := range map[string]struct {
		source string
		values int
	}{
		"dashes in a block":   {"- input: |\n" + strings.Repeat("    - a: [1,\n", many), 4},
		"indented block":      {"- input: |2\n      x\n" + strings.Repeat("    - 1\n", many), 4},
		"commas in a text":    {"input: 1 [" + strings.Repeat("1,", many), 3},
		"commas in quotes":    {`{input: "\"` + strings.Repeat("1,", many) + `", output: 'it''s` + strings.Repeat(",", many) + "'}", 5},
		"a text that runs on": {"input: a\n" + strings.Repeat(" - 1\n", many), 3},
		"comments":            {strings.Repeat("# - a: [\n", many) + "a: 1", 3},
		"small cases":         {"cases:\n" + strings.Repeat("- input: 1\n  output: 2\n", many), 3 + 5*many},
		"small flow cases":    {"cases: [" + strings.Repeat("{input: 1},", many) + "]", 3 + 3*many},
	} {
		got, err := countValues("f.yaml", []byte(c.source))
		if got != c.values || err != nil {
			t.Errorf("%s: got %d values and %v, want %d", name, got, err, c.values)
		}
	}
}

func nodesIn(n *yaml.Node) int {
	count := 1
	for _, child := range n.Content {
		count += nodesIn(child)
	}
	return count
}

// checkCount holds the outline to the library's count. Only a "?" in a list in brackets may make it count fewer.
func checkCount(t *testing.T, source string) {
	t.Helper()
	got, limitErr := countValues("f.yaml", []byte(source))
	roots, err := decode([]byte(source))
	if limitErr != nil || err != nil || len(roots) != 1 {
		return
	}
	want := nodesIn(roots[0])
	if got > want || got < want && !strings.Contains(source, "?") {
		t.Fatalf("%q: counted %d values, and the library builds %d", source, got, want)
	}
}

func TestOutlineCountsAsTheLibraryDoes(t *testing.T) {
	pieces := []string{
		"\n", "\n", "\n ", "\n  ", "\n    ", " ", "\t", "- ", "- ", "-", "a: ", "a: ", "b:", ": ", "? ",
		"x", "é", ",", ", ", "[", "]", "{", "}", "[1, 2]", "{a: 1}", "|\n", "|1\n", ">-\n  ",
		"'", `"`, `\`, " #", "&a ", "*a", "!!str ", "---", "\r", "\u2028",
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 15_000 {
		var source strings.Builder
		for range 1 + random.IntN(14) {
			source.WriteString(pieces[random.IntN(len(pieces))])
		}
		checkCount(t, source.String())
	}
}

// The outline may pass over what is not valid, but it must never refuse a file for values that the library would not build.
func FuzzOutlineCountsNoMoreThanTheLibrary(f *testing.F) {
	for _, seed := range []string{"a: [1, {b: 'c, d'}]", "- a: |2\n     - x\n- &y z", "? a\n: b\n c # [", "---\n- !!str \"\\\"\""} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		source := text.Clean(data)
		got, limitErr := countValues("f.yaml", source)
		roots, err := decode(source)
		if limitErr == nil && err == nil && len(roots) == 1 && got > nodesIn(roots[0]) {
			t.Errorf("%q: counted %d values, and the library builds %d", source, got, nodesIn(roots[0]))
		}
	})
}

func BenchmarkRefuseFlatList(b *testing.B) {
	source := []byte("[" + strings.Repeat("1,", 4_000_000) + "]")
	b.ReportAllocs()
	for b.Loop() {
		if _, err := Parse("f.yaml", source); err == nil {
			b.Fatal("the list was not refused")
		}
	}
}
