package mutate

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gavel-judge/gavel/judge/internal/lists"
)

func sitesOf(t *testing.T, language, source string) *Sites {
	t.Helper()
	sites, err := FindSites(t.Context(), language, []byte(source))
	if err != nil {
		t.Fatal(err)
	}
	return sites
}

// Each source has one "@", which stands for the token that is mutated.
func TestTheSiteOfAMutant(t *testing.T) {
	for _, c := range []struct{ language, source, want string }{
		{"c", "int f() { if (a < @) x(); else y(); }", "a < @"},
		{"c", "int f() { if (a) x(@); else y(); }", "x(@);"},
		{"c", "int f() { for (int i = @, j; ; ) x(); }", "@"},
		{"c", "int f() { for (;; i += @, j++) x(); }", "i += @, j++"},
		{"c", "int f() { do x(); while (@); }", "@"},
		{"c", "int f() { x(); int a[@]; y(); }", "int a[@]; y();"},
		{"c", "int f() { switch (a) { case 1: x(@); break; } }", "x(@);"},
		{"c", "int f() { switch (a + @) { case 1: break; } x(); }", "switch (a + @) { case 1: break; }"},
		{"c", "int f() { again: x(@); goto again; }", "x(@);"},
		{"c", "int f() { int a[@]; again: goto again; }", ""},
		{"c", "int f() { static int a[@]; }", ""},
		{"c", "int f(a) int a; { return @; }", "return @;"},
		{"c", "int f() { int a[@];\n#ifdef A\n x();\n#endif\n }", ""},
		{"c", "int f() { x();\n#pragma omp parallel for\n for (;;) y(@); }", "y(@);"},
		{"c", "#define TWO(a) x(a); y(a)\nint f() { if (b) TWO(@); z(); }", "if (b) TWO(@); z();"},
		{"c", "#define READ(a) int a = g()\nint f() { READ(n) + @; z(); }", "READ(n) + @; z();"},
		{"c", "#define rep(i, n) for (i = 0; i < n; i++)\nint f() { rep(i, @) { x(); } z(); }", "rep(i, @) { x(); }"},
		{"c", "#define N @\nint f() { x(); }", ""},
		{"c", "int a[] = {1, @};", ""},
		{"cpp", "constexpr int f() { return @; }", ""},
		{"cpp", "struct A { int a = @; };", ""},
		{"cpp", "struct A { A() : a(1) { x(@); } };", "x(@);"},
		{"cpp", "struct A { bool operator<(A b) const { return @; } };", "return @;"},
		{"cpp", "int f() { auto a = @; x(); }", "auto a = @; x();"},
		{"cpp", "int f() { vector<vi> a(n, vi(m + @)); x(); }", "m + @"},
		{"cpp", "int f() { A a(b[@]); x(); }", "A a(b[@]); x();"},
		{"cpp", "int f() { const int a = @; x(); }", "const int a = @; x();"},
		{"cpp", "int f() { int &a = b[@]; x(); }", "int &a = b[@]; x();"},
		{"cpp", "int f() { pair<int, int> p = g<int, int>(@), q; }", "g<int, int>(@)"},
		{"cpp", "int f() { if (int a = @) x(); z(); }", "if (int a = @) x();"},
		{"cpp", "int f() { if constexpr (@) x(); z(); }", "if constexpr (@) x();"},
		{"cpp", "int f() { sort(a, b, [&](int x, int y) -> bool { return @; }); }", "return @;"},
		{"java", "class A { A() { this(@); x(); } }", ""},
		{"java", "class A { void f() throws B, C { x(); all: for (;; i += @) continue all; } }", "x(); all: for (;; i += @) continue all;"},
		{"java", "class A { B b = new B<C>() { int f() { return @; } }; }", "return @;"},
		{"go", "package p\nfunc f() { x(); a := @; g(a) }", "a := @; g(a)"},
		{"go", "package p\nfunc f(e int) { a, e := g(@); g(a) }", ""},
		{"go", "package p\nfunc f() { if a := g(); a < @ { x() } }", "a < @"},
		{"rust", "fn f() -> i32 { x(); let a = @; a }", "let a = @; a"},
		{"rust", "fn f() { if let A { b } = c { x(@); y() } }", "x(@);"},
		{"rust", "const fn f() -> i32 { @ }", ""},
		{"python", "def f():\n return @", ""},
	} {
		at := strings.Index(c.source, "@")
		sites := sitesOf(t, c.language, strings.Replace(c.source, "@", "7", 1))
		got := ""
		if i := sites.siteOf(Mutant{Start: at, End: at + 1, With: "8"}); i >= 0 {
			got = c.source[sites.list[i].start:sites.list[i].end]
		}
		if got != c.want {
			t.Errorf("%s: in %q the site is %q, want %q", c.language, c.source, got, c.want)
		}
	}
}

// checkSchema checks what must hold of the schema of any source, whether that compiles or not.
func checkSchema(t *testing.T, language, source string) {
	t.Helper()
	const firstNumber = 5
	sites := sitesOf(t, language, source)
	mutants := lists.Filter(mutantsOf(t, language, []byte(source)), func(m Mutant) bool { return sites.CopySize(m) > 0 })
	if len(mutants) == 0 {
		return
	}
	schema := sites.Combine(mutants, firstNumber)
	for i, number := range slices.Sorted(slices.Values(schema.Numbers)) {
		if number != firstNumber+i {
			t.Fatalf("%s: the mutants of %q have the numbers %v", language, source, schema.Numbers)
		}
	}
	copies := make([]string, len(mutants))
	var original strings.Builder
	for i, line := range strings.SplitAfter(string(schema.Source), "\n") {
		origin := schema.OriginOf(i + 1)
		if len(origin.Mutants) == 0 {
			original.WriteString(line)
		} else if !origin.IsGuard {
			copies[origin.Mutants[0]] += line
		}
	}
	for i, m := range mutants {
		s := sites.list[sites.siteOf(m)]
		if want := source[s.start:m.Start] + m.With + source[m.End:s.end]; !strings.Contains(copies[i], want) {
			t.Fatalf("%s: in %q the lines of %+v are %q, without %q", language, source, m, copies[i], want)
		}
	}
	rest := original.String()
	for i := range len(source) {
		at := strings.IndexByte(rest, source[i])
		if at < 0 {
			t.Fatalf("%s: the schema of %q lacks its byte %d:\n%s", language, source, i, schema.Source)
		}
		rest = rest[at+1:]
	}
}

func compiledLanguages() []string { return lists.Filter(languages(), IsCompiled) }

func TestSchemataOfStatementSoup(t *testing.T) {
	pieces := []string{
		"if (a < b)", "else", "for (int i = 0; i < n; i++)", "while (a && b)", "do", "switch (a)", "case 1:", "done:", "try",
		"{", "}", "{ a += 2; }", "(", ")", ";", "int a = 1, b[9];", "let a = 1;", "return a / b;", "[&](int x)", "break;",
		"if a < b { a = 1 }", "a := 1;", "\n#define A 1; 2\n", "A", "\r\n", "// c\n",
	}
	soup := rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 10)
	frames := map[string]string{"go": "package p\nfunc f() {", "rust": "fn f() {"}
	for seed := range 200 {
		for _, language := range compiledLanguages() {
			frame, ok := frames[language]
			if !ok {
				frame = "\ufeffint f() {"
			}
			checkSchema(t, language, frame+strings.Join(soup.Example(seed), " ")+"}")
		}
	}
}

func FuzzSchema(f *testing.F) {
	f.Add(goSample)
	f.Add("#define r(i) for (;;)\nint f(int n) { int a = 1, b[9]; r(i) if (a < n) g([&] { return 1; }); else a--; }")
	f.Add("fn f(n: i64) -> i64 { let a = 1; 'b: while a < n { a += 1; } if a > 2 { 1 } else { 2 } }")
	f.Fuzz(func(t *testing.T, source string) {
		for _, language := range compiledLanguages() {
			checkSchema(t, language, source)
		}
	})
}
