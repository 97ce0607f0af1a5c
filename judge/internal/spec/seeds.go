package spec

import (
	"errors"
	"strconv"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/text"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// maxSeededCases is how many cases the key "seeds" may make in one case set.
const maxSeededCases = 10_000

// readCases reads one item of "cases:". With "seeds" it stands for a case for each seed, named NAME_SEED.
func (r *caseSetReader) readCases(item yamlnode.Node, keys caseKeys, set string, number int) []problem.Case {
	c := r.readCase(item, keys, set, number)
	if c.Recipe == nil || !keys.Generate.IsMapping() {
		return []problem.Case{c}
	}
	recipe := yamlnode.Decode[recipeKeys](keys.Generate)
	if !recipe.Seeds.Present() {
		// The recipe is changed in place, because the checker's tests hold copies of the case.
		*c.Recipe = withSeed(*c.Recipe, yamlnode.As(recipe.Seed, "a whole number", parseOneSeed))
		return []problem.Case{c}
	}
	for _, n := range []yamlnode.Node{keys.Output, keys.Accept, keys.Reject} {
		n.Reject(`remove it, or write one "seed"`, `%q is about one input, so it cannot go with "seeds"`, n.Key())
	}
	var cases []problem.Case
	for _, seed := range r.readSeeds(recipe.Seeds) {
		seeded := c
		seeded.Name += "_" + strconv.FormatUint(seed, 10)
		seeded.Recipe = new(withSeed(*c.Recipe, seed))
		cases = append(cases, seeded)
	}
	return cases
}

// withSeed returns a recipe that gives a seed to its generator, or else to the format.
func withSeed(recipe problem.Recipe, seed uint64) problem.Recipe {
	if recipe.Generator != nil {
		return recipe.Generator.Seeded(seed)
	}
	recipe.Seed = seed
	return recipe
}

// parseOneSeed is ParseSeed for the key "seed", where a range is a likely mistake.
func parseOneSeed(s string) (uint64, error) {
	if strings.Contains(s, "..") {
		return 0, errors.New(`"seed" is one number; a range needs the key "seeds"`)
	}
	return ParseSeed(s)
}

// readSeeds reads a seed, a range of seeds or a list of those.
func (r *caseSetReader) readSeeds(n yamlnode.Node) []uint64 {
	entries := n.OneOrList()
	if len(entries) == 0 {
		n.Reject(`as in "seeds: 1..20"`, "at least one seed is needed")
	}
	var seeds []uint64
	known := map[uint64]bool{}
	for _, entry := range entries {
		span := yamlnode.As(entry, "a seed, or a range such as 1..20", parseSeedRange)
		if span.count > uint64(maxSeededCases-r.seeded) {
			entry.Reject("use fewer, or split the set", `"seeds" makes at most %s cases in one set`, text.Number(maxSeededCases))
			return nil
		}
		r.seeded += int(span.count)
		for i := range span.count {
			seed := span.first + i
			if known[seed] {
				entry.Reject("", "the seed %d is there twice", seed)
			}
			known[seed] = true
			seeds = append(seeds, seed)
		}
	}
	return seeds
}

// seedRange is some consecutive seeds.
type seedRange struct{ first, count uint64 }

// parseSeedRange reads "7" or "1..20". It cuts a range that is too long to one more than is allowed.
func parseSeedRange(s string) (seedRange, error) {
	low, high, isRange := strings.Cut(s, "..")
	if !isRange {
		high = low
	}
	first, firstErr := ParseSeed(strings.TrimSpace(low))
	last, lastErr := ParseSeed(strings.TrimSpace(high))
	switch {
	case firstErr != nil || lastErr != nil:
		return seedRange{}, errors.New("seeds are whole numbers from 0 up, as in 1..20 or [3, 10..12], not " + strconv.Quote(s))
	case last < first:
		return seedRange{}, errors.New("the range " + strconv.Quote(s) + " is empty")
	}
	return seedRange{first: first, count: min(last-first, maxSeededCases) + 1}, nil
}
