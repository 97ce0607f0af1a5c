package spec

import (
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// includeKeys is one language's entry under "include:", if that is more than paths.
type includeKeys struct {
	Files      node `json:"files" value:"words"`
	Entry      node `json:"entry,omitempty" value:"string" jsonschema:"The file or class that the program starts from."`
	Submission node `json:"submission,omitempty" value:"string" jsonschema:"The name that a submission of one file is given."`
}

// readSubmissionRules reads the keys that say which submissions are taken, and how they are built.
func (l *loader) readSubmissionRules(keys specKeys, dir string) {
	p := l.problem
	p.Aliases = readAliases(keys.Aliases, p)
	p.Memcheck = readMemcheck(keys.Memcheck)
	p.Submissions.Include = readIncludes(keys.Include, dir)
	for _, mention := range mentions(keys.Include) {
		if mention.Name != problem.AnyLanguage {
			p.Submissions.Mentions = append(p.Submissions.Mentions, mention)
		}
	}
	readBuild(keys.Build, &p.Submissions)
	if keys.Languages.Present() {
		readLanguages(keys.Languages, &p.Submissions)
	} else {
		takeOnlyDriverLanguages(&p.Submissions)
	}
	l.readForbidden(keys.Forbid)
}

// readIncludes reads "include:". Each language has paths, or a mapping that says more.
func readIncludes(n yamlnode.Node, dir string) map[string]problem.Include {
	if !n.Present() {
		return nil
	}
	if !n.IsMapping() {
		n.Reject(`write it as "include: {c: driver.c}"`, "the included files need their language")
		return nil
	}
	includes := map[string]problem.Include{}
	for _, pair := range n.Pairs() {
		keys := includeKeys{Files: pair.Value}
		if pair.Value.IsMapping() {
			keys = yamlnode.Decode[includeKeys](pair.Value)
		}
		include := problem.Include{Submission: readFileName(keys.Submission), Entry: keys.Entry.Word()}
		for _, item := range keys.Files.OneOrList() {
			include.Paths = append(include.Paths, readPath(item, dir))
		}
		includes[pair.Name] = include
	}
	return includes
}
