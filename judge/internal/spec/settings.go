package spec

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/gavel-judge/gavel/judge/internal/format/syntax"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// readSettings reads the keys that most specs have. Paths are relative to dir.
func (l *loader) readSettings(keys specKeys, dir string) {
	p := l.problem
	p.Name = cmp.Or(keys.Name.Word(), p.ID)
	limits := yamlnode.Decode[limitKeys](keys.Limits)
	p.Limits = readLimits(limits)
	l.warnOfMilliseconds(limits.Time)
	p.Timing.Multipliers = readMultipliers(limits.Multipliers)
	p.Submissions.Mentions = mentions(limits.Multipliers)
	if keys.Checker.Present() {
		p.Checker = readChecker(keys.Checker, dir)
	}
	p.Raw = keys.Raw.Bool()
	p.Checker.Options.Raw = p.Raw
	if keys.Reference.Present() {
		p.Reference = readReference(keys.Reference, dir)
	}
	if keys.Input.Present() {
		p.Format = syntax.Parse(keys.Input)
	}
	p.Validators = readHelpers[validatorKeys](keys.Validator, dir)
	p.Generators = readHelpers[generatorKeys](keys.Generator, dir)
}

// readRunRules reads the keys that change how a submission is run. It needs the checker.
func (l *loader) readRunRules(keys specKeys, dir string) {
	p := l.problem
	if keys.Interactor.Present() {
		p.Interactor = new(readHelper[interactorKeys](keys.Interactor, dir))
		p.ChecksResult = keys.Checker.Present()
		if p.ChecksResult && p.Interactor.Protocol == problem.ICPC {
			keys.Checker.Reject("remove the checker", "an interactor in the ICPC protocol gives the verdict by itself")
		}
	}
	p.Interactive = keys.Interactive.Bool() || p.Interactor != nil
	if keys.Interactive.Present() && !keys.Interactive.Bool() && p.Interactor != nil {
		keys.Interactive.Reject("remove one of the two keys", "a problem with an interactor is interactive")
	}
	if keys.Passes.Present() {
		p.Passes = readPasses(keys.Passes, p.Judging)
	}
	p.Files = readFiles(keys.Files)
	if keys.Files.Present() && p.Interactive {
		keys.Files.Reject("", "an interactive problem uses the standard streams")
	}
	p.ExitCode = readExitCode(keys.ExitCode, p.Judging)
}

func readLimits(keys limitKeys) problem.Limits {
	defaults := problem.DefaultLimits()
	return problem.Limits{
		Time:   cmp.Or(keys.Time.Duration(), defaults.Time),
		Memory: cmp.Or(keys.Memory.Size(), defaults.Memory),
		Output: cmp.Or(keys.Output.Size(), defaults.Output),
	}
}

// warnOfMilliseconds warns of a time limit with no unit that is too long to have been meant in seconds.
func (l *loader) warnOfMilliseconds(limit yamlnode.Node) {
	const longestMeant = 100
	if !limit.IsScalar() {
		return
	}
	seconds, err := strconv.Atoi(limit.Text())
	if err == nil && seconds > longestMeant {
		hint := fmt.Sprintf("write %dms, or %[1]ds if that is meant", seconds)
		l.warnings.add(limit.Pos(), hint, "a time limit with no unit counts seconds")
	}
}

func readMultipliers(n yamlnode.Node) map[string]float64 {
	if !n.Present() {
		return nil
	}
	multipliers := map[string]float64{}
	for _, pair := range n.Pairs() {
		factor := pair.Value.Float()
		if factor < minMultiplier || factor > maxMultiplier {
			pair.Value.Reject("", "a multiplier is from %v to %v", minMultiplier, maxMultiplier)
		}
		multipliers[pair.Name] = factor
	}
	return multipliers
}

// mentions lists the keys of a mapping whose keys are languages.
func mentions(n yamlnode.Node) []problem.Mention {
	var all []problem.Mention
	for _, pair := range n.Pairs() {
		all = append(all, problem.Mention{Name: pair.Name, Pos: pair.Key.Pos()})
	}
	return all
}

func readPasses(n yamlnode.Node, judging problem.Judging) int {
	passes := n.Int()
	checker := judging.Checker.Program
	makesNextInput := judging.Interactor != nil || checker != nil && checker.Protocol == problem.ICPC
	switch {
	case passes < 1 || passes > maxPasses:
		n.Reject("", "the number of passes is from 1 to %d", maxPasses)
	case passes > 1 && !makesNextInput:
		n.Reject("", `several passes need an interactor, or a checker with "protocol: icpc", to make the next input`)
	}
	return passes
}

func readFiles(n yamlnode.Node) problem.Files {
	keys := yamlnode.Decode[fileKeys](n)
	files := problem.Files{Input: readFileName(keys.Input), Output: readFileName(keys.Output)}
	if files.Input != "" && files.Input == files.Output {
		n.Reject("", "the input and the output need different names")
	}
	return files
}

// readCaseRoots reads "cases:". Without that key, the cases are in defaultDir, unless that is "".
func readCaseRoots(n yamlnode.Node, dir, defaultDir string) []string {
	if !n.Present() && defaultDir != "" {
		return []string{defaultDir}
	}
	var roots []string
	for _, item := range n.OneOrList() {
		if item.IsMapping() {
			n.Reject("cases go in a YAML file of their own, such as cases/ID/samples.yaml; to judge one, give its folder",
				`in a spec, "cases" lists the paths of folders and files`)
			return nil
		}
		path := readPath(item, dir)
		if !isYAML(path) && !isInput(path) && !isDir(path) {
			item.Reject("an answer is found from the name of its input",
				"%q is not a folder, a .yaml case set or an .in file", item.Text())
		}
		if n.HasTooManyFaults() {
			break
		}
		roots = append(roots, path)
	}
	if n.Present() && roots == nil {
		n.Reject("", `"cases" needs at least one folder or file`)
	}
	return roots
}
