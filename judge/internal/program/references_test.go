package program

import (
	"io/fs"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/lists"
)

func firstPaths(refs []fileReference) []string {
	return lists.Map(refs, func(ref fileReference) string { return ref.paths[0] })
}

func TestReferencesAreFoundAmongOtherLines(t *testing.T) {
	languages := parseEmbedded(builtinLanguages)
	random := rand.New(rand.NewPCG(1, 2))
	for _, c := range []struct {
		language string
		// Each of naming has one reference, to PATH. The others have none.
		naming, others []string
	}{
		{
			"c",
			[]string{`#include "PATH"`, " #\tinclude<PATH>", `#embed "PATH"`, "#define LIB \"PATH\"\n#include LIB"},
			[]string{`#define NAME "x.h"`, `// #include "x.h"`, `#include ""`, "#include OTHER"},
		},
		{
			"rust",
			[]string{`#[path = "PATH"]`, `include!("PATH");`, `let s = include_str!( r"PATH");`},
			[]string{`let path = "x.rs";`, "mod inline {}", `my_include!("x.rs");`},
		},
		{
			"javascript",
			[]string{`require("PATH")`, "import x from 'PATH'", `await import( "PATH")`},
			[]string{`require("fs")`, `// require("./x")`, "/*\nimport './x'\n*/", `"require('./x')"`},
		},
	} {
		for range 100 {
			var lines, want []string
			for range random.IntN(8) {
				path := "./" + strings.Repeat("a b/", random.IntN(3)) + "file"
				naming := c.naming[random.IntN(len(c.naming))]
				lines = append(lines, c.others[random.IntN(len(c.others))], strings.Replace(naming, "PATH", path, 1))
				want = append(want, path)
			}
			source := strings.Join(lines, "\n")
			got := firstPaths(referencesIn(languages.withID(c.language), File{Name: "main", Data: []byte(source)}))
			if !slices.Equal(got, want) {
				t.Fatalf("got %q, want %q, in\n%s", got, want, source)
			}
		}
	}
}

// FuzzReferences checks what the rewriting of paths relies on: each span is a quoted path, and none overlaps the one before.
func FuzzReferences(f *testing.F) {
	f.Add("#define A \"a.h\"\n#include A\n#include <b.h>\n", "a.h")
	f.Add("mod a { mod b; }\n#[path = \"c.rs\"] mod c;", "a/b.rs")
	f.Add("import './a'; /* require(\"./b\") */ require(\"../c/\")", "a.js")
	f.Add("//go:embed all:a \"b c\" [\n", "a/_b")
	languages := parseEmbedded(builtinLanguages)
	f.Fuzz(func(t *testing.T, source, otherName string) {
		file := File{Name: "main", Data: []byte(source)}
		for _, id := range []string{"c", "rust", "javascript", "go"} {
			language := languages.withID(id)
			spans := lists.Filter(referencesIn(language, file), func(ref fileReference) bool { return ref.end > 0 })
			previousEnd := 0
			for _, ref := range spans {
				if ref.start < previousEnd || source[ref.start+1:ref.end-1] != ref.paths[0] {
					t.Errorf("%s: %+v follows a reference that ends at %d", id, ref, previousEnd)
				}
				previousEnd = ref.end
			}
			if fs.ValidPath(otherName) {
				namedBy(language, file).has(otherName) // Any pattern must be safe to match.
			}
		}
	})
}
