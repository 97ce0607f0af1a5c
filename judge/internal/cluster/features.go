package cluster

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/compare"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
)

// A feature is a rule of judging that some released workers lack. A job that needs one lists it
// among the languages of its queue. Such a worker knows no language by that name, and so leaves
// the job to a newer one.
const (
	// cmsFeature is the protocol of CMS for checkers.
	cmsFeature = "protocol:cms"
	// checkerArgsFeature is the rule that an interactor with a checker beside it does not get a case's checker arguments.
	checkerArgsFeature = "checker_args"
	// outcomesFeature is what a case expects besides its output: output files and an exit status.
	outcomesFeature = "output_files,exit_code"
	// comparersFeature is the modes and the options of comparers that forgive more than letter case and a tolerance.
	comparersFeature = "forgiving_checkers"
	// memcheckFeature is the memory check.
	memcheckFeature = "memcheck"
	// buildRulesFeature is what a problem asks of a build: its own flags, make, and forbidden calls.
	buildRulesFeature = "build,forbid"
)

// allFeatures lists the features of this release.
func allFeatures() []string {
	return []string{cmsFeature, checkerArgsFeature, outcomesFeature, comparersFeature, memcheckFeature, buildRulesFeature}
}

func isFeature(name string) bool { return slices.Contains(allFeatures(), name) }

// features lists those that a worker must have to judge the problem.
func (s *problemSnapshot) features() []string {
	var features []string
	hasCMSChecker := slices.ContainsFunc(s.Checkers, func(h helperSnapshot) bool { return h.Protocol == problem.CMS })
	if hasCMSChecker {
		features = append(features, cmsFeature)
	}
	hasCheckerArgs := slices.ContainsFunc(s.Cases, func(c caseSnapshot) bool { return len(c.CheckerArgs) > 0 })
	if s.ChecksResult && hasCheckerArgs {
		features = append(features, checkerArgsFeature)
	}
	if s.ExitCode.Rule != "" || slices.ContainsFunc(s.Cases, caseSnapshot.expectsMoreThanOutput) {
		features = append(features, outcomesFeature)
	}
	if slices.ContainsFunc(s.Cases, caseSnapshot.hasForgivingComparer) {
		features = append(features, comparersFeature)
	}
	if slices.ContainsFunc(s.Cases, func(c caseSnapshot) bool { return c.Memcheck }) {
		features = append(features, memcheckFeature)
	}
	return features
}

func (s caseSnapshot) expectsMoreThanOutput() bool {
	return s.ExitCode.Rule != "" || len(s.OutputFiles) > 0
}

// hasForgivingComparer reports whether the comparer has a mode or an option that not every worker knows.
// It clears those that all know, so that a new one counts by itself.
func (s caseSnapshot) hasForgivingComparer() bool {
	rest := s.Comparer
	knownToAll := []compare.Mode{compare.Tokens, compare.Lines, compare.Exact, compare.UnorderedLines, compare.UnorderedTokens}
	if slices.Contains(knownToAll, rest.Mode) {
		rest.Mode = ""
	}
	rest.IgnoreCase = false
	rest.Absolute, rest.Relative = 0, 0
	rest.ExactIntegers, rest.Doubles = false, false
	rest.Raw, rest.ExactSpaces = false, false
	return rest != compare.Options{}
}

// needsOf lists the language, the tools and the features that a worker must have to build a submission.
func needsOf(submission *program.PackedSource) []string {
	needs := []string{submission.Language}
	rules := submission.Rules
	if rules.Any() {
		needs = append(needs, buildRulesFeature)
	}
	if rules.Make != nil {
		needs = append(needs, program.MakeLanguage().ID)
	}
	return needs
}
