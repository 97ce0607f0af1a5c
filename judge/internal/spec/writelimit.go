package spec

import (
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/text"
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
	saved, err := os.ReadFile(p.Path)
	if err != nil {
		return nil, diag.FileError(p.Path, err)
	}
	body, hadBOM := strings.CutPrefix(string(saved), text.BOM)
	body = withTimeLimit(body, value)
	if hadBOM {
		body = text.BOM + body
	}
	want := p.Limits
	want.Time = limit
	if text.Inspect(saved).UTF16 || limitsOf(body) != want {
		return nil, refusal
	}
	return []byte(body), nil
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
func withTimeLimit(spec, value string) string {
	newline := "\n"
	if strings.Contains(spec, "\r\n") {
		newline = "\r\n"
	}
	root, err := yamlnode.Parse("", []byte(spec))
	if err != nil {
		return spec
	}
	limits := yamlnode.Decode[specKeys](root).Limits
	if !limits.Present() {
		if spec != "" && !strings.HasSuffix(spec, "\n") {
			spec += newline
		}
		return spec + "limits: {time: " + value + "}" + newline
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

// editLine replaces one line of a spec with what change makes of the parts before and from a
// position. It changes nothing if there is no such position.
func editLine(spec string, at diag.Pos, change func(before, rest string) string) string {
	lines := slices.Collect(strings.Lines(spec))
	if at.Line < 1 || at.Line > len(lines) {
		return spec
	}
	line := []rune(lines[at.Line-1])
	if at.Column < 1 || at.Column > len(line)+1 {
		return spec
	}
	lines[at.Line-1] = change(string(line[:at.Column-1]), string(line[at.Column-1:]))
	return strings.Join(lines, "")
}
