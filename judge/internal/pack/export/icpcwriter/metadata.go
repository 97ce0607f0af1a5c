package icpcwriter

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// addMetadata writes problem.yaml, and records the settings of the problem that have no place in it.
func addMetadata(d *draft, validator outputValidator) {
	p := d.Problem
	var m mapping
	name := yamlText(p.Name)
	if !d.legacy() {
		m.set("problem_format_version", string(d.version))
		name = mapping{{yamlText(statementLanguage(p.Statement)), name}}.nested()
	}
	m.set("name", name)
	m.set("uuid", uuid(p))
	m = append(m, typeKeys(d, validator)...)
	m.set("limits", append(timeLimitKeys(d), otherLimitKeys(d)...).nested())
	if p.Submissions.Languages != nil && d.legacy() {
		d.out.Lose("languages", "this version cannot allow only %s", strings.Join(p.Submissions.Languages, ", "))
	} else if p.Submissions.Languages != nil {
		codes := lists.Map(p.Submissions.Languages, languageCode)
		m.set("languages", yamlList(lists.Unique(codes)))
	}
	d.out.AddText("problem.yaml", m.String())

	if d.legacy() && !p.Timing.Infer {
		d.out.AddText(".timelimit", decimal(p.Limits.Time.Seconds())+"\n")
		d.out.Lose("limits",
			"the time limit of %s is in .timelimit, which DOMjudge reads; Kattis works out its own from the accepted solutions",
			units.Duration(p.Limits.Time))
	}
	loseUnsupportedSettings(d)
	loseCourseworkRules(d)
}

// loseUnsupportedSettings records the settings that neither version has.
func loseUnsupportedSettings(d *draft) {
	p := d.Problem
	if len(p.Timing.Multipliers) > 0 {
		languages := slices.Sorted(maps.Keys(p.Timing.Multipliers))
		d.out.Lose("limits", "the time multipliers of %s must be set in the judge", strings.Join(languages, ", "))
	}
	if p.Files != (problem.Files{}) {
		names := strings.Trim(p.Files.Input+", "+p.Files.Output, ", ")
		d.out.Lose("files", "a package uses the standard streams, so solutions that open %s must be changed", names)
	}
	if len(p.Generators) > 0 {
		d.out.Lose("generators", "the cases are written out, and the generator programs are left behind")
	}
	if p.Storage.ReadOnly {
		d.out.Lose("metadata", "the source package's authors, licence, attachments and other statements are not copied")
	}
	if d.Name != ShortName(d.Name) {
		d.out.Lose("name", "judges want only a-z and 0-9 in a package's name, as in %s", ShortName(d.Name))
	}
}

// uuid derives a UUID from the problem's id and name, so that a judge takes a second export for an update of the first.
func uuid(p *problem.Problem) string {
	h := sha256.Sum256([]byte(p.ID + "\n" + p.Name))
	h[6] = h[6]&0x0f | 0x80 // version 8
	h[8] = h[8]&0x3f | 0x80 // the standard variant
	return fmt.Sprintf("%x-%x-%x-%x-%x", h[:4], h[4:6], h[6:8], h[8:10], h[10:16])
}

// typeKeys returns the keys that say what kind of problem it is and how it is judged.
func typeKeys(d *draft, validator outputValidator) mapping {
	kind := "pass-fail"
	if d.plan.scored() {
		kind = "scoring"
	}
	var traits []string
	if d.Problem.Interactor != nil {
		traits = append(traits, "interactive")
	}
	if d.Problem.Passes > 1 {
		traits = append(traits, "multi-pass")
	}
	if !d.legacy() {
		return mapping{{"type", "[" + strings.Join(append([]string{kind}, traits...), ", ") + "]"}}
	}

	m := mapping{{"type", kind}}
	if d.plan.partialScores {
		traits = append(traits, "score")
	}
	if validator.custom {
		m.set("validation", strings.Join(append([]string{"custom"}, traits...), " "))
	}
	if len(validator.flags) > 0 {
		m.set("validator_flags", yamlText(strings.Join(validator.flags, " ")))
	}
	if d.plan.scored() {
		m.set("grading", mapping{{"show_test_data_groups", "true"}}.nested())
		d.out.Lose("verdicts", "in this version a solution that passes any group is accepted, with its score")
	}
	if d.Problem.Passes > 1 {
		d.out.Lose("passes", "this version has several passes only in DOMjudge's dialect, which Kattis refuses")
	}
	return m
}

// timeLimitKeys returns the keys of "limits" that set the time limit, or say how a judge derives it.
func timeLimitKeys(d *draft) mapping {
	limit, margins := d.Problem.Limits.Time, d.Problem.Timing.Margins
	if d.legacy() {
		return mapping{{"time_multiplier", decimal(margins.Accepted)}, {"time_safety_margin", decimal(margins.TooSlow)}}
	}
	var m mapping
	if !d.Problem.Timing.Infer {
		m.set("time_limit", decimal(limit.Seconds()))
	}
	resolution := margins.Resolution
	if resolution <= 0 || limit%resolution != 0 {
		resolution = limit // the format wants the limit to be a multiple of the resolution
	}
	m.set("time_resolution", decimal(resolution.Seconds()))
	multipliers := mapping{{"ac_to_time_limit", decimal(margins.Accepted)}, {"time_limit_to_tle", decimal(margins.TooSlow)}}
	m.set("time_multipliers", multipliers.nested())
	return m
}

// otherLimitKeys returns the rest of the keys of "limits".
func otherLimitKeys(d *draft) mapping {
	p := d.Problem
	var m mapping
	setMebibytes := func(key, what string, size units.Size) {
		whole := int64((size + units.MiB - 1) / units.MiB)
		if size%units.MiB != 0 {
			d.out.Lose("limits", "the %s limit of %s is rounded up to %d MiB", what, size, whole)
		}
		m.set(key, strconv.FormatInt(whole, 10))
	}
	setMebibytes("memory", "memory", p.Limits.Memory)
	setMebibytes("output", "output", p.Limits.Output)
	if p.Submissions.MaxSize > 0 {
		m.set("code", strconv.FormatInt(int64((p.Submissions.MaxSize+units.KiB-1)/units.KiB), 10))
	}
	if p.HelperLimits.Time > 0 {
		m.set("validation_time", decimal(math.Ceil(p.HelperLimits.Time.Seconds())))
	}
	if p.HelperLimits.Memory > 0 {
		setMebibytes("validation_memory", "validators' memory", p.HelperLimits.Memory)
	}
	if p.HelperLimits.Output > 0 {
		setMebibytes("validation_output", "validators' output", p.HelperLimits.Output)
	}
	if p.Passes > 1 {
		m.set("validation_passes", strconv.Itoa(p.Passes))
	}
	return m
}
