package spec

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/generate"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

func TestSavingKeepsTheRestOfTheSet(t *testing.T) {
	c := NewCase{Set: "s", Name: "a", Input: []byte("1\n\n2\n"), Answer: []byte("3 \n"), Why: "found"}
	entry := func(indent, name string) string {
		const lines = "@# found\n@- name: NAME\n@  input: |\n@    1\n\n@    2\n@  output: \"3 \\n\"\n"
		return strings.NewReplacer("@", indent, "NAME", name).Replace(lines)
	}
	for before, after := range map[string]string{
		"# note":                             "# note\ncases:\n" + entry("  ", "a"),
		"cases: []\n":                        "cases:\n" + entry("  ", "a"),
		"cases:\n- {name: A, input: 1}\n":    "cases:\n- {name: A, input: 1}\n" + entry("", "a_2"),
		"cases:\n  - input: 1\nversion: 1\n": "cases:\n  - input: 1\n" + entry("  ", "a") + "version: 1\n",
		"cases:\r\n":                         "cases:\r\n" + strings.ReplaceAll(entry("  ", "a"), "\n", "\r\n"),
	} {
		saved, err := Save(t.Context(), tree{"cases/p/s.yaml": before}.load(t), c)
		must(t, err)
		got, err := os.ReadFile(saved.Path)
		must(t, err)
		equal(t, string(got), after)
	}
}

func TestLargeCaseIsSavedAsARecipeOrAsFiles(t *testing.T) {
	p := tree{"problems/p.yaml": "input: {lines: [line: n in 1..9]}"}.load(t)
	c := NewCase{Set: "s", Input: []byte(strings.Repeat("1\n", maxInline))}
	saved, err := Save(t.Context(), p, c)
	must(t, err)
	equal(t, saved, Saved{Name: "s/1", Path: filepath.Join(p.Storage.CaseRoots[0], "s", "1.in")})

	c.Recipe = &generate.Options{Seed: 7, Scale: 3, Pins: []format.Pin{{Name: "n", Value: "1..2"}}}
	saved, err = Save(t.Context(), p, c)
	must(t, err)
	got, err := os.ReadFile(saved.Path)
	must(t, err)
	equal(t, string(got), "cases:\n  - name: 2\n    generate: {seed: 7, scale: 3, set: {n: \"1..2\"}}\n")
}

func TestSavingLeavesTheProblemAsItIs(t *testing.T) {
	p := tree{"cases/p/1.in": "", "cases/p/2.in.txt": ""}.load(t)
	// An append to the slice of a shallow copy would write to this spare element.
	p.Warnings = slices.Grow(p.Warnings, 1)
	_, err := Save(t.Context(), p, NewCase{Set: "s", Input: []byte("1\n")})
	must(t, err)
	equal(t, names(p.Cases), "1")
	wantOne(t, p.Warnings, "rename it to 2.in")
	equal(t, p.Warnings[:2][1], diag.Finding{})
}

func TestSavingStopsWaitingWhenCancelled(t *testing.T) {
	p := tree{"cases/p/1.in": ""}.load(t)
	unlock, err := store.Lock(t.Context(), p.Storage.CaseRoots[0])
	must(t, err)
	defer unlock()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = Save(ctx, p, NewCase{Set: "s", Input: []byte("1\n")})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the cancellation", err)
	}
}
