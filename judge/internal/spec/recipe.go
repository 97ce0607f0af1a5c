package spec

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"strconv"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// ParseSeed reads a seed.
func ParseSeed(s string) (uint64, error) {
	seed, err := strconv.ParseUint(s, 10, 64)
	if err != nil {
		return 0, errors.New("a seed is a whole number from 0 up, not " + strconv.Quote(s))
	}
	return seed, nil
}

// readRecipe reads how an input is made from a seed. With "seeds" or "command", readCases has yet to apply the seed.
func (r *caseSetReader) readRecipe(n yamlnode.Node) *problem.Recipe {
	keys := yamlnode.Decode[recipeKeys](n)
	switch {
	case keys.Seed.Present() && keys.Seeds.Present():
		keys.Seeds.Reject("keep one of them", `"generate" has "seed" or "seeds", not both`)
	case !keys.Seed.Present() && !keys.Seeds.Present() && n.Err() == nil:
		n.Reject(`write "seed: 1" for one case, or "seeds: 1..20" for twenty`, `the key "seed" is missing`)
	}
	if keys.Command.Present() {
		for _, unsuited := range []yamlnode.Node{keys.Set, keys.Scale, keys.Format} {
			unsuited.Reject("give the generator arguments instead", `%q is for the format, so it cannot go with "command"`, unsuited.Key())
		}
		return r.readCommand(keys.Command)
	}
	if r.rules.Format == nil {
		n.Reject(`declare "input:" in the spec, or write a generator's command here`, "the problem has no format to generate from")
	}
	recipe := problem.Recipe{Format: r.readRecipeFormat(keys.Format)}
	recipe.Scale = keys.Scale.Int()
	if keys.Scale.Present() && recipe.Scale < 1 {
		keys.Scale.Reject("", "a scale is at least 1")
	}
	for _, pair := range keys.Set.Pairs() {
		parsePin := func(value string) (format.Pin, error) { return format.ParsePin(pair.Name + "=" + value) }
		recipe.Pins = append(recipe.Pins, yamlnode.As(pair.Value, "a value", parsePin))
	}
	return &recipe
}

// readRecipeFormat returns the format that a recipe names, or nil if it leaves that to the groups of its case.
func (r *caseSetReader) readRecipeFormat(n yamlnode.Node) *format.Format {
	if !n.Present() {
		return nil
	}
	if !n.IsMapping() {
		if n.Text() != ownFormat {
			n.Reject(`write "format: problem", or "format: {group: NAME}"`, "there is no format %q", n.Text())
		}
		return r.rules.Format
	}
	g := r.findGroup(yamlnode.Decode[recipeFormatKeys](n).Group)
	if g == nil {
		return nil
	}
	return cmp.Or(g.Format, r.rules.Format)
}

// readCommand reads a generator's command. Its first word is one of the spec's
// generators, or else a path from the case set.
func (r *caseSetReader) readCommand(n yamlnode.Node) *problem.Recipe {
	words := readArgs(n)
	if len(words) == 0 {
		n.Reject("", `"generate" needs a generator's command, or a seed as in {seed: 1}`)
		return nil
	}
	var names []string
	for _, known := range r.rules.Generators {
		if words[0] == known.Name() || words[0] == filepath.Base(known.Source.Path) {
			return &problem.Recipe{Generator: &problem.Helper{Source: known.Source, Args: words[1:]}}
		}
		names = append(names, known.Name())
	}
	path := resolve(filepath.Dir(n.Pos().File), words[0])
	if _, err := os.Stat(path); err != nil {
		n.Reject(cmp.Or(diag.Suggest(words[0], names), `name it under "generator:" in the spec, or give its path from this file`),
			"there is no generator %q", words[0])
	}
	r.generatorPaths = append(r.generatorPaths, path)
	return &problem.Recipe{Generator: &problem.Helper{Source: &program.Source{Path: path}, Args: words[1:]}}
}
