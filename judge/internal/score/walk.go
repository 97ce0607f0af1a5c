package score

import "github.com/gavel-judge/gavel/judge/internal/problem"

// walk works out each group of a tree once, after its members.
type walk struct {
	cases map[string]Case
	done  map[*problem.Group]Group
	// combine gives the verdict and the score of a group, from one result for each of its members.
	combine func(g *problem.Group, members []Group) (problem.Verdict, float64)
}

func newWalk(cases []Case, combine func(*problem.Group, []Group) (problem.Verdict, float64)) *walk {
	w := &walk{cases: make(map[string]Case, len(cases)), done: map[*problem.Group]Group{}, combine: combine}
	for _, c := range cases {
		w.cases[c.Name] = c
	}
	return w
}

// total gives the result of the root, and that of every group within it.
func (w *walk) total(root *problem.Group) Total {
	whole := w.group(root)
	total := Total{Verdict: whole.Verdict, Score: whole.Score, MaxScore: whole.MaxScore}
	for g := range root.All() {
		total.Groups = append(total.Groups, w.group(g))
	}
	return total
}

func (w *walk) group(g *problem.Group) Group {
	if known, ok := w.done[g]; ok {
		return known
	}
	result := Group{Name: g.Name, MaxScore: g.Points}
	members := make([]Group, len(g.Members))
	for i, member := range g.Members {
		members[i] = w.member(g, member)
		result.Passed += members[i].Passed
		result.Cases += members[i].Cases
	}
	result.Verdict, result.Score = w.combine(g, members)

	for _, required := range g.Requires {
		other := w.group(required)
		if other.Verdict != problem.Accepted || other.Blocked != "" {
			result.Score = 0
			result.Blocked = required.Name
			break
		}
	}
	w.done[g] = result
	return result
}

// member gives the result of an inner group, or of a case as if it were a group of one.
func (w *walk) member(parent *problem.Group, member problem.Member) Group {
	if member.Group != nil {
		return w.group(member.Group)
	}
	result := Group{Verdict: problem.Skipped, MaxScore: member.Worth, Cases: 1}
	c, judged := w.cases[member.Case]
	if judged {
		result.Verdict = c.VerdictIn(parent)
	}
	switch {
	case result.Verdict == problem.Accepted:
		result.Score = c.Credit.Of(member.Worth)
		result.Passed = 1
	case parent.Grading != nil && !c.Unanswered:
		result.Score = parent.Grading.RejectScore
	}
	return result
}

// firstFailure gives the verdict of the first member that failed. If none did, it is SKIP when
// some member was not judged, and else AC.
func firstFailure(members []Group) problem.Verdict {
	verdict := problem.Accepted
	for _, member := range members {
		if member.Verdict.Failed() {
			return member.Verdict
		}
		if member.Verdict == problem.Skipped {
			verdict = problem.Skipped
		}
	}
	return verdict
}

// aggregate gives the sum, the least, the most or the average of the members' scores.
func aggregate(scoring problem.Scoring, members []Group) float64 {
	if len(members) == 0 {
		return 0
	}
	score := members[0].Score
	for _, member := range members[1:] {
		switch scoring {
		case problem.Min:
			score = min(score, member.Score)
		case problem.Max:
			score = max(score, member.Score)
		default:
			score += member.Score
		}
	}
	if scoring == problem.Average {
		score /= float64(len(members))
	}
	return score
}
