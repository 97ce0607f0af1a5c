package icpcwriter

import (
	"bytes"
	"math"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/pack/export"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
)

// scoringPlan says how the package is scored.
type scoringPlan struct {
	groups []flatGroup // none for a pass-fail problem
	// partialScores means that the checker or the interactor may award a part of what a case is worth.
	partialScores bool
}

// scored reports whether the package has points, rather than being pass-fail.
func (s scoringPlan) scored() bool { return len(s.groups) > 0 }

// isPassFail reports whether the current version's pass-fail aggregation, which has no partial scores, can score a group.
func (s scoringPlan) isPassFail(g flatGroup) bool {
	return g.scoring == problem.AllOrNothing && !g.unbounded && (!s.partialScores || g.points == 0)
}

// passFailGroup returns the pass-fail group that passes exactly when g does, or nil.
func (s scoringPlan) passFailGroup(g *problem.Group) *flatGroup {
	for i, flat := range s.groups {
		if s.isPassFail(flat) && flat.comesFrom(g) {
			return &s.groups[i]
		}
	}
	return nil
}

// planScoring decides which groups the package has, and names their folders.
func planScoring(d *draft) scoringPlan {
	plan := scoringPlan{partialScores: awardsPartialScores(d)}
	root := scoringTree(d, plan.partialScores)
	if root == nil {
		return plan
	}
	plan.groups = flatten(d, root)
	if !d.legacy() {
		plan = withRequiredCopies(plan)
	}
	for i := range plan.groups {
		g := &plan.groups[i]
		g.folder = "secret/" + numberedName(i, len(plan.groups), strings.TrimPrefix(g.name, "secret/"))
		if d.legacy() || g.unbounded {
			continue
		}
		whole := math.Round(g.points)
		if math.Abs(whole-g.points) > 1e-9 {
			d.out.Lose("scoring", "%s is worth %v points and not %.6g, since this version wants whole numbers",
				g.folder, whole, g.points)
		}
		g.points = whole
	}
	return plan
}

// scoringTree returns the problem's groups with plain points and no graders, or nil for a pass-fail problem.
func scoringTree(d *draft, partialScores bool) *problem.Group {
	p := d.Problem
	grading := p.Grading()
	switch {
	case grading != nil && grading.PassFail:
		loseVerdictRules(d, p.RootGroup)
		return nil
	case grading != nil:
		if !d.legacy() {
			d.out.Lose("verdicts", "a solution that the graders accept with part of the score gets the verdict of its first failure")
		}
		return withoutGraders(d, p.RootGroup, partialScores)
	case p.RootGroup != nil:
		return p.RootGroup
	case partialScores || slices.ContainsFunc(p.Solutions, expectsScore):
		all := &problem.Group{Name: "all", Points: 100, Scoring: problem.Sum}
		all.Members = all.Shares(d.Cases)
		return all
	}
	return nil
}

func expectsScore(s problem.Solution) bool {
	return slices.ContainsFunc(s.Expect, func(x problem.Expectation) bool {
		return x.Score != nil || x.Share == problem.PartialScore
	})
}

// withRequiredCopies adds the groups that require_pass needs. That key can name only an earlier pass-fail group, so any
// other required group gets a pass-fail copy without points, just before the first group that requires it.
func withRequiredCopies(plan scoringPlan) scoringPlan {
	result := scoringPlan{partialScores: plan.partialScores}
	for _, g := range plan.groups {
		for _, required := range g.requires {
			cases := caseNames(required)
			if len(cases) > 0 && result.passFailGroup(required) == nil {
				result.groups = append(result.groups, flatGroup{
					name: required.Name + "-passed", scoring: problem.AllOrNothing, cases: cases,
					ancestry: []*problem.Group{required}, isCopy: true,
				})
			}
		}
		result.groups = append(result.groups, g)
	}
	return result
}

// awardsPartialScores guesses from the spec and the sources whether the checker or the interactor awards partial scores.
// If it misses one, the adapter script reports a judge error rather than a wrong score.
func awardsPartialScores(d *draft) bool {
	p := d.Problem
	if grading := p.Grading(); grading != nil {
		return !grading.PassFail && p.RootGroup.NeedsScore
	}
	return slices.ContainsFunc(d.judgingPrograms(), func(judging *export.Program) bool {
		mayAward := judging.Protocol == problem.CMS || mentionsScores(judging.Bundle)
		return judging.Awards == problem.AwardsPoints || judging.Awards == problem.AwardsUnknown && mayAward
	})
}

// mentionsScores reports whether a program's source has one of the usual ways to award a score.
func mentionsScores(b *program.Bundle) bool {
	awards := regexp.MustCompile(`\bquitp\w*\s*\(|\b_pc\s*\(|\b_points\b|partially correct` +
		`|["']points[ "']|echo points |score(_multiplier)?\.txt`)
	return slices.ContainsFunc(b.Files, func(f program.File) bool {
		// These libraries have code to award points whether or not the program calls it.
		isLibrary := slices.Contains([]string{"testlib.h", "validate.h", "validation.h"}, path.Base(f.Name))
		return !isLibrary && awards.Match(f.Data) || b.IsSource(f) && bytes.Contains(f.Data, []byte("accept_with_score("))
	})
}
