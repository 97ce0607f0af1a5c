package icpc

import (
	"cmp"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

const configFile = "problem.yaml"

// These are the keys at the top of problem.yaml, and those under its "grading".
const (
	configKeys keySet = `problem_format_version type name uuid version credits author source source_url license rights_owner
		embargo_until keywords limits validation validator_flags grading scoring languages allow_file_writing constants
		libraries timelimit `
	gradingKeys keySet = "objective show_test_data_groups on_reject accept_score reject_score range "
)

// config is what problem.yaml says about how the rest of the package is to be read.
type config struct {
	// legacy and draft tell the version of the format. If neither is set, it is 2025-09.
	legacy, draft bool
	// scoring, interactive and multiPass are the kinds of problem. They can be combined.
	scoring, interactive, multiPass bool
	// customValidator means that "validation" asks for an output validator.
	customValidator bool
	// customScore means that "validation" has that validator award the scores.
	customScore bool
	// validatorFlags are the output validator's first arguments on every case.
	validatorFlags []string
	// grading holds the defaults of legacy grading.
	grading fields
}

// validatorDrivesRun reports whether the output validator takes part in running the submission.
// There must then be exactly one, and it cannot be tested on a stored output.
func (c config) validatorDrivesRun() bool { return c.interactive || c.multiPass }

// configReader reads problem.yaml, and the files that DOMjudge keeps beside it.
type configReader struct {
	problem *problem.Problem
	files   *packageFiles
	report  *findings
}

// read puts in the problem what the model has a place for, and returns the rest.
func (r configReader) read() config {
	p := r.problem
	top := readFields(r.files.readMapping(r.files.path(configFile)), configKeys, r.report)
	c := r.readVersion(top)
	if n, ok := top["name"]; ok {
		p.Name = cmp.Or(readName(n), p.Name)
	}
	// The dialects put the same words under either of these keys.
	for _, key := range []string{"type", "validation"} {
		if n, ok := top[key]; ok {
			c.readKinds(n)
		}
	}
	c.validatorFlags = top.words("validator_flags")
	c.grading = top.nested("grading", gradingKeys, r.report)
	if len(c.grading) == 0 {
		c.grading = top.nested("scoring", gradingKeys, r.report)
	}
	p.Submissions.Languages = allowedLanguages(top.words("languages"))
	if n, ok := top["libraries"]; ok {
		r.report.warn(n.Pos(), "", "only the libraries that this host's compilers have can be used")
	}
	if n, ok := top["allow_file_writing"]; ok && isFalse(n.Text()) {
		r.report.warn(n.Pos(), "", "not enforced: a program may always write in its own working folder")
	}

	r.readLimits(top.nested("limits", limitKeys, r.report), c)
	// Older versions of BAPCtools keep the time limit at the top.
	if n, ok := top["timelimit"]; ok {
		r.setTimeLimit(n.Pos(), n.Text())
	}
	r.readDOMjudgeINI()
	r.readTimeLimitFile()
	if n, ok := top["constants"]; ok {
		p.Submissions.Constants = readConstants(n)
	}
	return c
}

// readVersion returns a config in which only the version of the format is set.
func (r configReader) readVersion(top fields) config {
	const key = "problem_format_version"
	version := cmp.Or(top.text(key), "legacy")
	r.problem.Storage.Label = "ICPC " + version
	switch {
	case strings.HasPrefix(version, "legacy"):
		return config{legacy: true}
	case strings.HasPrefix(version, "2023-07"):
		return config{draft: true}
	case !strings.HasPrefix(version, "2025-09"):
		r.report.warn(top[key].Pos(), "", "the unknown version %q is read as 2025-09", version)
	}
	return config{}
}

// readName reads the problem's name. Of names in several languages it takes the English one, or else the first.
func readName(n yamlnode.Node) string {
	if !n.IsMapping() {
		return n.Text()
	}
	name := ""
	for i, pair := range n.Pairs() {
		if i == 0 || pair.Name == "en" {
			name = cmp.Or(pair.Value.Text(), name)
		}
	}
	return name
}

// readKinds reads the value of "type" or of "validation".
func (c *config) readKinds(n yamlnode.Node) {
	for _, kind := range kindsIn(n) {
		switch kind {
		case "pass-fail", "default":
		case "scoring":
			c.scoring = true
		case "interactive":
			c.interactive = true
		case "multi-pass":
			c.multiPass = true
		case "custom":
			c.customValidator = true
		case "score":
			c.customScore = true
		case "submit-answer":
			n.Reject("", "a submit-answer problem cannot be judged: it takes answers, and gavel judges programs")
		default:
			known := []string{"pass-fail", "scoring", "interactive", "multi-pass", "default", "custom", "score"}
			n.Reject(diag.Suggest(kind, known), "unknown kind of problem %q", kind)
		}
	}
}

// kindsIn reads words with spaces or commas between them, or a mapping of words to true or false,
// as an early draft has it.
func kindsIn(n yamlnode.Node) []string {
	if !n.IsMapping() {
		written := strings.Join(words(n), " ")
		return strings.Fields(strings.ReplaceAll(written, ",", " "))
	}
	var kinds []string
	for _, pair := range n.Pairs() {
		if !isFalse(pair.Value.Text()) {
			kinds = append(kinds, pair.Name)
		}
	}
	return kinds
}

// readDOMjudgeINI reads domjudge-problem.ini. What problem.yaml has said stays.
func (r configReader) readDOMjudgeINI() {
	path := r.files.path("domjudge-problem.ini")
	for i, line := range strings.Split(string(r.files.readText(path)), "\n") {
		pos := diag.Pos{File: path, Line: i + 1}
		key, value, _ := strings.Cut(line, "=")
		key = strings.TrimSpace(key)
		value = strings.Trim(strings.TrimSpace(value), `"'`)
		if value == "" {
			continue
		}
		switch key {
		case "timelimit":
			r.setTimeLimit(pos, value)
		case "name":
			if r.problem.Name == r.problem.ID {
				r.problem.Name = value
			}
		case "special_run", "special_compare":
			r.report.warn(pos, "",
				"%s names a program on a DOMjudge server, which is not in the package; verdicts may differ without it", key)
		}
	}
}

// readConstants returns the constants by the names that stand between {{ and }}. A constant n may
// have variants, such as n.tex, and n itself is short for n.value.
func readConstants(n yamlnode.Node) map[string]string {
	constants := map[string]string{}
	for _, pair := range n.Pairs() {
		if pair.Value.IsMapping() {
			for _, variant := range pair.Value.Pairs() {
				constants[pair.Name+"."+variant.Name] = variant.Value.Text()
			}
		} else {
			constants[pair.Name+".value"] = pair.Value.Text()
		}
		if value, ok := constants[pair.Name+".value"]; ok {
			constants[pair.Name] = value
		}
	}
	return constants
}
