package icpc

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/units"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// config is what problem.yaml says that the model has no place for.
type config struct {
	legacy, draft                   bool
	scoring, interactive, multiPass bool
	custom, customScore             bool // "validation" asks for a program, and for its scores

	validatorFlags []string
	grading        fields
}

const (
	configKeys = `problem_format_version type name uuid version credits author source source_url license rights_owner embargo_until
		keywords limits validation validator_flags grading scoring languages allow_file_writing constants libraries timelimit`
	limitKeys = `time_multiplier time_safety_margin time_multipliers time_limit time_resolution memory output code
		compilation_time compilation_memory validation_time validation_memory validation_output validation_passes
		generator_time visualizer_time`
)

func (l *loader) readConfig() {
	f := l.known(l.mapping(l.path("problem.yaml")), configKeys)
	version := cmp.Or(f.text("problem_format_version"), "legacy")
	l.Storage.Label, l.legacy, l.draft = "ICPC "+version, strings.HasPrefix(version, "legacy"), strings.HasPrefix(version, "2023-07")
	if !l.legacy && !l.draft && !strings.HasPrefix(version, "2025-09") {
		l.warn(f["problem_format_version"].Pos(), "", "the unknown version %q is read as 2025-09", version)
	}
	if n, ok := f["name"]; ok {
		l.readName(n)
	}
	for _, key := range []string{"type", "validation"} {
		if n, ok := f[key]; ok {
			l.readKind(n)
		}
	}
	if n, ok := f["validator_flags"]; ok {
		l.validatorFlags = words(n)
	}
	const gradingKeys = "objective show_test_data_groups on_reject accept_score reject_score range"
	if l.grading = l.within(f, "grading", gradingKeys); len(l.grading) == 0 {
		l.grading = l.within(f, "scoring", gradingKeys)
	}
	if n, ok := f["languages"]; ok && !slices.Contains(words(n), "all") {
		for _, code := range words(n) {
			l.Submissions.Languages = append(l.Submissions.Languages, languageIDs(code)...)
		}
	}
	if n, ok := f["libraries"]; ok {
		l.warn(n.Pos(), "", "only the libraries that this host's compilers have can be used")
	}
	if isFalse(f.text("allow_file_writing")) {
		l.warn(f["allow_file_writing"].Pos(), "", "not enforced: a program may always write in its own working folder")
	}
	l.readLimits(l.within(f, "limits", limitKeys))
	if n, ok := f["timelimit"]; ok { // where BAPCtools once had it
		l.stateTime(n.Pos(), n.Text())
	}
	l.readDOMjudge()
	if n, ok := f["constants"]; ok {
		l.readConstants(n)
	}
}

func (l *loader) readName(n yamlnode.Node) {
	if !n.IsMapping() {
		l.Name = cmp.Or(n.Text(), l.Name)
		return
	}
	for i, pair := range n.Pairs() {
		if i == 0 || pair.Name == "en" {
			l.Name = cmp.Or(pair.Value.Text(), l.Name)
		}
	}
}

// readKind reads "type" or "validation", whose words the dialects put under either.
func (l *loader) readKind(n yamlnode.Node) {
	kinds := map[string]*bool{
		"pass-fail": new(bool), "default": new(bool), "custom": &l.custom, "score": &l.customScore,
		"scoring": &l.scoring, "interactive": &l.interactive, "multi-pass": &l.multiPass,
	}
	var all []string
	if n.IsMapping() { // an early draft's
		for _, pair := range n.Pairs() {
			if !isFalse(pair.Value.Text()) {
				all = append(all, pair.Name)
			}
		}
	} else {
		all = strings.Fields(strings.ReplaceAll(strings.Join(words(n), " "), ",", " "))
	}
	for _, word := range all {
		switch flag, ok := kinds[word]; {
		case ok:
			*flag = true
		case word == "submit-answer":
			n.Reject("", "a submit-answer problem cannot be judged: it takes answers, and gavel judges programs")
		default:
			n.Reject(diag.Suggest(word, []string{"pass-fail", "scoring", "interactive", "multi-pass", "default", "custom", "score"}), "unknown kind of problem %q", word)
		}
	}
}

// untimedLimit is the time that a known solution gets while the limit is still to be inferred.
const untimedLimit = 30 * time.Second

func (l *loader) readLimits(f fields) {
	l.Limits, l.Timing.Infer = problem.Limits{Time: untimedLimit, Memory: 2 * units.GiB, Output: 8 * units.MiB}, true
	if l.HelperLimits.Time = time.Minute; l.legacy {
		l.Timing.Margins.Accepted, l.Timing.Margins.TooSlow = 5, 2
	}
	for key, n := range l.within(f, "time_multipliers", "ac_to_time_limit time_limit_to_tle") {
		f[key] = n
	}
	for key, into := range map[string]*units.Size{
		"memory": &l.Limits.Memory, "output": &l.Limits.Output, "validation_memory": &l.HelperLimits.Memory, "validation_output": &l.HelperLimits.Output,
	} {
		if n, ok := f[key]; ok {
			*into = n.Size()
		}
	}
	for key, into := range map[string]*time.Duration{"time_limit": &l.Limits.Time, "time_resolution": &l.Timing.Margins.Resolution, "validation_time": &l.HelperLimits.Time} {
		if n, ok := f[key]; ok {
			*into, l.Timing.Infer = n.Duration(), l.Timing.Infer && key != "time_limit"
		}
	}
	if n, ok := f.first("ac_to_time_limit", "time_multiplier"); ok {
		l.Timing.Margins.Accepted = between(n, 1, 1000)
	}
	if n, ok := f.first("time_limit_to_tle", "time_safety_margin"); ok {
		l.Timing.Margins.TooSlow = between(n, 1, 1000)
	}
	if n, ok := f["code"]; ok {
		l.Submissions.MaxSize = units.Size(between(n, 1, 1<<30)) * units.KiB
	}
	if l.multiPass {
		l.Passes = 2
		if n, ok := f["validation_passes"]; ok {
			l.Passes = int(between(n, 2, 1000))
		}
	}
	if n, ok := f["compilation_time"]; ok && n.Duration() != time.Minute {
		l.warn(n.Pos(), "", "not enforced: every build gets 60 s")
	}
	if n, ok := f["compilation_memory"]; ok && n.Size() != 2*units.GiB {
		l.warn(n.Pos(), "", "not enforced: every build gets 2 GiB")
	}
}

func between(n yamlnode.Node, least, most float64) float64 {
	value := n.Float()
	if value < least || value > most {
		n.Reject("", "this must be from %.0f to %.0f", least, most)
	}
	return value
}

// readDOMjudge reads the two files in which DOMjudge keeps a time limit. The one in problem.yaml wins.
func (l *loader) readDOMjudge() {
	ini := l.path("domjudge-problem.ini")
	number := 0
	for line := range strings.Lines(string(l.read(ini))) {
		number++
		key, value, _ := strings.Cut(line, "=")
		pos, value := diag.Pos{File: ini, Line: number}, strings.Trim(strings.TrimSpace(value), `"'`)
		switch key = strings.TrimSpace(key); {
		case value == "":
		case key == "timelimit":
			l.stateTime(pos, value)
		case key == "name" && l.Name == l.ID:
			l.Name = value
		case key == "special_run" || key == "special_compare":
			l.warn(pos, "", "%s names a program on a DOMjudge server, which is not in the package; verdicts may differ without it", key)
		}
	}
	if stated := strings.TrimSpace(string(l.read(l.path(".timelimit")))); stated != "" {
		l.stateTime(diag.Pos{File: l.path(".timelimit")}, stated)
	}
}

func (l *loader) stateTime(pos diag.Pos, seconds string) {
	switch limit, err := units.ParseDuration(seconds); {
	case err != nil:
		l.fail(pos, "", "%v", err)
	case l.Timing.Infer:
		l.Limits.Time, l.Timing.Infer = limit, false
	case limit != l.Limits.Time:
		l.warn(pos, "", "the time limit of %s is not used, since the package also states %s", units.Duration(limit), units.Duration(l.Limits.Time))
	}
}

func (l *loader) readConstants(n yamlnode.Node) {
	l.Submissions.Constants = map[string]string{}
	for _, pair := range n.Pairs() {
		if !pair.Value.IsMapping() {
			l.Submissions.Constants[pair.Name+".value"] = pair.Value.Text()
		} else {
			for _, variant := range pair.Value.Pairs() {
				l.Submissions.Constants[pair.Name+"."+variant.Name] = variant.Value.Text()
			}
		}
		if value, ok := l.Submissions.Constants[pair.Name+".value"]; ok {
			l.Submissions.Constants[pair.Name] = value
		}
	}
}
