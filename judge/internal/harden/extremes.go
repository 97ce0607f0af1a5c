package harden

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/check"
	"github.com/gavel-judge/gavel/judge/internal/format/generate"
)

// shortSeed draws the seed of a recipe. It is short, because it may be saved in a case set for people to read.
func shortSeed(random *rand.Rand) uint64 { return random.Uint64N(1_000_000) }

// proposeVaried proposes inputs of middling sizes with many different values. An input at the format's extremes
// is often a path, or all one value, and that hides faults in the main idea of a solution.
func (e *explorer) proposeVaried(ctx context.Context) error {
	for _, planned := range planVaried(ctx, e.format, e.random, e.coverage.varieties) {
		if _, err := e.offerRecipe(ctx, "varied", planned.why, planned.recipe); err != nil {
			return err
		}
	}
	return ctx.Err() // If it has ended, the plan was not complete.
}

// plannedRecipe is the recipe of a case to be proposed, with the reason for it.
type plannedRecipe struct {
	recipe generate.Options
	why    string
}

// planVaried returns recipes for each of a few scales at which no input has a similar variety yet.
func planVaried(ctx context.Context, f *format.Format, random *rand.Rand, varieties []int) []plannedRecipe {
	const smallestScale = 8
	sizes := generate.LargestPins(f)
	var planned []plannedRecipe
	for _, scale := range []int{smallestScale, 50, 200, 800} {
		recipe, balanced := mostVaried(ctx, f, random, generate.Options{Scale: scale})
		if hasSimilarVariety(varieties, variety(balanced)) {
			continue
		}
		why := fmt.Sprintf("many different values, at sizes of about %d", scale)
		if balanced != nil {
			planned = append(planned, plannedRecipe{recipe: recipe, why: why})
		}
		if len(sizes) < 2 || scale == smallestScale {
			continue
		}
		// Keeping one size small makes another dominate, as in a dense graph, or many queries on a short list.
		for _, size := range sizes {
			small := format.Pin{Name: size.Name, Value: fmt.Sprintf("0..%.0f", 3*math.Sqrt(float64(scale)))}
			recipe, lopsided := mostVaried(ctx, f, random, generate.Options{Scale: scale, Pins: []format.Pin{small}})
			if 2*countValues(lopsided) > countValues(balanced) {
				planned = append(planned, plannedRecipe{recipe: recipe, why: why + " but a small " + size.Name})
			}
		}
	}
	return planned
}

// mostVaried tries a recipe with several seeds. It returns the recipe whose input is small and has the most
// variety, and that input, which is nil if no seed gave one.
func mostVaried(
	ctx context.Context, f *format.Format, random *rand.Rand, recipe generate.Options,
) (best generate.Options, bestInput []byte) {
	const tries = 16
	bestVariety := 0
	for range tries {
		recipe.Seed = shortSeed(random)
		input, err := generate.Input(ctx, f, recipe)
		if err != nil || !isSmall(input) {
			continue
		}
		inputVariety := variety(input)
		if inputVariety > bestVariety {
			best = recipe
			bestInput = input
			bestVariety = inputVariety
		}
	}
	return best, bestInput
}

// proposeLargest proposes an input with every size at its maximum, for each kind of answer that it can find one for.
func (e *explorer) proposeLargest(ctx context.Context) error {
	recipes := planLargest(e.format, e.random)
	proposals := make([]Proposal, len(recipes))
	_, err := e.prepared.Engine.Each(ctx, len(recipes), func(ctx context.Context, i int) (_ bool, err error) {
		proposals[i], err = e.fromRecipe(ctx, recipes[i])
		return false, err
	})
	if err != nil {
		return err
	}
	slices.SortStableFunc(proposals, func(a, b Proposal) int { return compareHardestFirst(a.Input, b.Input) })
	for _, proposal := range proposals {
		if e.coverage.hasAsLarge(proposal.SolvedInput) {
			continue
		}
		why := "every size is at its maximum"
		kind := e.coverage.kindOfFile(proposal.SolvedInput)
		if kind != "" && e.prepared.Problem.NeedsAnswers() {
			why += ", and the answer is " + kind
		}
		if _, err := e.offer(ctx, "largest", why, proposal); err != nil {
			return err
		}
	}
	return nil
}

// planLargest returns recipes that have every size at its maximum. The first few differ only in their seeds. Each
// of the others also holds one value at a bound, which often leads to another kind of answer.
func planLargest(f *format.Format, random *rand.Rand) []generate.Options {
	const (
		plainRecipes = 4
		maxRecipes   = 12
	)
	sizes := generate.LargestPins(f)
	if len(sizes) == 0 && f.MaxTests() > 1 {
		sizes = []format.Pin{{Name: "tests", Value: "max"}}
	}
	if len(sizes) == 0 {
		return nil
	}

	extraPins := make([][]format.Pin, plainRecipes)
	for _, bound := range check.NewCoverage(f).Missing() {
		name := pinOf(bound).Name
		isSize := slices.ContainsFunc(sizes, func(size format.Pin) bool { return size.Name == name })
		if !isSize && len(extraPins) < maxRecipes {
			extraPins = append(extraPins, bound.Pins)
		}
	}
	firstSeed := shortSeed(random)
	recipes := make([]generate.Options, len(extraPins))
	for i, extra := range extraPins {
		recipes[i] = generate.Options{Seed: firstSeed + uint64(i), Pins: slices.Concat(sizes, extra)}
	}
	return recipes
}

// compareHardestFirst orders inputs by their size, in thousands of values, and then by their variety. The largest
// and most varied input comes first, because it is the least likely to be easy.
func compareHardestFirst(a, b []byte) int {
	return cmp.Or(
		cmp.Compare(countValues(b)/1000, countValues(a)/1000),
		cmp.Compare(variety(b), variety(a)),
	)
}

// proposeBounds proposes a small input for each bound of the format that no input reaches yet.
func (e *explorer) proposeBounds(ctx context.Context) error {
	for _, bound := range e.coverage.bounds.Missing() {
		if e.coverage.reaches(bound) {
			continue // The proposal for an earlier bound has reached this one too.
		}
		recipe := generate.Options{Seed: shortSeed(e.random), Pins: bound.Pins, Scale: 5}
		proposed, err := e.offerRecipe(ctx, "bound", "it reaches "+pinOf(bound).String(), recipe)
		if err != nil {
			return err
		}
		if !proposed {
			e.result.warnf(bound.Pos, "%s, and no fit case was found that does", bound.Message)
		}
	}
	return nil
}

// pinOf returns the pin that holds a value at a bound. Any pins before it only choose the line that has the value.
func pinOf(bound check.Bound) format.Pin { return bound.Pins[len(bound.Pins)-1] }
