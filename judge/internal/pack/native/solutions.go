package native

import (
	"path"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/problem"
)

// writeSolutions saves the solutions and the reference, and adds them to the spec. It returns how many solutions it saved.
func writeSolutions(d *draft, programs *programWriter, groups *groupList, spec *specYAML) (saved int) {
	spec.Solutions = map[string]expectationYAML{}
	dir := "reference/" + d.stage.id
	reference := d.Problem.Reference
	for _, s := range d.Problem.Solutions {
		folder, expected := translateExpectations(d, groups, s)
		name, err := programs.solution(path.Join(dir, folder), s)
		if err != nil {
			d.lose("the solution %s: %v", s.Name, err)
			continue
		}
		saved++
		if expected.Verdict != nil || expected.Score != "" || len(expected.Groups) > 0 {
			spec.Solutions[strings.TrimPrefix(name, dir+"/")] = expected
		}
		if reference != nil && s.Source.Path == reference.Path {
			spec.Reference = &helperYAML{Path: relativeToSpec(name)}
		}
	}
	if reference != nil && spec.Reference == nil {
		h := programs.helper(problem.Helper{Source: reference})
		spec.Reference = &helperYAML{Path: h.Program, Language: h.Language, Entry: h.Entry}
	}
	return saved
}

// translateExpectations chooses a solution's folder, and returns the expectations that the folder does not imply.
func translateExpectations(d *draft, groups *groupList, s problem.Solution) (folder string, expected expectationYAML) {
	expected.Groups = map[string]groupExpectation{}
	verdicts := anyVerdict()
	var share problem.Share
	for _, e := range s.Expect {
		loseUnsupportedExpectation(d, s, e)
		if e.Group != nil {
			expectInGroup(d, s, e, groups.equivalent[e.Group], expected.Groups)
		}
		if e.Group != nil || e.Cases != nil {
			continue
		}
		verdicts = allowedVerdicts(verdicts, e)
		if e.Score != nil {
			expected.Score = scoreRange(*e.Score)
		}
		// Where points were measured, the full score is what the best solution earns. A lenient expectation of the full
		// score must not turn into a demand to match that solution.
		if e.Share == problem.PartialScore || e.Share != "" && (!e.Lenient || !groups.pointsAreMeasured) {
			share = e.Share
		}
	}
	if len(verdicts) == 0 {
		d.lose("the verdicts expected of %s: they contradict each other", s.Name)
		verdicts = anyVerdict()
	}
	if share == "" && isOnlyAccepted(verdicts) && !isJudgedByProgram(d.Problem) {
		share = problem.FullScore // a built-in checker awards nothing less
	}

	folder = solutionFolder(s.Folder, verdicts, share)
	implied := problem.FolderExpectation(folder)
	otherVerdicts := share != problem.PartialScore && !slices.Equal(verdicts, allowedVerdicts(anyVerdict(), implied))
	otherShare := share != implied.Share && expected.Score == ""
	if otherVerdicts || otherShare {
		expected.Verdict = verdicts // in a spec, this replaces all that the folder implies
	}
	return folder, expected
}

// solutionFolder keeps a solution's folder from the package, if a workspace knows that folder and it fits.
func solutionFolder(original string, verdicts []problem.Verdict, share problem.Share) string {
	isKnown := !slices.Contains(problem.FolderExpectation(original).Verdicts, "")
	switch {
	case share == problem.PartialScore:
		return "partially_accepted"
	case original == "accepted" && !slices.Contains(verdicts, problem.Accepted):
		return "rejected"
	case isKnown:
		return original
	case isOnlyAccepted(verdicts):
		return "accepted"
	}
	return "rejected"
}

// loseUnsupportedExpectation records the parts of an expectation that a spec has no key for.
func loseUnsupportedExpectation(d *draft, s problem.Solution, e problem.Expectation) {
	if e.Cases != nil {
		d.lose("what is expected of %s on single cases", s.Name)
	}
	if e.Message != "" {
		d.lose("the message expected of %s", s.Name)
	}
	if e.Untimed && e.Share != problem.PartialScore || e.Timed || e.TooSlow {
		d.lose("the part that %s has in the time limit", s.Name)
	}
	if len(e.Permitted) > 1 || len(e.Required) > 0 && !isOnlyAccepted(e.Required) {
		d.lose("the verdicts expected of solutions after their first failure: that one alone is checked")
	}
}

// expectInGroup adds an expectation about a group to byGroup. g is that group in the spec, or nil if it has none.
func expectInGroup(d *draft, s problem.Solution, e problem.Expectation, g *flatGroup, byGroup map[string]groupExpectation) {
	if g == nil {
		d.lose("what is expected of %s in the group %s", s.Name, e.Group.Name)
		return
	}
	expected := byGroup[g.Name]
	if expected.verdicts == nil {
		expected.verdicts = anyVerdict()
	}
	expected.verdicts = allowedVerdicts(expected.verdicts, e)
	if e.Score != nil && g.isPlaceholder {
		d.lose("the score expected of %s in the group %s, whose points now lie in its parts", s.Name, g.Name)
	} else if e.Score != nil {
		expected.score = scoreRange(*e.Score)
	}
	restrictsVerdict := len(expected.verdicts) < len(anyVerdict())
	if expected.score != "" && restrictsVerdict {
		d.lose("the verdict expected of %s in the group %s: its score is checked", s.Name, g.Name)
	}
	if expected.score != "" || restrictsVerdict && len(expected.verdicts) > 0 {
		byGroup[g.Name] = expected
	}
}

// anyVerdict lists the verdicts that a program which compiles can get.
func anyVerdict() []problem.Verdict {
	return append([]problem.Verdict{problem.Accepted}, problem.Failures()...)
}

func isOnlyAccepted(verdicts []problem.Verdict) bool {
	return slices.Equal(verdicts, []problem.Verdict{problem.Accepted})
}

// allowedVerdicts returns those of the verdicts that a run can have if e holds.
func allowedVerdicts(verdicts []problem.Verdict, e problem.Expectation) []problem.Verdict {
	if slices.Contains(e.Verdicts, problem.CompileError) {
		return e.Verdicts
	}
	excludes := func(list []problem.Verdict, v problem.Verdict) bool { return list != nil && !slices.Contains(list, v) }
	return slices.DeleteFunc(slices.Clone(verdicts), func(v problem.Verdict) bool {
		return excludes(e.Verdicts, v) || excludes(e.Permitted, v) || v == problem.Accepted && excludes(e.Required, v)
	})
}

func scoreRange(r problem.Range) string {
	if r.Low == r.High {
		return decimal(r.Low)
	}
	return decimal(r.Low) + ".." + decimal(r.High)
}
