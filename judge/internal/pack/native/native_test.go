package native

import (
	"errors"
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

func openStage(t *testing.T, root string) *stage {
	s, err := newStage(t.Context(), root, "p")
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// Whatever the cases are called, the loader of workspaces must find them in the same order and with the same text.
func TestCasesKeepTheirOrderAndText(t *testing.T) {
	element := rapid.SampledFrom([]string{"1", "02", "2", "10", "a", "A", "b*", "b?", ".c", "sample", "secret"})
	text := rapid.StringOfN(rapid.RuneFrom([]rune(" \t\n\r#:-\"'\\a1é\u0085\u2028\x00")), 0, 8, -1)
	rapid.Check(t, func(r *rapid.T) {
		join := func(elements []string) string { return path.Join(elements...) }
		var cases []problem.Case
		var entries []*caseYAML
		for _, name := range rapid.SliceOfNDistinct(rapid.SliceOfN(element, 1, 3), 1, 8, join).Draw(r, "names") {
			c := problem.Case{Name: join(name), Public: rapid.Bool().Draw(r, "public"), Input: store.Bytes([]byte(text.Draw(r, "input")))}
			c.Pos.Line = rapid.IntRange(0, 1).Draw(r, "line in a case set")
			var entry *caseYAML
			if rapid.Bool().Draw(r, "in a set") {
				entry = inlineCase(c, &inlineBudget{raw: true})
			}
			cases = append(cases, c)
			entries = append(entries, entry)
		}
		s := openStage(t, t.TempDir())
		defer s.close()
		renamed := saveCases(newDraft(&Input{Problem: &problem.Problem{}, Cases: cases}, s), entries, &inlineBudget{raw: true})
		s.save(s.specFile(), store.Bytes([]byte("raw: true\n")))
		_, err := s.loadBack(renamed, 0)
		if err := errors.Join(s.err, err); err != nil {
			r.Fatal(err)
		}
	})
}

func TestNamesInOrderStay(t *testing.T) {
	want := []string{"sample/1", "secret/g1/02", "secret/g1/10", "secret/g2/a"}
	var cases []problem.Case
	for _, name := range want {
		cases = append(cases, problem.Case{Name: name})
	}
	_, got := layOut(cases, []bool{false, true, true, false})
	if !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestIDFrom(t *testing.T) {
	for name, want := range map[string]string{
		"a-b": "a-b", "../x y$linux": "x-y-linux", "Сумма": "imported", strings.Repeat("a", 70): strings.Repeat("a", 64),
	} {
		if got := IDFrom(name); got != want {
			t.Errorf("%q: got %q", name, got)
		}
	}
}

func TestAClashLeavesNothingBehind(t *testing.T) {
	root := t.TempDir()
	s := openStage(t, root)
	defer s.close()
	s.save("cases/p/1.in", store.Blob{})
	s.save(s.specFile(), store.Blob{})
	for _, name := range []string{s.specFile(), "cases/other/1.in"} {
		if err := store.CreateFile(filepath.Join(root, name), []byte("mine")); err != nil {
			t.Fatal(err)
		}
	}
	_, err := s.publish(t.Context())
	left, _ := filepath.Glob(filepath.Join(root, "cases", "*"))
	kept, _ := store.File(filepath.Join(root, s.specFile())).ReadAll()
	if !strings.Contains(fmt.Sprint(err), "already exists") || len(left) != 1 || string(kept) != "mine" {
		t.Errorf("got %v, with %v left and the spec %q", err, left, kept)
	}
}
