package cluster

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/problem"
)

// A feature is a rule of judging that some released workers lack. A job that needs one lists it
// among the languages of its queue. Such a worker knows no language by that name, and so leaves
// the job to a newer one.
const (
	// cmsFeature is the protocol of CMS for checkers.
	cmsFeature = "protocol:cms"
	// checkerArgsFeature is the rule that an interactor with a checker beside it does not get a case's checker arguments.
	checkerArgsFeature = "checker_args"
)

// allFeatures lists the features of this release.
func allFeatures() []string { return []string{cmsFeature, checkerArgsFeature} }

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
	return features
}
