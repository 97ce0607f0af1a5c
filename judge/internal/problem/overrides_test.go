package problem

import (
	"slices"
	"testing"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/compare"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

func TestWithChangesOnlyItsCopy(t *testing.T) {
	small := &Group{Name: "small", ValidatorArgs: []string{"--small"}}
	own := Settings{Args: []string{"-x"}, CheckerArgs: []string{"1e-3"}, Comparer: &compare.Options{Absolute: 1}}
	p := New("p.yaml", "p")
	p.Timing.Infer = true
	p.Validators = []Helper{{Args: []string{"-v"}}}
	p.Cases = []Case{{Name: "a", Settings: own, Groups: []*Group{small}}, {Name: "b"}}
	before, err := store.KeyOf(p)
	if err != nil {
		t.Fatal(err)
	}

	lines := compare.Options{Mode: compare.Lines}
	changed := p.With(Overrides{Time: time.Minute, Group: small, Checker: &Checker{Options: lines}, MoreGenerators: []Helper{{}}})
	if after, _ := store.KeyOf(p); after != before {
		t.Errorf("the original has become %+v", p)
	}
	if changed.Limits.Time != time.Minute || changed.Timing.Infer || changed.Limits.Memory != p.Limits.Memory || len(changed.Generators) != 1 {
		t.Errorf("the copy is %+v", changed)
	}
	if got := changed.Validators[0].Args; !slices.Equal(got, []string{"-v", "--small"}) {
		t.Errorf("the validator's arguments are %q", got)
	}
	for _, c := range []Case{changed.Cases[0], changed.CaseFor(store.Blob{})} {
		if changed.Checker.ComparerFor(c) != lines || c.CheckerArgs != nil || !slices.Equal(c.Args, own.Args) {
			t.Errorf("the case %q has the settings %+v", c.Name, c.Settings)
		}
	}
}

func TestAnotherCheckerLeavesTheInteractorItsArguments(t *testing.T) {
	p := New("p.yaml", "p")
	p.Interactor = &Helper{}
	p.Cases = []Case{{Settings: Settings{CheckerArgs: []string{"guesses", "10"}}}}
	changed := p.With(Overrides{Checker: &Checker{Options: compare.Options{Absolute: 1}}})
	if got := changed.Cases[0].CheckerArgs; len(got) != 2 {
		t.Errorf("the interactor's arguments are %q", got)
	}
}
