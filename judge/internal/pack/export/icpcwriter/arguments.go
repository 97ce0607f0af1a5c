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

// caseSettings returns the settings that give the validators and the submission their arguments on a case.
func caseSettings(d *draft, validator outputValidator, c problem.Case, rules folderRules) mapping {
	var settings mapping
	set := func(key string, words []string) {
		if d.legacy() && needQuoting(words) {
			d.out.Lose("validators", "an argument with a space in it is split, since this version has no quoting")
		}
		if len(words) > 0 {
			settings.set(key, d.byVersion(yamlList(words), yamlText(strings.Join(words, " "))))
		}
	}
	own := c.Settings
	set(d.byVersion("input_validator_args", "input_validator_flags"), inputValidatorArgs(d, own, rules))
	set(d.byVersion("output_validator_args", "output_validator_flags"), outputValidatorArgs(d, validator, c, rules))
	if d.legacy() {
		return settings
	}
	set("args", own.Args)
	if isShownSecret(c) {
		settings.set("full_feedback", "true")
	}
	return settings
}

// inputValidatorArgs returns one list of arguments, because a package gives all its input validators the same.
func inputValidatorArgs(d *draft, own problem.Settings, rules folderRules) []string {
	var words []string
	validatorArgsOnly := &problem.Settings{ValidatorArgs: own.ValidatorArgs}
	for i, validator := range d.Problem.Validators {
		validator.Args = nil // its run script passes these
		args := validatorArgsOnly.ArgsOf(validator)
		if i == 0 {
			words = args
		} else if !slices.Equal(args, words) {
			d.out.Lose("validators", "every input validator gets the arguments of %s", d.Problem.Validators[0].Name())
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

func outputValidatorArgs(d *draft, validator outputValidator, c problem.Case, rules folderRules) []string {
	var words []string
	switch {
	case validator.flagsVary:
		words, _ = defaultValidatorFlags(d.Problem.Checker.ComparerFor(c))
	case d.plan.partialScores:
		words = []string{"gavel:worth=" + decimal(rules.worth), "gavel:credit=" + string(rules.credit)}
	case !d.legacy(): // the legacy version has these flags in problem.yaml
		words = validator.flags
	}
	return slices.Concat(words, c.CheckerArgs)
}

// needQuoting reports whether arguments would change if they were joined with spaces and split again.
func needQuoting(args []string) bool {
	return !slices.Equal(args, strings.Fields(strings.Join(args, " ")))
}
