package icpc

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// defaultPoints is what secret/ gives, unless it says otherwise.
const defaultPoints = 100

// scoredGroups makes the groups of the newer formats, in which each has a number of points to give.
// Within this file, infinite points stand for an unbounded group.
type scoredGroups struct {
	report *findings
	// byName has the groups that are complete. A group can require only those.
	byName map[string]*problem.Group
}

// root makes the group of data/ itself. It holds the samples, which give no points, and the secret cases.
func (b scoredGroups) root(data *folder) *problem.Group {
	root := &problem.Group{Scoring: problem.Sum}
	for _, it := range data.items {
		var g *problem.Group
		if it.folder.name == "sample" {
			g = &problem.Group{Name: it.folder.name, Pos: it.folder.pos, Scoring: problem.AllOrNothing, Unbounded: true}
			g.Members = g.Shares(it.folder.cases())
		} else {
			g = b.group(it.folder, defaultPoints)
			root.Points = g.Points
			root.Unbounded = g.Unbounded
		}
		b.addGroup(root, g)
	}
	return root
}

// addGroup makes a complete group a member of another.
func (b scoredGroups) addGroup(outer, inner *problem.Group) {
	b.byName[inner.Name] = inner
	outer.Members = append(outer.Members, problem.Member{Group: inner})
}

// group makes the group of a folder. It gets the points that are passed, unless the folder states its own.
func (b scoredGroups) group(f *folder, points float64) *problem.Group {
	settings := b.settingsOf(f)
	g := &problem.Group{Name: f.name, Pos: f.pos, Scoring: problem.AllOrNothing}
	if f.name == "secret" {
		g.Scoring = problem.Sum
	}
	if n, ok := settings["max_score"]; ok {
		points = readMaxScore(n)
	}
	g.Unbounded = math.IsInf(points, 0)
	if !g.Unbounded {
		g.Points = points
	}
	if n, ok := settings["score_aggregation"]; ok {
		g.Scoring = readAggregation(n)
	}
	g.NeedsScore = g.Unbounded && g.Scoring != problem.AllOrNothing
	if g.Unbounded && g.Scoring == problem.AllOrNothing {
		b.report.warn(f.pos, `give it a "max_score"`, "the pass-fail group %s is unbounded, so it gives no points", f.name)
	}
	if n, ok := settings["require_pass"]; ok {
		g.Requires = b.readRequired(n)
	}
	if n, ok := settings.first("static_validation_score", "static_validation"); ok {
		b.report.warn(n.Pos(), "", "static validation is not run, so the cases alone decide the score of %s", f.name)
	}
	b.addMembers(g, f)
	return g
}

// settingsOf returns a folder's own settings, since those of scoring are not inherited. What the
// drafts put under "scoring" comes back under the keys of 2025-09.
func (b scoredGroups) settingsOf(f *folder) fields {
	settings := maps.Clone(f.own)
	draft := f.own.nested("scoring", "score max_score aggregation require-pass require_pass", b.report)
	if n, ok := draft.first("max_score", "score"); ok {
		settings["max_score"] = n
	}
	if n, ok := draft["aggregation"]; ok {
		settings["score_aggregation"] = n
	}
	if n, ok := draft.first("require_pass", "require-pass"); ok {
		settings["require_pass"] = n
	}
	return settings
}

func readMaxScore(n yamlnode.Node) float64 {
	if n.Text() == "unbounded" {
		return math.Inf(1)
	}
	return numberBetween(n, 0, 1e9)
}

func readAggregation(n yamlnode.Node) problem.Scoring {
	switch n.Text() {
	case "pass-fail":
		return problem.AllOrNothing
	case "sum":
		return problem.Sum
	case "min":
		return problem.Min
	}
	n.Reject("", "the aggregation is pass-fail, sum or min")
	return ""
}

// readRequired finds the groups that "require_pass" names. A name may start at the top of the
// package, at data/ or at secret/.
func (b scoredGroups) readRequired(n yamlnode.Node) []*problem.Group {
	var required []*problem.Group
	for _, name := range words(n) {
		g := cmp.Or(b.byName[strings.TrimPrefix(name, "data/")], b.byName["secret/"+name])
		switch {
		case g != nil:
			required = append(required, g)
		case name == "sample": // The package has no samples, so there are none to pass.
		default:
			hint := diag.Suggest(name, slices.Sorted(maps.Keys(b.byName)))
			n.Reject(hint, "no group before this one is named %q", name)
		}
	}
	return required
}

// addMembers adds a folder's cases to its group, and then its inner groups.
func (b scoredGroups) addMembers(g *problem.Group, f *folder) {
	cases, innerGroups := splitMembers(f)
	share := b.memberShare(g, len(cases), innerGroups)
	for _, c := range cases {
		g.Members = append(g.Members, problem.Member{Case: c.Name, Worth: share})
	}
	if g.Unbounded {
		share = math.Inf(1)
	}
	for _, inner := range innerGroups {
		b.addGroup(g, b.group(inner, share))
	}
}

// splitMembers returns the cases that count directly for a folder's group, and the inner folders
// that are groups themselves. Any other inner folder only keeps cases together.
func splitMembers(f *folder) (cases []problem.Case, innerGroups []*folder) {
	for _, it := range f.items {
		switch {
		case it.folder == nil:
			cases = append(cases, it.testCase)
		case it.folder.uses(scoredKeys), f.name == "secret" && it.folder.hasSettingsFile:
			innerGroups = append(innerGroups, it.folder)
		default:
			cases = append(cases, it.folder.cases()...)
		}
	}
	return cases, innerGroups
}

// memberShare returns the points of each member that states none. In a sum, those members share
// equally what the others leave. In any other group, each is worth the whole.
func (b scoredGroups) memberShare(g *problem.Group, cases int, innerGroups []*folder) float64 {
	stated := 0.0
	sharing := cases
	for _, inner := range innerGroups {
		if n, ok := b.settingsOf(inner)["max_score"]; ok {
			stated += readMaxScore(n)
		} else {
			sharing++
		}
	}
	if g.Scoring != problem.Sum {
		return g.Points
	}
	if stated > g.Points && !g.Unbounded {
		b.report.warn(g.Pos, "", "the groups in %s give up to %v points, which is more than its own %v", g.Name, stated, g.Points)
	}
	return max(g.Points-stated, 0) / float64(max(sharing, 1))
}
