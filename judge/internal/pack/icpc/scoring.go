package icpc

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

const modernKeys = "max_score score_aggregation require_pass scoring"

// readScoring goes by the keys that the package uses, since drafts mix the two ways.
func (l *loader) readScoring(root *folder) {
	graded := root.sets(legacyKeys) || l.legacy && (l.scoring || l.grading.text("on_reject") != "")
	switch modern := root.sets(modernKeys); {
	case modern && !l.scoring:
		l.warn(root.pos, "", `the groups' scores have no effect, since problem.yaml does not say "type: scoring"`)
	case modern && root.sets(legacyKeys):
		l.warn(root.pos, "", "the groups have keys of both the legacy and the newer scoring; the legacy ones have no effect")
		fallthrough
	case modern || l.scoring && !graded:
		l.setScoring(l.scoredRoot(root))
	case graded:
		g := l.gradedGroup(root)
		g.Grading.PassFail, g.Grading.Minimise = !l.scoring, l.grading.text("objective") == "min"
		if n, ok := l.grading["objective"]; ok && !g.Grading.Minimise && n.Text() != "max" {
			n.Reject("", "the objective is min or max")
		}
		l.setScoring(g)
	default:
		l.StopsAtFailure = l.legacy
	}
	if l.Scoring != nil {
		return
	}
	// The package is pass-fail, whatever its output validators could award.
	for _, helper := range []*problem.Helper{l.Interactor, l.Checker.Program} {
		if helper != nil {
			helper.Awards = problem.AwardsNothing
		}
	}
}

func (l *loader) setScoring(root *problem.Group) {
	l.Scoring = root
	l.Cases = problem.InGroups(l.Cases, root)
}

func (l *loader) gradedGroup(f *folder) *problem.Group {
	all := maps.Clone(l.grading) // old packages have the defaults in problem.yaml
	maps.Copy(all, f.all)
	rules := &problem.Grading{Break: true, Rule: problem.WorstError, Range: problem.Range{Low: math.Inf(-1), High: math.Inf(1)}}
	g := &problem.Group{Name: f.name, Pos: f.pos, Scoring: problem.Sum, Unbounded: true, NeedsScore: l.customScore && l.scoring, Grading: rules}
	worth := 1.0
	for key, n := range all {
		switch key {
		case "on_reject":
			if rules.Break = n.Text() == "break" || n.Text() == "first_error"; !rules.Break && !slices.Contains([]string{"continue", "grade", "worst_error"}, n.Text()) {
				n.Reject("", "on_reject is break or continue")
			}
		case "accept_score":
			worth = n.Float()
		case "reject_score":
			rules.RejectScore = n.Float()
		case "range":
			rules.Range = readRange(n)
		}
	}
	if high := rules.Range.High; !math.IsInf(high, 0) && l.grading.text("objective") != "min" {
		g.Points = high
	}
	l.readGrader(g, all)
	for _, it := range f.items {
		if it.folder != nil {
			g.Members = append(g.Members, problem.Member{Group: l.gradedGroup(it.folder)})
		} else {
			g.Members = append(g.Members, problem.Member{Case: it.one.Name, Worth: worth})
		}
	}
	return g
}

func readRange(n yamlnode.Node) problem.Range {
	if ends := words(n); len(ends) == 1 || len(ends) == 2 {
		low, err1 := strconv.ParseFloat(ends[0], 64)
		high, err2 := strconv.ParseFloat(ends[len(ends)-1], 64)
		if err1 == nil && err2 == nil && low <= high {
			return problem.Range{Low: low, High: high}
		}
	}
	n.Reject("", "a range is two numbers, the lower first")
	return problem.Range{}
}

func (l *loader) readGrader(g *problem.Group, f fields) {
	var flags []string
	if n, ok := f["grader_flags"]; ok {
		flags = words(n)
	}
	if kind := cmp.Or(f.text("grading"), "default"); kind != "default" {
		graders := l.programsIn(l.path("graders"))
		if kind != "custom" || len(graders) != 1 {
			f["grading"].Reject("", `grading is "default", or "custom" with exactly one program in graders/`)
			return
		}
		if l.grader == nil {
			l.grader = l.helper(graders[0]).Source
		}
		g.Grading.Grader = &problem.Helper{Source: l.grader, Args: flags}
		return
	}
	for _, flag := range flags {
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
			g.Grading.IgnoreSample = g.Name == ""
		default:
			l.warn(f["grader_flags"].Pos(), "", "the default grader has no flag %q", flag)
		}
	}
}

// scoredRoot is the samples, which give nothing, and the secret cases.
func (l *loader) scoredRoot(root *folder) *problem.Group {
	top, named := &problem.Group{Scoring: problem.Sum}, map[string]*problem.Group{}
	for _, it := range root.items {
		g := &problem.Group{Name: it.folder.name, Pos: it.folder.pos, Scoring: problem.AllOrNothing, Unbounded: true}
		if g.Name == "sample" {
			g.Members = g.Shares(it.folder.cases())
		} else {
			g = l.scoredGroup(it.folder, 100, named)
			top.Points, top.Unbounded = g.Points, g.Unbounded
		}
		named[g.Name], top.Members = g, append(top.Members, problem.Member{Group: g})
	}
	// In the drafts that had "scoring", score.txt was a share of a bounded case.
	if helper := cmp.Or(l.Interactor, l.Checker.Program); helper != nil && l.draft && root.sets("scoring") && !top.Unbounded {
		helper.Scale = problem.Fraction
	}
	return top
}

// scoreFields gives the drafts' keys the names that they have now.
func (l *loader) scoreFields(f *folder) fields {
	own := maps.Clone(f.own)
	names := map[string]string{
		"score": "max_score", "max_score": "max_score", "aggregation": "score_aggregation", "require-pass": "require_pass", "require_pass": "require_pass",
	}
	for key, n := range l.within(f.own, "scoring", "score max_score aggregation require-pass require_pass") {
		own[names[key]] = n
	}
	return own
}

// scoredGroup makes a group that has so many points unless it says otherwise. Infinity stands for unbounded.
func (l *loader) scoredGroup(f *folder, points float64, named map[string]*problem.Group) *problem.Group {
	own := l.scoreFields(f)
	g := &problem.Group{Name: f.name, Pos: f.pos, Scoring: problem.AllOrNothing}
	if f.name == "secret" {
		g.Scoring = problem.Sum
	}
	if n, ok := own["max_score"]; ok {
		points = maxScore(n)
	}
	if g.Unbounded = math.IsInf(points, 0); !g.Unbounded {
		g.Points = points
	}
	if n, ok := own["score_aggregation"]; ok {
		if g.Scoring, ok = map[string]problem.Scoring{"pass-fail": problem.AllOrNothing, "sum": problem.Sum, "min": problem.Min}[n.Text()]; !ok {
			n.Reject("", "the aggregation is pass-fail, sum or min")
		}
	}
	if g.Unbounded && g.Scoring == problem.AllOrNothing {
		l.warn(f.pos, `give it a "max_score"`, "the pass-fail group %s is unbounded, so it gives no points", f.name)
	}
	if n, ok := own["require_pass"]; ok {
		l.readRequired(g, n, named)
	}
	if n, ok := own.first("static_validation_score", "static_validation"); ok {
		l.warn(n.Pos(), "", "static validation is not run, so the cases alone decide the score of %s", f.name)
	}
	l.fillScored(g, f, named)
	return g
}

func maxScore(n yamlnode.Node) float64 {
	if n.Text() == "unbounded" {
		return math.Inf(1)
	}
	return between(n, 0, 1e9)
}

func (l *loader) readRequired(g *problem.Group, n yamlnode.Node, named map[string]*problem.Group) {
	for _, name := range words(n) {
		switch required := cmp.Or(named[strings.TrimPrefix(name, "data/")], named["secret/"+name]); {
		case required != nil:
			g.Requires = append(g.Requires, required)
		case name != "sample": // there may be no samples
			n.Reject(diag.Suggest(name, slices.Sorted(maps.Keys(named))), "no group before this one is named %q", name)
		}
	}
}

func (l *loader) fillScored(g *problem.Group, f *folder, named map[string]*problem.Group) {
	var cases []problem.Case
	var groups []*folder
	stated, unstated := 0.0, 0
	for _, it := range f.items {
		switch {
		case it.folder == nil:
			cases = append(cases, it.one)
		case !it.folder.declared && !it.folder.sets(modernKeys) || f.name != "secret" && !it.folder.sets(modernKeys):
			cases = append(cases, it.folder.cases()...)
		default:
			groups = append(groups, it.folder)
			if n, ok := l.scoreFields(it.folder)["max_score"]; ok {
				stated += maxScore(n)
			} else {
				unstated++
			}
		}
	}
	// The members that state no score share what is left.
	share := g.Points
	if g.Scoring == problem.Sum {
		share = max(g.Points-stated, 0) / float64(max(unstated+len(cases), 1))
		if stated > g.Points && !g.Unbounded {
			l.warn(f.pos, "", "the groups in %s give up to %v points, which is more than its own %v", f.name, stated, g.Points)
		}
	}
	g.NeedsScore = g.Unbounded && g.Scoring != problem.AllOrNothing
	for _, c := range cases {
		g.Members = append(g.Members, problem.Member{Case: c.Name, Worth: share})
	}
	if g.Unbounded {
		share = math.Inf(1)
	}
	for _, inner := range groups {
		named[inner.name] = l.scoredGroup(inner, share, named)
		g.Members = append(g.Members, problem.Member{Group: named[inner.name]})
	}
}
