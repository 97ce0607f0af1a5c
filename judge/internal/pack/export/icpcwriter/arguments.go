package icpcwriter

import (
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/pack/python"
	"github.com/gavel-judge/gavel/judge/internal/problem"
)

// creditRule tells scripts/adapter.sh what an accepted output earns.
type creditRule string

const (
	creditShare  creditRule = "share"  // its share of the case's worth
	creditAll    creditRule = "all"    // the case's worth, but nothing for a partial score
	creditPoints creditRule = "points" // the points that the checker awards, with no bound
	creditNone   creditRule = "none"   // the case's worth, whatever the checker awards
)

// folderRules is what the validators are told on every case of a folder.
type folderRules struct {
	groups []*problem.Group // the groups whose bounds on the input apply
	worth  float64          // of each case
	credit creditRule
}

func rulesOf(g flatGroup) folderRules {
	rules := folderRules{groups: g.ancestry, worth: g.worth, credit: creditShare}
	switch {
	case g.unbounded:
		rules.credit = creditPoints
	case g.points == 0:
		rules.credit = creditNone
	case g.scoring == problem.AllOrNothing:
		rules.credit = creditAll
	}
	return rules
}

// caseArguments works out the arguments of the programs that run on a case.
type caseArguments struct {
	*draft
	validator     outputValidator
	partialScores bool
}

// of returns the settings that give the validators and the submission their arguments on a case.
func (a caseArguments) of(c problem.Case, rules folderRules) mapping {
	var settings mapping
	set := func(key string, words []string) {
		if a.legacy() && needQuoting(words) {
			a.out.Lose("validators", "an argument with a space in it is split, since this version has no quoting")
		}
		if len(words) > 0 {
			settings.set(key, a.byVersion(yamlList(words), yamlText(strings.Join(words, " "))))
		}
	}
	own := c.Settings
	set(a.byVersion("input_validator_args", "input_validator_flags"), a.forInputValidators(own, rules))
	set(a.byVersion("output_validator_args", "output_validator_flags"), a.forOutputValidator(c, rules))
	if !a.legacy() {
		set("args", own.Args)
	} else if len(own.Args) > 0 {
		a.out.Lose("cases", "this version cannot give a submission arguments")
	}
	if own.Files != nil {
		a.out.Lose("cases", "the files that a case lays in the working folder are not copied")
	}
	return settings
}

// forInputValidators returns one list of arguments, because a package gives all its input validators the same.
func (a caseArguments) forInputValidators(own problem.Settings, rules folderRules) []string {
	var words []string
	validatorArgsOnly := &problem.Settings{ValidatorArgs: own.ValidatorArgs}
	for i, validator := range a.Problem.Validators {
		validator.Args = nil // its run script passes these
		args := validatorArgsOnly.ArgsOf(validator)
		if i == 0 {
			words = args
		} else if !slices.Equal(args, words) {
			a.out.Lose("validators", "every input validator gets the arguments of %s", a.Problem.Validators[0].Name())
		}
	}
	for _, g := range rules.groups {
		if g.Format != nil {
			words = append(words, python.GroupArg(g.Format))
		}
		words = append(words, g.ValidatorArgs...)
	}
	return words
}

func (a caseArguments) forOutputValidator(c problem.Case, rules folderRules) []string {
	var words []string
	switch {
	case a.validator.flagsVary:
		words, _ = defaultValidatorFlags(a.Problem.Checker.ComparerFor(c))
	case a.partialScores:
		words = []string{"gavel:worth=" + decimal(rules.worth), "gavel:credit=" + string(rules.credit)}
	case !a.legacy(): // the legacy version has these flags in problem.yaml
		words = a.validator.flags
	}
	return slices.Concat(words, c.CheckerArgs)
}

// needQuoting reports whether arguments would change if they were joined with spaces and split again.
func needQuoting(args []string) bool {
	return !slices.Equal(args, strings.Fields(strings.Join(args, " ")))
}
