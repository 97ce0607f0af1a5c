package export

import (
	"path"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/pack/python"
	"github.com/gavel-judge/gavel/judge/internal/problem"
)

// calling is what a folder's validators are told. The adapter's script explains worth and rule.
type calling struct {
	within []*problem.Group
	worth  float64
	rule   string
}

// addCases fills a folder. Cases with arguments of their own get a file of settings, or in the legacy version a subfolder.
func (e *exporter) addCases(folder string, names []string, s settings, call calling) {
	own := make([]settings, len(names))
	for i, name := range names {
		own[i] = e.arguments(e.cases[name], call)
	}
	alike := !slices.ContainsFunc(own, func(s settings) bool { return !slices.Equal(s, own[0]) })
	if alike {
		s = append(s, own[0]...)
	}
	e.addSettings(folder, s)
	home := folder
	for i, name := range names {
		if !alike && e.legacy() && (i == 0 || !slices.Equal(own[i], own[i-1])) {
			home = path.Join(folder, numbered(i, len(names), "on"))
			e.addSettings(home, own[i])
		}
		base := path.Join(home, numbered(i, len(names), strings.TrimPrefix(strings.TrimPrefix(name, "secret/"), "sample/")))
		if e.placed = append(e.placed, placement{name, base}); !alike && !e.legacy() && len(own[i]) > 0 {
			e.addText("data/"+base+".yaml", own[i].String())
		}
	}
}

// arguments are those of the programs that run on a case.
func (e *exporter) arguments(c problem.Case, call calling) (s settings) {
	set := func(key string, words []string) {
		if e.legacy() && !arePlain(words) {
			e.lose("validators", "an argument with a space in it is split, since this version has no quoting")
		}
		if len(words) > 0 {
			s.set(key, e.spelled(yamlList(words), yamlText(strings.Join(words, " "))))
		}
	}
	own := e.Problem.SettingsOf(c)
	set(e.spelled("input_validator_args", "input_validator_flags"), e.inputArguments(own, call))
	set(e.spelled("output_validator_args", "output_validator_flags"), e.outputArguments(c, call))
	if !e.legacy() {
		set("args", own.Args)
	} else if len(own.Args) > 0 {
		e.lose("cases", "this version cannot give a submission arguments")
	}
	if own.Files != "" {
		e.lose("cases", "the files that a case lays in the working folder are not copied")
	}
	return s
}

func (e *exporter) inputArguments(own *problem.Settings, call calling) (words []string) {
	for i, validator := range e.Problem.Validators {
		validator.Args = nil // its script has these
		if args := (&problem.Settings{ValidatorArgs: own.ValidatorArgs}).ArgsOf(validator); i == 0 {
			words = args
		} else if !slices.Equal(args, words) {
			e.lose("validators", "every input validator gets the arguments of %s", e.Problem.Validators[0].Name())
		}
	}
	for _, g := range call.within {
		if g.Format != nil {
			words = append(words, python.GroupArg(g.Format))
		}
		words = append(words, g.ValidatorArgs...)
	}
	return words
}

func (e *exporter) outputArguments(c problem.Case, call calling) (words []string) {
	switch {
	case e.flagsVary:
		words, _ = defaultFlags(e.Problem.OptionsOf(c))
	case e.partial:
		words = []string{"gavel:worth=" + decimal(call.worth), "gavel:credit=" + call.rule}
	case !e.legacy():
		words = e.flags
	}
	return slices.Concat(words, e.Problem.SettingsOf(c).CheckerArgs)
}
