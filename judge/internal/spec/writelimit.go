package spec

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// WriteTimeLimit changes the time limit in the spec, and nothing else there. The problem p
// keeps its old limit.
func WriteTimeLimit(p *problem.Problem, limit time.Duration) error {
	edited, err := specWithTimeLimit(p, limit)
	if err != nil {
		return err
	}
	return store.ReplaceFile(p.Path, edited)
}

// CheckCanWriteTimeLimit finds out whether WriteTimeLimit could change the spec, before the new limit is known.
func CheckCanWriteTimeLimit(p *problem.Problem) error {
	// The trial limit differs from the old one, which would read back even from a spec that cannot be edited.
	trial := time.Second
	if p.Limits.Time == trial {
		trial *= 2
	}
	if _, err := specWithTimeLimit(p, trial); err != nil {
		return err
	}
	return store.CheckFileWritable(p.Path)
}

// specWithTimeLimit returns what the spec's file holds once it has a new time limit.
func specWithTimeLimit(p *problem.Problem, limit time.Duration) ([]byte, error) {
	if err := CheckWritable(p); err != nil {
		return nil, err
	}
	value := strconv.FormatFloat(limit.Seconds(), 'f', -1, 64) + "s"
	refusal := diag.Errorf(diag.Pos{File: p.Path}, "the time limit cannot be written here").
		WithHint(`in a spec, write "limits: {time: ` + value + `}"`)
	if !isYAML(p.Path) || isDir(p.Path) {
		return nil, refusal
	}
	edited, err := editedSpec(p.Path, func(spec, newline string) string { return withTimeLimit(spec, value, newline) })
	if err != nil {
		return nil, err
	}
	want := p.Limits
	want.Time = limit
	if edited == nil || limitsOf(string(edited)) != want {
		return nil, refusal
	}
	return edited, nil
}

// limitsOf reads a spec's limits back. They are zero if it cannot be read.
func limitsOf(spec string) problem.Limits {
	root, err := yamlnode.Parse("", []byte(spec))
	if err != nil {
		return problem.Limits{}
	}
	keys := yamlnode.Decode[specKeys](root)
	limits := readLimits(yamlnode.Decode[limitKeys](keys.Limits))
	if root.Err() != nil {
		return problem.Limits{}
	}
	return limits
}

// withTimeLimit returns the text of a spec with a new time limit. It knows only the common ways to
// write limits, so its result must be read back.
func withTimeLimit(spec, value, newline string) string {
	root, err := yamlnode.Parse("", []byte(spec))
	if err != nil {
		return spec
	}
	limits := yamlnode.Decode[specKeys](root).Limits
	if !limits.Present() {
		return withLastNewline(spec, newline) + "limits: {time: " + value + "}" + newline
	}
	old := yamlnode.Decode[limitKeys](limits).Time
	if old.Present() {
		written := regexp.MustCompile(`^["']?` + regexp.QuoteMeta(old.Text()) + `["']?`)
		return editLine(spec, old.Pos(), func(before, rest string) string {
			return before + written.ReplaceAllLiteralString(rest, value)
		})
	}
	return editLine(spec, limits.Pos(), func(before, rest string) string {
		if inside, inBraces := strings.CutPrefix(rest, "{"); inBraces {
			return before + strings.Replace("{time: "+value+", "+inside, ", }", "}", 1)
		}
		if limits.IsNull() {
			return before + " {time: " + value + "}" + rest
		}
		return before + "time: " + value + newline + before + rest
	})
}
