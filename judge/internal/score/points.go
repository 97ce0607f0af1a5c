package score

import (
	"math"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/problem"
)

// roundingError is how far shares of points may be from adding up exactly.
const roundingError = 1e-9

// addPoints scores a tree by its groups' points. Only the finished scores are rounded.
func addPoints(root *problem.Group, cases []Case) Total {
	total := newWalk(cases, pointsOf).total(root)
	total.Score = roundDown(total.Score, total.MaxScore)
	for i, g := range total.Groups {
		total.Groups[i].Score = roundDown(g.Score, g.MaxScore)
	}
	return total
}

func pointsOf(g *problem.Group, members []Group) (problem.Verdict, float64) {
	verdict := firstFailure(members)
	fallsShort := func(member Group) bool {
		return member.Verdict != problem.Accepted || member.Score < member.MaxScore-roundingError
	}
	switch {
	case g.Grading != nil:
		// Such a group has a score only once it has been graded.
		return verdict, 0
	case g.Scoring != problem.AllOrNothing:
		return verdict, aggregate(g.Scoring, members)
	case len(members) == 0 || slices.ContainsFunc(members, fallsShort):
		return verdict, 0
	}
	return verdict, g.Points
}

// roundDown rounds to hundredths. It rounds down so that only a perfect run shows the full score.
func roundDown(score, maxScore float64) float64 {
	if maxScore > 0 && score >= maxScore-roundingError {
		return maxScore
	}
	return math.Floor(score*100+1e-6) / 100
}
