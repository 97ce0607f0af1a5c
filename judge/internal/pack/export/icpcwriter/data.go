package icpcwriter

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/pack/export"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// placedCase says where a case is in the package. A case that is in several groups is placed several times.
type placedCase struct {
	name string
	path string // below data, and without an extension
}

// dataWriter writes the folder data: the cases, the settings of their groups, and the tests of the validators.
type dataWriter struct {
	*draft
	validator outputValidator
	placed    []placedCase
}

// addData writes the folder data, and returns where the cases are.
func addData(d *draft, validator outputValidator) []placedCase {
	w := &dataWriter{draft: d, validator: validator}
	var samples, secret []string
	for _, c := range d.Cases {
		if isShownSample(c) {
			samples = append(samples, c.Name)
		} else {
			secret = append(secret, c.Name)
		}
	}
	if len(samples) > 0 {
		w.addSamples(samples)
	}
	switch {
	case !d.plan.scored() && len(secret) == 0:
		w.addFolder("secret", samples, nil, folderRules{}) // the format needs at least one secret case
	case !d.plan.scored():
		w.addFolder("secret", secret, nil, folderRules{})
	case d.legacy():
		w.addLegacyGroups()
	default:
		w.addGroups()
	}
	w.addCaseFiles()
	w.addValidatorTests()
	return w.placed
}

func (w *dataWriter) addSamples(names []string) {
	var settings mapping
	if w.legacy() && w.plan.scored() {
		settings = mapping{{"grader_flags", "first_error"}, {"accept_score", "0"}, {"range", "0 0"}}
	}
	w.addFolder("sample", names, settings, folderRules{credit: creditNone})
	if w.Problem.Interactor != nil || w.Problem.Passes > 1 {
		w.out.Lose("samples", "there are no .interaction files, so a judge may show contestants the samples' hidden input")
	}
}

// addGroups lays out the scored groups in the current version.
func (w *dataWriter) addGroups() {
	w.addSettings("secret", mapping{{"max_score", w.maxScore(w.plan.groups...)}, {"score_aggregation", "sum"}})
	for _, g := range w.plan.groups {
		aggregation := "min"
		if w.plan.isPassFail(g) {
			aggregation = "pass-fail"
		} else if g.scoring == problem.Sum {
			aggregation = "sum"
		}
		settings := mapping{{"max_score", w.maxScore(g)}, {"score_aggregation", aggregation}}
		var requiredFolders []string
		for _, required := range g.requires {
			if flat := w.plan.passFailGroup(required); flat != nil {
				requiredFolders = append(requiredFolders, flat.folder)
			}
		}
		if requiredFolders != nil {
			settings.set("require_pass", yamlList(requiredFolders))
		}
		w.addFolder(g.folder, g.cases, settings, rulesOf(g))
	}
}

// addLegacyGroups lays out the scored groups in the legacy version. That version disregards the score of a group that is
// not accepted, so a sum is accepted as soon as any member is. Folders inherit settings, so each one states them all.
func (w *dataWriter) addLegacyGroups() {
	const sumFlags, minFlags = "sum first_error accept_if_any_accepted", "min first_error"
	grading := func(onReject, flags string, groups ...flatGroup) mapping {
		return mapping{{"on_reject", onReject}, {"grader_flags", flags}, {"range", "0 " + w.maxScore(groups...)}}
	}
	w.addSettings("", grading("continue", "sum first_error ignore_sample", w.plan.groups...))
	w.addSettings("secret", grading("continue", sumFlags, w.plan.groups...))
	for _, g := range w.plan.groups {
		folder := g.folder
		if required := caseNames(g.requires...); len(required) > 0 {
			// This version cannot require a group. The required cases are repeated in one subfolder, the group's own
			// go in another, and the lower of the two scores counts.
			worth := g.points
			if g.unbounded {
				worth = 1e15
			}
			settings := grading("break", minFlags, g)
			w.addSettings(folder, settings)
			settings.set("accept_score", decimal(worth))
			w.addFolder(folder+"/1-required", required, settings, folderRules{worth: worth, credit: creditNone})
			folder += "/2-own"
		}
		settings := grading("break", minFlags, g)
		if g.scoring == problem.Sum {
			settings = grading("continue", sumFlags, g)
		} else if !g.unbounded {
			g.worth = g.points
		}
		settings.set("accept_score", decimal(g.worth))
		w.addFolder(folder, g.cases, settings, rulesOf(g))
	}
}

// maxScore returns the full score of some groups together, or the version's word for a score without a bound.
func (w *dataWriter) maxScore(groups ...flatGroup) string {
	points := 0.0
	for _, g := range groups {
		if g.unbounded {
			return w.byVersion("unbounded", "+inf")
		}
		points += g.points
	}
	// problemtools rounds a score to six places before it compares the score with this bound.
	return strings.TrimSuffix(strings.TrimRight(fmt.Sprintf("%.6f", points), "0"), ".")
}

// addFolder places cases in a folder and writes its settings. If the cases differ in their arguments, each gets a file of
// its own settings. The legacy version has no such files, so there each run of like cases gets a subfolder.
func (w *dataWriter) addFolder(folder string, names []string, settings mapping, rules folderRules) {
	args := lists.Map(names, func(name string) mapping { return caseSettings(w.draft, w.validator, w.caseByName[name], rules) })
	argsVary := slices.ContainsFunc(args, func(m mapping) bool { return !slices.Equal(m, args[0]) })
	if !argsVary {
		settings = slices.Concat(settings, args[0])
	}
	w.addSettings(folder, settings)

	dir := folder
	for i, name := range names {
		if argsVary && w.legacy() && (i == 0 || !slices.Equal(args[i], args[i-1])) {
			dir = path.Join(folder, numberedName(i, len(names), "on"))
			w.addSettings(dir, args[i])
		}
		shortName := strings.TrimPrefix(strings.TrimPrefix(name, "secret/"), "sample/")
		base := path.Join(dir, numberedName(i, len(names), shortName))
		w.placed = append(w.placed, placedCase{name: name, path: base})
		if argsVary && !w.legacy() && len(args[i]) > 0 {
			w.out.AddText("data/"+base+".yaml", args[i].String())
		}
	}
}

func (w *dataWriter) addSettings(folder string, settings mapping) {
	if len(settings) > 0 {
		w.out.AddText(path.Join("data", folder, w.byVersion("test_group.yaml", "testdata.yaml")), settings.String())
	}
}

// addCaseFiles adds the inputs and answers of the placed cases. It records the first case that runs out of order.
func (w *dataWriter) addCaseFiles() {
	firstPath := map[string]string{} // by the name of the case
	inOrder := true
	for _, placed := range w.placed {
		c := w.caseByName[placed.name]
		base := "data/" + placed.path
		input := export.File{Name: base + ".in", Content: c.Input}
		answer := export.File{Name: base + ".ans", Content: *cmp.Or(c.Answer, &store.Blob{})}
		if first, ok := firstPath[c.Name]; ok {
			input.SameAs = first + ".in"
			answer.SameAs = first + ".ans"
		} else {
			expected := w.Cases[len(firstPath)].Name
			if inOrder && c.Name != expected {
				inOrder = false
				w.out.Lose("order", "%s now runs before %s, since samples come first and each group runs whole", c.Name, expected)
			}
			firstPath[c.Name] = base
		}
		w.out.Files = append(w.out.Files, input, answer)
		w.addGivenFiles(base, c)
	}
}

// addGivenFiles adds the files that a case lays in the working folder, if the version has a place for them.
func (w *dataWriter) addGivenFiles(base string, c problem.Case) {
	if w.legacy() {
		return
	}
	for _, file := range c.Files {
		w.out.Add(base+".files/"+file.Name, file.Content)
	}
}

// addValidatorTests writes the inputs and outputs that test the validators.
func (w *dataWriter) addValidatorTests() {
	inputs, outputs := w.Problem.SelfTests.InvalidInputs, w.Problem.SelfTests.Outputs
	if n := len(inputs) + len(outputs); w.legacy() && n > 0 {
		w.out.Lose("self-tests", "this version has no place for the validators' %s", text.Count(n, "test"))
		return
	}
	addInput := func(base string, c problem.Case) {
		w.out.Add(base+".in", c.Input)
		w.addGivenFiles(base, c)
		c.Visible = nil // Nobody gets feedback on such a test.
		args := caseSettings(w.draft, w.validator, c, folderRules{credit: creditNone})
		if len(args) > 0 {
			w.out.AddText(base+".yaml", args.String())
		}
	}
	for i, c := range inputs {
		addInput("data/invalid_input/"+numberedName(i, len(inputs), path.Base(c.Name)), c)
	}
	for i, test := range outputs {
		folder := "invalid_output"
		if test.Accept {
			folder = "valid_output"
		}
		c := test.Case
		if prepared, ok := w.caseByName[c.Name]; ok {
			c = prepared
		}
		base := path.Join("data", folder, numberedName(i, len(outputs), c.Name))
		addInput(base, c)
		w.out.Add(base+".ans", *cmp.Or(c.Answer, &store.Blob{}))
		w.out.Add(base+".out", test.Output)
	}
}
