package icpcwriter

import (
	"path"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/pack/export"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
)

// submission is a solution that is in the package.
type submission struct {
	*export.Solution
	folder string // below submissions, such as "accepted"
	path   string // the folder, followed by the name of the solution's own file or folder
}

// addSubmissions puts each solution in the folder that says what is expected of it, and returns those that have one.
func addSubmissions(d *draft) []submission {
	var added []submission
	for _, s := range d.Solutions {
		folder, whyNot := chooseFolder(d, s)
		if folder == "" {
			d.out.Lose("solutions", "%s is left out%s", s.Name, whyNot)
			continue
		}
		added = append(added, submission{Solution: s, folder: folder, path: addSubmissionFiles(d.out, folder, s.Bundle, added)})
	}
	d.out.Solutions = len(added)
	if !slices.ContainsFunc(added, func(s submission) bool { return s.folder == "accepted" }) {
		d.out.Lose("solutions", "there is no accepted solution, and the format wants one")
	}
	return added
}

// addSubmissionFiles adds a solution to a folder, under a name that no earlier one has. It returns the submission's path.
func addSubmissionFiles(out *export.Package, folder string, b *program.Bundle, earlier []submission) string {
	files := usedFiles(b)
	name := strings.ReplaceAll(safeName(b.Name), ".", "_")
	if len(files) == 1 && (path.Ext(b.Name) != "" || path.Ext(files[0].Name) == "") {
		name = safeName(path.Base(files[0].Name))
	}
	if b.Language.ID == program.Python2 && path.Ext(name) == ".py" {
		name += "2"
	}
	// A file whose name is taken goes into a folder rather than being renamed, because a class may have to match its file.
	hasName := func(s submission) bool { return strings.EqualFold(s.path, path.Join(folder, name)) }
	for slices.ContainsFunc(earlier, hasName) {
		name = strings.ReplaceAll(name, ".", "_") + "_"
	}
	if path.Ext(name) != "" {
		addProgramFiles(out, "submissions/"+folder, []program.File{{Name: name, Data: files[0].Data}})
	} else {
		addProgramFiles(out, path.Join("submissions", folder, name), files)
	}
	return path.Join(folder, name)
}

// chooseFolder returns a solution's folder. If it has none, whyNot is the text that follows "NAME is left out".
func chooseFolder(d *draft, s *export.Solution) (folder, whyNot string) {
	folder, needsTrial := expectedFolder(s.Solution, d.version, d.plan.scored())
	switch {
	case s.ReadError != nil:
		return "", ": " + diag.Findings(s.ReadError)[0].Message
	case s.Bundle == nil:
		return "", ", since it is not source code"
	case needsTrial:
		return observedFolder(s.Outcome, d.plan)
	case folder == "":
		return "", ", since the format cannot expect a compile error"
	}
	return folder, ""
}

// expectedFolder returns the folder that follows from what is expected of a solution, or "" for one that must not compile.
//
// The legacy version may need a trial instead. It has no folder for a solution that may fail in several ways, and with
// scoring it accepts a solution that earns any points, whatever its failures.
func expectedFolder(s problem.Solution, version Version, scored bool) (folder string, needsTrial bool) {
	verdicts, mustFail := expectedFailures(s)
	folder = verdictFolder(verdicts)
	switch {
	case mustPass(s):
		return "accepted", false
	case mustFail && len(verdicts) == 0:
		return "", false
	case version == Legacy && (scored || folder == ""):
		return "", true
	case folder != "":
		return folder, false
	case mustFail:
		return "rejected", false
	}
	return "partially_accepted", false
}

// observedFolder is chooseFolder for a solution that had a trial.
func observedFolder(o *export.Outcome, plan scoringPlan) (folder, whyNot string) {
	folder = verdictFolder(verdictCodes([]problem.Verdict{o.Verdict}))
	switch {
	case o.NotRun != "":
		return "", ", since it must be run to find its folder: " + o.NotRun
	case o.Verdict == problem.Accepted && o.FullScore:
		return "", ", since it may fail, and this version would have it set the time limit"
	case o.Verdict == problem.Accepted || passesSomeGroup(o, plan.groups):
		return "partially_accepted", ""
	case folder == "":
		return "", ", since this version has no folder for " + string(o.Verdict)
	}
	return folder, ""
}

// passesSomeGroup reports whether the graders that addLegacyGroups sets up would accept the outcome.
func passesSomeGroup(o *export.Outcome, groups []flatGroup) bool {
	passed := func(name string) bool { return o.Passed[name] }
	return slices.ContainsFunc(groups, func(g flatGroup) bool {
		accepted := lists.All(g.cases, passed) || g.scoring == problem.Sum && slices.ContainsFunc(g.cases, passed)
		return accepted && lists.All(caseNames(g.requires...), passed)
	})
}

// coversAllCases reports whether an expectation is about the whole run, rather than a group or some cases.
func coversAllCases(x problem.Expectation) bool { return x.Group == nil && x.Cases == nil }

// mustPass reports whether a solution must be accepted on every case, with no demand for a partial score.
func mustPass(s problem.Solution) bool {
	onlyAccepted := []problem.Verdict{problem.Accepted}
	accepted := slices.ContainsFunc(s.Expect, func(x problem.Expectation) bool {
		return coversAllCases(x) && (slices.Equal(x.Verdicts, onlyAccepted) || slices.Equal(x.Permitted, onlyAccepted))
	})
	partial := slices.ContainsFunc(s.Expect, func(x problem.Expectation) bool { return x.Share == problem.PartialScore })
	return accepted && !partial
}

// expectedFailures reports whether a solution must fail, and the codes of the verdicts with which it may.
func expectedFailures(s problem.Solution) (codes []string, mustFail bool) {
	for _, x := range lists.Filter(s.Expect, coversAllCases) {
		for _, verdicts := range [][]problem.Verdict{x.Verdicts, x.Required} {
			if len(verdicts) > 0 && !slices.Contains(verdicts, problem.Accepted) {
				codes = verdictCodes(verdicts)
				mustFail = true
			}
		}
	}
	return codes, mustFail
}

// verdictCodes returns the format's codes for verdicts, sorted. Too much output has two, because judges differ on it,
// and a compile error has none.
func verdictCodes(verdicts []problem.Verdict) []string {
	codesOf := map[problem.Verdict][]string{
		problem.Accepted: {"AC"}, problem.WrongAnswer: {"WA"}, problem.TimeLimit: {"TLE"},
		problem.RuntimeError: {"RTE"}, problem.MemoryLimit: {"RTE"}, problem.OutputLimit: {"WA", "RTE"},
	}
	var codes []string
	for _, v := range verdicts {
		codes = append(codes, codesOf[v]...)
	}
	slices.Sort(codes)
	return slices.Compact(codes)
}

// verdictFolder returns the folder for exactly one kind of failure, and otherwise "".
func verdictFolder(codes []string) string {
	folders := map[string]string{"WA": "wrong_answer", "TLE": "time_limit_exceeded", "RTE": "run_time_error"}
	return folders[strings.Join(codes, " ")]
}
