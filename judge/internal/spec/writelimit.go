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

// WriteTimeLimit changes the time limit in the spec, and nothing else there.
func WriteTimeLimit(p *problem.Problem, limit time.Duration) error {
	if err := CheckWritable(p); err != nil {
		return err
	}
	value := strconv.FormatFloat(limit.Seconds(), 'f', -1, 64) + "s"
	refusal := diag.Errorf(diag.Pos{File: p.Path}, "the time limit cannot be written here").WithHint(`in a spec, write "limits: {time: ` + value + `}"`)
	if !isYAML(p.Path) || isDir(p.Path) {
		return refusal
	}
	saved, err := os.ReadFile(p.Path)
	if err != nil {
		return diag.FileError(p.Path, err)
	}
	body, hadBOM := strings.CutPrefix(string(saved), text.BOM)
	body = withTimeLimit(body, value)
	if hadBOM {
		body = text.BOM + body
	}
	want := p.Limits
	want.Time = limit
	if text.Inspect(saved).UTF16 || limitsOf(body) != want {
		return refusal
	}
	if err := store.ReplaceFile(p.Path, []byte(body)); err != nil {
		return diag.FileError(p.Path, err)
	}
	return nil
}

// limitsOf reads a spec's limits back. They are zero if it cannot be read.
func limitsOf(spec string) problem.Limits {
	root, err := yamlnode.Parse("", []byte(spec))
	if err != nil {
		return problem.Limits{}
	}
	p := loader{Problem: problem.New("", "")}
	if n, ok := root.Mapping(specKeys())["limits"]; ok {
		p.readLimits(n)
	}
	if root.Err() != nil {
		return problem.Limits{}
	}
	return p.Limits
}

// withTimeLimit edits the ways in which people write limits. Its result must be read back.
func withTimeLimit(spec, value string) string {
	newline := "\n"
	if strings.Contains(spec, "\r\n") {
		newline = "\r\n"
	}
	root, err := yamlnode.Parse("", []byte(spec))
	if err != nil {
		return spec
	}
	limits, ok := root.Mapping(specKeys())["limits"]
	if !ok {
		if spec != "" && !strings.HasSuffix(spec, "\n") {
			spec += newline
		}
		return spec + "limits: {time: " + value + "}" + newline
	}
	lines := slices.Collect(strings.Lines(spec))
	edit := func(at diag.Pos, change func(before, rest string) string) string {
		if at.Line < 1 || at.Line > len(lines) || at.Column < 1 || at.Column > len([]rune(lines[at.Line-1]))+1 {
			return spec
		}
		line := []rune(lines[at.Line-1])
		lines[at.Line-1] = change(string(line[:at.Column-1]), string(line[at.Column-1:]))
		return strings.Join(lines, "")
	}
	if n, ok := limits.Mapping(limitKeys())["time"]; ok {
		old := regexp.MustCompile(`^["']?` + regexp.QuoteMeta(n.Text()) + `["']?`)
		return edit(n.Pos(), func(before, rest string) string { return before + old.ReplaceAllLiteralString(rest, value) })
	}
	return edit(limits.Pos(), func(before, rest string) string {
		if inside, flow := strings.CutPrefix(rest, "{"); flow {
			return before + strings.Replace("{time: "+value+", "+inside, ", }", "}", 1)
		} else if limits.IsNull() {
			return before + " {time: " + value + "}" + rest
		}
		return before + "time: " + value + newline + before + rest
	})
}
