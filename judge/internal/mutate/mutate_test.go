package mutate

import (
	"context"
	"errors"
	"go/ast"
	"go/parser"
	gotoken "go/token"
	"go/types"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gavel-judge/gavel/judge/internal/interrupt"
	"github.com/gavel-judge/gavel/judge/internal/testenv"
)

func languages() []string {
	return strings.Fields("c cpp go java python pypy rust javascript")
}

func TestMakes(t *testing.T) {
	for _, c := range []struct {
		language, source string
		kind             Kind
		want             string
	}{
		{"c", "x = a < b;", Boundary, "x = a <= b;"},
		{"c", "int a[100];", SmallerArray, "int a[50];"},
		{"c", "#define N 1000\n", SmallerCap, "#define N 100\n"},
		{"c", "{ if (a) memset(v, 0, n); }", DroppedStatement, "{ if (a) ; }"},
		{"cpp", "long long int x;", NarrowedType, "int x;"},
		{"cpp", "x = 1LL * a;", NarrowedType, "x = 1 * a;"},
		{"cpp", "x = n+1;", OffByOne, "x = n;"},
		{"go", "if v := f(); v {}", NegatedCondition, "if v := f(); !(v) {}"},
		{"go", "var a int64\nvar b int64", NarrowedType, "var a int32\nvar b int32"},
		{"go", "{\nclear(m)\n}", DroppedStatement, "{\nif false { clear(m) }\n}"},
		{"java", "long a = in.nextLong();", NarrowedType, "int a = in.nextInt();"},
		{"java", "x = Math.min(a, b);", SwappedOperator, "x = Math.max(a, b);"},
		{"python", "if a:\r\n  v.sort()\r\n", DroppedStatement, "if a:\r\n  pass\r\n"},
		{"python", "if(a): pass", NegatedCondition, "if not ((a)): pass"},
		{"pypy", "range(1, n)", ShorterLoop, "range(1, n - 1)"},
		{"rust", "for i in 0..n {}", Boundary, "for i in 0..=n {}"},
		{"rust", "let a: i64 = 0i64;", NarrowedType, "let a: i32 = 0i32;"},
		{"javascript", "x = a / b / c", SwappedOperator, "x = a * b / c"},
		{"javascript", "x = a === b", Comparison, "x = a !== b"},
		{"c", "if (a && p->b || c) x();", DroppedOperand, "if (a || c) x();"},
		{"c", "if (a && p->b || c) x();", DroppedOperand, "if (c) x();"},
		{"c", "return(a) && b;", DroppedOperand, "return b;"},
		{"python", "x = a or b in c\ny = 1", DroppedOperand, "x = a\ny = 1"},
		{"c", "if (a) x();", FixedCondition, "if (0) x();"},
		{"go", "if a {}", FixedCondition, "if true || (a) {}"},
		{"c", "if (a) x(); else if (b) y();", DroppedElse, "if (a) x(); if (b) y();"},
		{"java", "if (a) x(); else y();", DroppedBranch, "if (a) x(); else if (false) y();"},
		{"python", "if a:\n x()\nelse:\n y()", DroppedBranch, "if a:\n x()\nelif False:\n y()"},
		{"c", "for (i = a; i < n; i++);", ShorterLoop, "for (i = a + 1; i < n; i++);"},
		{"c", "for (i = 0; i < 1<<n; i++);", ShorterLoop, "for (i = 0; i < (1<<n) - 1; i++);"},
		{"go", "for i := n; i > a; i-- {}", ShorterLoop, "for i := n - 1; i > a; i-- {}"},
		{"python", "range(n)", ShorterLoop, "range(1, n)"},
		{"rust", "for i in 0..n {}", ShorterLoop, "for i in 0..n - 1 {}"},
		{"c", "x = c - 'a';", OffByOne, "x = c - 'b';"},
		{"c", "x = 1 + a[i] * b / p.q;", Rounding, "x = 1 + (a[i] * b + p.q - 1) / p.q;"},
		{"python", "x = (a + b - 1) // b", Rounding, "x = (a) // b"},
		{"java", "x = a / 2.0;", Rounding, "x = a / 2;"},
		{"cpp", "x = std::abs(a - b);", DroppedAbs, "x = (a - b);"},
		{"rust", "x = (a - b).abs();", DroppedAbs, "x = (a - b);"},
		{"c", "x = (a + b) % MOD;", DroppedModulus, "x = (a + b);"},
		{"cpp", "long long best = -1e18, n;", ZeroStart, "long long best = 0.0, n;"},
		{"java", "int best = Integer.MIN_VALUE;", ZeroStart, "int best = 0;"},
		{"python", "best = -float('inf')", ZeroStart, "best = 0"},
		{"python", "v = sorted(a, key=f)", DroppedSort, "v = list(a)"},
		{"cpp", "{ sort(a, a + n); }", DroppedStatement, "{ ; }"},
		{"c", "int n, m; double d; int f() { return d * n; }", WrongVariable, "int n, m; double d; int f() { return d * m; }"},
		{"python", "n, m = f()\nprint(n)", WrongVariable, "n, m = f()\nprint(m)"},
		{"go", "func f(n, m int) { g(n) }", WrongVariable, "func f(n, m int) { g(m) }"},
	} {
		var got []string
		for _, m := range mutantsOf(t, c.language, []byte(c.source)) {
			if m.Kind == c.kind {
				got = append(got, string(m.Apply([]byte(c.source))))
			}
		}
		if !slices.Contains(got, c.want) {
			t.Errorf("%s: %s of %q gives %q, want %q", c.language, c.kind, c.source, got, c.want)
		}
	}
}

func TestLeavesAlone(t *testing.T) {
	for language, sources := range map[string][]string{
		"c":          {"#include <a-1.h>", "// a \\\n1 < 2", `char *s = "1\"+2", c = '+';`, "int x = -y;"},
		"cpp":        {`auto s = R"x(")1+2)x";`, "map<int, vector<int>> &m;", "{ ios::sync_with_stdio(false); cin.tie(0); }"},
		"go":         {"import (\n\"a\" // )\n)", "var s = `1\n+2`", "func f(p *T, q []*T)"},
		"java":       {"import a.*;", "List<List<T>> a;", "String s = \"\"\"\n\"1+2\"\n\"\"\";"},
		"python":     {"from a import *", `s = f"{d["1+2"]} < 3"`, "'''a'\n1+2'''", "# 1+2"},
		"rust":       {"/* /* */ 1+2 */", `let s = r#""1+2"#;`, "fn f<'a>(x: &'a T)", "#[a(1)]", "use a::*;"},
		"javascript": {"let r = /[/]1+2/g", "let s = `${`1+2`} < 3`"},
		"cobol":      {"1 < 2"},
	} {
		for _, source := range sources {
			if got := mutantsOf(t, language, []byte(source)); len(got) > 0 {
				t.Errorf("%s: %q gives %+v", language, source, got)
			}
		}
		if Supports(language) != slices.Contains(languages(), language) {
			t.Errorf("Supports(%q) is wrong", language)
		}
	}
}

func TestAWrongVariableFits(t *testing.T) {
	for source, want := range map[string]string{
		"void f(int a, char *s, long b) { g(a); }":                                    "",
		"void f(int a) { { int b = 1; } g(a); int c = 1; }":                           "",
		"void f(int a) { int unset; g(a); }":                                          "",
		"int a[9], b[9][9], c[9]; void f() { g(a[0]); }":                              "c",
		"void f() { for (int i = 0; ; i++) for (int j = 0; ; j++) g(i); }":            "j",
		"#define rep(i) for (int i = 0; ; i++)\nvoid f() { rep(x) rep(y) { g(y); } }": "x",
	} {
		got := ""
		for _, m := range mutantsOf(t, "cpp", []byte(source)) {
			if m.Kind == WrongVariable {
				got += m.With
			}
		}
		if got != want {
			t.Errorf("%q gives the variables %q, want %q", source, got, want)
		}
	}
}

func TestPlace(t *testing.T) {
	m := mutantsOf(t, "python", []byte("\ufeff# é\r\né = a ^ b"))
	if len(m) != 1 || m[0].Line != 2 || m[0].Column != 7 {
		t.Errorf("got %+v, want one mutant at 2:7", m)
	}
}

const goSample = `package p

type node struct {
	next *node
	cost int64
}

func best(list *node, limit int) (total int64) {
	var seen [1000]bool
	for i := 0; list != nil && i < limit; i++ {
		if seen[i%1000] || list.cost <= 0 {
			continue
		}
		bonus := list.cost*2 - 1
		total += max(bonus, 3)
		seen[i+1] = true
		if total > 1<<20 {
			return -total
		}
		list = list.next
	}
	return total
}
`

func TestGoMutantsTypeCheck(t *testing.T) {
	mutants, failed := mutantsOf(t, "go", []byte(goSample)), 0
	for _, m := range mutants {
		set := gotoken.NewFileSet()
		parsed, err := parser.ParseFile(set, "p.go", m.Apply([]byte(goSample)), 0)
		if err == nil {
			_, err = new(types.Config).Check("p", set, []*ast.File{parsed}, nil)
		}
		if err != nil {
			failed++
			t.Logf("%+v: %v", m, err)
		}
	}
	if len(mutants) < 30 || failed*20 > len(mutants) {
		t.Errorf("%d of %d mutants do not type-check", failed, len(mutants))
	}
}

func checkInvariants(t *testing.T, language, source string) {
	t.Helper()
	syn, _ := syntaxOf(language)
	at, edges := 0, map[int]bool{}
	for _, tok := range syn.lex(interrupt.NewPoller(t.Context()), source) {
		if tok.start != at || tok.end <= at {
			t.Fatalf("%s: token %+v does not follow offset %d", language, tok, at)
		}
		at = tok.end
		if tok.class != comment && tok.class != space {
			edges[tok.start], edges[tok.end] = true, true
		}
	}
	if at != len(source) {
		t.Fatalf("%s: tokens cover %d of %d bytes", language, at, len(source))
	}
	var previous Mutant
	for _, m := range mutantsOf(t, language, []byte(source)) {
		if !edges[m.Start] || !edges[m.End] || m.Start < previous.Start || m == previous || source[m.Start:m.End] == m.With {
			t.Fatalf("%s: %+v splits a token, is out of order or changes nothing", language, m)
		}
		previous = m
	}
}

func TestTokenSoup(t *testing.T) {
	pieces := append(strings.Fields(`if else elif for while do case fn let def abs sorted && % return range long double int64 break a 1 100 1e9 ( ) [ ] { } < > = += + * / ; : , .. " ' f" /* */ // # \`), "\n", "`", "${")
	soup := rapid.SliceOfN(rapid.SampledFrom(pieces), 5, 40)
	for seed := range 200 {
		source := strings.Join(soup.Example(seed), " ")
		for _, language := range languages() {
			checkInvariants(t, language, source)
		}
	}
}

func FuzzMutants(f *testing.F) {
	f.Add(goSample)
	f.Add("00||0")
	f.Add("if (a<b) x[1] += f\"{1}\" /* 2 */; long long y = 1LL;")
	f.Fuzz(func(t *testing.T, source string) {
		for _, language := range languages() {
			checkInvariants(t, language, source)
		}
	})
}

func mutantsOf(t *testing.T, language string, source []byte) []Mutant {
	t.Helper()
	mutants, err := Mutants(t.Context(), language, source)
	if err != nil {
		t.Fatal(err)
	}
	return mutants
}

func TestMutatingStopsWhenCancelled(t *testing.T) {
	source := []byte(strings.Repeat("n = n * 2 + 1\n", 1000))
	whole := testenv.CountPolls(t)
	_, _ = Mutants(whole, "python", source)
	for _, at := range []int{1, whole.Polls() / 2, whole.Polls()} {
		ctx := testenv.CancelAtPoll(t, at)
		if _, err := Mutants(ctx, "python", source); !errors.Is(err, context.Canceled) || ctx.Polls() != at {
			t.Errorf("cancelled at poll %d, it went on to poll %d and returned %v", at, ctx.Polls(), err)
		}
	}
}
