package spec

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/generate"
	"github.com/gavel-judge/gavel/judge/internal/problem"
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
	equal(t, saved.Name, "s/1")
	equal(t, saved.Path, filepath.Join(p.Storage.CaseRoots[0], "s", "1.in"))

	c.MayRepeat = true
	c.Recipe = &generate.Options{Seed: 7, Scale: 3, Pins: []format.Pin{{Name: "n", Value: "1..2"}}}
	saved, err = Save(t.Context(), p, c)
	must(t, err)
	got, err := os.ReadFile(saved.Path)
	must(t, err)
	equal(t, string(got), "cases:\n  - name: 2\n    generate: {seed: 7, scale: 3, set: {n: \"1..2\"}}\n")
}

func TestSavesAtOnceKeepEachInputOnce(t *testing.T) {
	p := tree{"cases/p/1.in": ""}.load(t)
	inputs := []string{"1\n", "2\n", strings.Repeat("3\n", maxInline)}
	var group errgroup.Group
	var written atomic.Int32
	for i := range 4 * len(inputs) {
		group.Go(func() error {
			saved, err := Save(t.Context(), p, NewCase{Set: []string{"a", "b"}[i%2], Input: []byte(inputs[i%len(inputs)])})
			if !saved.Existed {
				written.Add(1)
			}
			return err
		})
	}
	must(t, group.Wait())
	after, err := Load(p.Path, ".")
	must(t, err)
	equal(t, len(after.Cases), 1+len(inputs))
	equal(t, int(written.Load()), len(inputs))
}

func TestACaseSavedMeanwhileAsARecipeIsADuplicate(t *testing.T) {
	p := tree{"problems/p.yaml": "input: {lines: [line: n in 1..9]}"}.load(t)
	large := []byte(strings.Repeat("1\n", maxInline))
	byRecipe := NewCase{Set: "s", Input: large, Recipe: &generate.Options{Seed: 7, Pins: []format.Pin{{Name: "n", Value: "max"}}}}
	first, err := Save(t.Context(), p, byRecipe)
	must(t, err)
	byText := NewCase{Set: "other", Input: large, Generate: func(_ context.Context, c problem.Case) (problem.Case, error) {
		c.Input = store.Bytes(large)
		return c, nil
	}}
	for _, again := range []NewCase{byRecipe, byText} {
		saved, err := Save(t.Context(), p, again)
		must(t, err)
		equal(t, saved.Name, "s/1")
		equal(t, saved.Path, first.Path)
		equal(t, saved.Existed, true)
	}
}

func TestAnInterruptedCommandCanStillSave(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	saved, err := Save(ctx, tree{"cases/p/1.in": ""}.load(t), NewCase{Set: "s", Input: []byte("1\n")})
	must(t, err)
	equal(t, saved.Name, "s/1")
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
