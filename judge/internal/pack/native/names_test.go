package native

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// The workspace's own loader is the judge of order, names and content.
func TestCasesKeepTheirOrderAndText(t *testing.T) {
	element := rapid.SampledFrom([]string{"1", "02", "2", "10", "a", "A", "b*", "b?", ".c", "sample", "secret"})
	text := rapid.StringOfN(rapid.RuneFrom([]rune(" \t\n\r#:-\"'\\a1é\u0085\u2028\x00")), 0, 8, -1)
	rapid.Check(t, func(r *rapid.T) {
		w := &writer{Result: Result{ID: "p"}, stage: t.TempDir()}
		var inSet []bool
		for _, name := range rapid.SliceOfNDistinct(rapid.SliceOfN(element, 1, 3), 1, 8, func(p []string) string { return path.Join(p...) }).Draw(r, "names") {
			w.cases = append(w.cases, problem.Case{Name: path.Join(name...), Public: rapid.Bool().Draw(r, "public"), Input: store.Bytes([]byte(text.Draw(r, "input")))})
			inSet = append(inSet, rapid.Bool().Draw(r, "in a set"))
		}
		layout, names := layOut(w.cases, inSet)
		entries := make([]entry, len(names))
		for i, c := range w.cases {
			entries[i].Input = (&inliner{raw: true}).text(c.Input, true)
		}
		w.names = map[string]string{}
		w.saveCases(layout, names, entries)
		w.save(w.specFile(), store.Bytes([]byte("raw: true\n")))
		if err := w.readBack(t.Context()); err != nil || w.err != nil {
			r.Fatal(names, err, w.err)
		}
	})
}

func TestNamesInOrderStay(t *testing.T) {
	want := []string{"sample/1", "secret/g1/02", "secret/g1/10", "secret/g2/a"}
	var cases []problem.Case
	for _, name := range want {
		cases = append(cases, problem.Case{Name: name})
	}
	if _, got := layOut(cases, []bool{false, true, true, false}); !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestIDFrom(t *testing.T) {
	for name, want := range map[string]string{"a-b": "a-b", "../x y$linux": "x-y-linux", "Сумма": "imported", strings.Repeat("a", 70): strings.Repeat("a", 64)} {
		if got := IDFrom(name); got != want {
			t.Errorf("%q: got %q", name, got)
		}
	}
}

func TestAClashLeavesNothingBehind(t *testing.T) {
	w, root := &writer{Result: Result{ID: "p"}, stage: t.TempDir()}, t.TempDir()
	w.save("cases/p/1.in", store.Blob{})
	w.save(w.specFile(), store.Blob{})
	for _, name := range []string{w.specFile(), "cases/other/1.in"} {
		if err := store.CreateFile(filepath.Join(root, name), []byte("mine")); err != nil {
			t.Fatal(err)
		}
	}
	err := w.publish(root)
	left, _ := filepath.Glob(filepath.Join(root, "cases", "*"))
	if kept, _ := store.File(filepath.Join(root, w.specFile())).ReadAll(); !strings.Contains(fmt.Sprint(err), "already exists") || len(left) != 1 || string(kept) != "mine" {
		t.Errorf("got %v, with %v left and the spec %q", err, left, kept)
	}
}
