package problem

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/generate"
)

// InputRules say which inputs are valid, and how new ones are made.
type InputRules struct {
	// Format is the layout of an input. It may be nil.
	Format *format.Format
	// FormatIsInferred means that the Format is a guess from the cases, made for one command. It makes and shrinks
	// inputs, but it rejects none, and nothing that is saved or cached depends on it.
	FormatIsInferred bool
	// Originals are inputs of the cases, from which new inputs are made by changing them. Only a problem that declares no
	// format has any, and for one command.
	Originals  [][]byte
	Validators []Helper
	Generators []Helper
	// Raw means that inputs and answers are used byte for byte, whatever their line endings.
	Raw bool
}

// CanValidate reports whether anything says which inputs are valid.
func (r InputRules) CanValidate() bool {
	return r.Format != nil && !r.FormatIsInferred || len(r.Validators) > 0
}

// CanShrink reports whether there is a way to make smaller inputs that are valid, or likely to be.
func (r InputRules) CanShrink() bool { return r.CanValidate() || r.GuessesInputs() }

// GuessesInputs reports whether new inputs follow from the cases, and so may break rules that those do not show.
func (r InputRules) GuessesInputs() bool { return r.FormatIsInferred || len(r.Originals) > 0 }

// MayMakeInvalidInputs reports whether new inputs are guessed, and no validator checks them.
func (r InputRules) MayMakeInvalidInputs() bool { return r.GuessesInputs() && !r.CanValidate() }

// InvalidInputDoubt is what a report says of an input if the problem MayMakeInvalidInputs.
const InvalidInputDoubt = "may break a rule that the cases did not show"

// Recipe says how an input is made.
type Recipe struct {
	// Generator, if set, is run with exactly its Args. Otherwise the input is made from the
	// format, with the Options.
	Generator *Helper
	// OutputFiles, if set, means that the generator writes the input to a file. The first of
	// these names that it has written is taken.
	OutputFiles []string
	// Format, if set, is the one that makes the input, at the first try and with no other pins than those of the Options.
	// The input then does not depend on the groups that its case is in.
	Format *format.Format
	generate.Options
}

// OptionsOfTry returns the options for one try at an input that the validators accept. Tries are counted from 0.
func OptionsOfTry(options generate.Options, try uint64) generate.Options {
	options.Seed += try << 32
	if try > 0 && options.Tests == 0 {
		options.Tests = 1 // Many tests in one file are unlikely all to pass.
	}
	return options
}

// seedMark stands for the seed among a generator's arguments.
const seedMark = "{seed}"

// Seeded returns the recipe that runs a generator on a seed. The seed is the last argument,
// unless "{seed}" says where it goes.
func (h Helper) Seeded(seed uint64) Recipe {
	args := slices.Clone(h.Args)
	if !strings.Contains(strings.Join(args, " "), seedMark) {
		args = append(args, seedMark)
	}
	for i, arg := range args {
		args[i] = strings.ReplaceAll(arg, seedMark, strconv.FormatUint(seed, 10))
	}
	h.Args = args
	return Recipe{Generator: &h}
}
