package icpc

import (
	"cmp"
	"math"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
)

// gradedGroups makes the groups of the legacy format, in which every folder is a group with a grader.
type gradedGroups struct {
	config   config
	programs programFinder
	report   *findings
	// customGrader is the program in graders/, once a group has asked for it. All groups share it.
	customGrader *program.Source
}

// root makes the group of data/ itself.
func (b *gradedGroups) root(data *folder) *problem.Group {
	g := b.group(data)
	g.Grading.PassFail = !b.config.scoring
	g.Grading.Minimise = b.minimises()
	if n, ok := b.config.grading["objective"]; ok && n.Text() != "min" && n.Text() != "max" {
		n.Reject("", "the objective is min or max")
	}
	return g
}

func (b *gradedGroups) minimises() bool { return b.config.grading.text("objective") == "min" }

// group makes the group of a folder, with those of the folders below it.
func (b *gradedGroups) group(f *folder) *problem.Group {
	// Old packages have the defaults of these settings in problem.yaml.
	settings := inherit(b.config.grading, f.effective)
	g := &problem.Group{
		Name:       f.name,
		Pos:        f.pos,
		Scoring:    problem.Sum,
		Unbounded:  true,
		NeedsScore: b.config.customScore && b.config.scoring,
		Grading:    readGrading(settings),
	}
	highest := g.Grading.Range.High
	if !math.IsInf(highest, 0) && !b.minimises() {
		g.Points = highest
	}
	worth := 1.0
	if n, ok := settings["accept_score"]; ok {
		worth = n.Float()
	}
	b.readGrader(g, settings)

	for _, it := range f.items {
		if it.folder != nil {
			g.Members = append(g.Members, problem.Member{Group: b.group(it.folder)})
		} else {
			g.Members = append(g.Members, problem.Member{Case: it.testCase.Name, Worth: worth})
		}
	}
	return g
}

// readGrading reads the settings that hold whichever grader a group has.
func readGrading(settings fields) *problem.Grading {
	grading := &problem.Grading{
		Break: true,
		Rule:  problem.WorstError,
		Range: problem.Range{Low: math.Inf(-1), High: math.Inf(1)},
	}
	if n, ok := settings["on_reject"]; ok {
		switch n.Text() {
		case "break", "first_error":
		case "continue", "grade", "worst_error":
			grading.Break = false
		default:
			n.Reject("", "on_reject is break or continue")
		}
	}
	if n, ok := settings["reject_score"]; ok {
		grading.RejectScore = n.Float()
	}
	if n, ok := settings["range"]; ok {
		grading.Range = readRange(n)
	}
	return grading
}

// readGrader gives a group the package's own grader, or the rules of the default one.
func (b *gradedGroups) readGrader(g *problem.Group, settings fields) {
	flags := settings.words("grader_flags")
	kind := cmp.Or(settings.text("grading"), "default")
	if kind == "default" {
		for _, flag := range flags {
			known := applyGraderFlag(g, flag)
			if !known {
				b.report.warn(settings["grader_flags"].Pos(), "", "the default grader has no flag %q", flag)
			}
		}
		return
	}

	graders := b.programs.list(b.programs.files.path("graders"))
	if kind != "custom" || len(graders) != 1 {
		settings["grading"].Reject("", `grading is "default", or "custom" with exactly one program in graders/`)
		return
	}
	if b.customGrader == nil {
		b.customGrader = b.programs.helper(graders[0]).Source
	}
	g.Grading.Grader = &problem.Helper{Source: b.customGrader, Args: flags}
}

// applyGraderFlag changes a group as a flag of the default grader says, and reports whether there is such a flag.
func applyGraderFlag(g *problem.Group, flag string) bool {
	switch flag {
	case "sum", "avg", "min", "max":
		g.Scoring = problem.Scoring(flag)
	case "worst_error", "first_error", "always_accept":
		g.Grading.Rule = problem.VerdictRule(flag)
	case "no_errors":
		g.Grading.Rule = problem.WorstError
	case "accept_if_any_accepted":
		g.Grading.AnyAccepted = true
	case "ignore_sample":
		if g.Name == "" { // Only the root holds the samples.
			g.Grading.Ignored = "sample"
		}
	default:
		return false
	}
	return true
}
