package spec

import (
	"path/filepath"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

const maxPasses = 100

// readKind reads the keys that change how a submission is built and run.
func (p *loader) readKind(fields map[string]yamlnode.Node, dir string) {
	if n, ok := fields["interactor"]; ok {
		interactor := readHelper(n, dir, judgingKeys())
		p.Interactor = &interactor
		checker, checked := fields["checker"]
		if p.ChecksResult = checked; checked && interactor.Protocol == problem.ICPC {
			checker.Reject("remove the checker", "an interactor in the ICPC protocol gives the verdict by itself")
		}
	}
	if n, ok := fields["passes"]; ok {
		checker := p.Checker.Program
		switch p.Passes = n.Int(); {
		case p.Passes < 1 || p.Passes > maxPasses:
			n.Reject("", "the number of passes is from 1 to %d", maxPasses)
		case p.Passes > 1 && p.Interactor == nil && (checker == nil || checker.Protocol != problem.ICPC):
			n.Reject("", `several passes need an interactor, or a checker with "protocol: icpc", to make the next input`)
		}
	}
	if n, ok := fields["files"]; ok {
		if p.Files = readFiles(n); p.Interactor != nil {
			n.Reject("", "an interactive problem uses the standard streams")
		}
	}
	if n, ok := fields["include"]; ok {
		p.Submissions.Include = map[string]problem.Include{}
		for _, pair := range n.Pairs() {
			p.Submissions.Include[pair.Name] = readInclude(pair.Value, dir)
			if pair.Name != problem.AnyLanguage {
				p.Submissions.Mentions = append(p.Submissions.Mentions, problem.Mention{Name: pair.Name, Pos: pair.Key.Pos()})
			}
		}
	}
}

func fileKeys() yamlnode.Keys { return yamlnode.Keys{Known: []string{"input", "output"}} }

func readFiles(n yamlnode.Node) problem.Files {
	fields := n.Mapping(fileKeys())
	files := problem.Files{Input: readFileName(fields, "input"), Output: readFileName(fields, "output")}
	if files.Input != "" && files.Input == files.Output {
		n.Reject("", "the input and the output need different names")
	}
	return files
}

func readFileName(fields map[string]yamlnode.Node, key string) string {
	n, ok := fields[key]
	if !ok {
		return ""
	}
	name := n.Word()
	if name != filepath.Base(name) || !filepath.IsLocal(name) || name == "." {
		n.Reject("", "%q is not the plain name of a file", name)
	}
	return name
}

func includeKeys() yamlnode.Keys {
	return yamlnode.Keys{Known: []string{"files", "entry", "submission"}, Required: []string{"files"}}
}

func readInclude(n yamlnode.Node, dir string) problem.Include {
	fields := map[string]yamlnode.Node{"files": n}
	if n.IsMapping() {
		fields = n.Mapping(includeKeys())
	}
	include := problem.Include{Submission: readFileName(fields, "submission")}
	if n, ok := fields["files"]; ok {
		for _, item := range n.OneOrList() {
			include.Paths = append(include.Paths, readPath(item, dir))
		}
	}
	if n, ok := fields["entry"]; ok {
		include.Entry = n.Word()
	}
	return include
}

func (p *loader) readMultipliers(n yamlnode.Node) {
	const least, most = 0.01, 100
	p.Timing.Multipliers = map[string]float64{}
	for _, pair := range n.Pairs() {
		factor := pair.Value.Float()
		if factor < least || factor > most {
			pair.Value.Reject("", "a multiplier is from %v to %v", least, most)
		}
		p.Timing.Multipliers[pair.Name] = factor
		p.Submissions.Mentions = append(p.Submissions.Mentions, problem.Mention{Name: pair.Name, Pos: pair.Key.Pos()})
	}
}
