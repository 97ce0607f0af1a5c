package verify

import (
	"context"
	"errors"
	"fmt"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/grade"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// checksKey is the cache key of a problem's Checks. Beside all that the checks depend on,
// it covers the places that their findings name, so that a cached finding never points at a line that has moved.
func checksKey(ctx context.Context, judge *grade.Judge, suite *grade.Suite) (store.Digest, error) {
	p := judge.Problem
	rules, err := judge.InputRules(ctx)
	if err != nil {
		return store.Digest{}, err
	}
	generators, err := judge.Generators(ctx)
	if err != nil {
		return store.Digest{}, err
	}
	parts := []string{"checks", p.Path, rules.String(), generators.String(), suite.Digest().String()}
	for _, c := range suite.Cases {
		parts = append(parts, fmt.Sprint(c.Name, c.Pos.File, c.Pos.Line, c.Input.Size(), c.Linked, p.SettingsOf(c).ValidatorArgs))
		for _, g := range c.Groups {
			parts = append(parts, fmt.Sprintf("%q %q", g.Name, g.ValidatorArgs))
		}
	}

	var unreadable error
	addFile := func(pos diag.Pos, content store.Blob) {
		digest, err := content.Digest()
		unreadable = errors.Join(unreadable, err)
		parts = append(parts, fmt.Sprint(pos.File, pos.Line), digest.String())
	}
	for _, c := range p.InvalidInputs {
		addFile(c.Pos, c.Input)
	}
	for _, test := range p.OutputTests {
		addFile(test.Pos, test.Output)
		addFile(test.Case.Pos, test.Case.Input)
		parts = append(parts, fmt.Sprint(test.Accept))
		if test.Case.Answer != nil {
			addFile(test.Case.Pos, *test.Case.Answer)
		}
	}
	return store.Key(parts...), unreadable
}
