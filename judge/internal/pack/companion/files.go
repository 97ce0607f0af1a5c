package companion

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/spec"
	"github.com/gavel-judge/gavel/judge/internal/text"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

const interactiveNote = `this problem is interactive: its samples are dialogues, kept in the statement; ` +
	`"gavel run" lets you play the judge by hand, until the spec has an "interactor" and cases for it`

// sourceLine returns the comment by which a spec is recognised if the same problem is sent again.
func (p post) sourceLine() string {
	return spec.SourceComment + cmp.Or(p.URL, strings.TrimPrefix(p.Group+": "+p.Name, ": ")) + "\n"
}

// spec returns the text of the spec, and notes on what the user may have to change in it.
func (p post) spec() (specText string, notes []string) {
	specText = p.sourceLine() + "name: " + strconv.Quote(p.Name) + "\n"
	var limits, files []string
	ms := math.Ceil(p.TimeLimit)
	if ms > 0 && ms <= float64(units.MaxDuration/time.Millisecond) {
		limits = append(limits, "time: "+strconv.FormatFloat(ms/1000, 'f', -1, 64)+"s")
	} else {
		notes = append(notes, "no usable time limit was sent, so the default applies")
	}
	mib := math.Ceil(p.MemoryLimit)
	if mib > 0 && mib <= float64(units.MaxSize/units.MiB) {
		limits = append(limits, fmt.Sprintf("memory: %.0fMiB", mib))
	} else {
		notes = append(notes, "no usable memory limit was sent, so the default applies")
	}
	specText += mapping("limits", limits)
	if p.Interactive {
		return specText + "# " + interactiveNote + "\ninteractive: true\n", append(notes, interactiveNote)
	}
	for i, s := range []stream{p.Input, p.Output} {
		key := []string{"input", "output"}[i]
		_, err := spec.CheckName(s.FileName)
		switch {
		case s.Type == "" || s.Type == "stdin" || s.Type == "stdout":
		case s.Type == "file" && err == nil && (i == 0 || p.Input != s):
			files = append(files, key+": "+strconv.Quote(s.FileName))
		default:
			notes = append(notes, fmt.Sprintf(
				`the %s file has no plain name of its own, so standard %[1]s is used; name one under "files" in the spec`, key))
		}
	}
	if len(p.Tests) == 0 {
		notes = append(notes, "no samples were sent, so there are no cases yet")
	}
	return specText + mapping("files", files) + "checker: tokens # or lines, exact, ignore_case, {tolerance: 1e-6}\n", notes
}

func mapping(key string, pairs []string) string {
	if pairs == nil {
		return ""
	}
	return key + ": {" + strings.Join(pairs, ", ") + "}\n"
}

func (p post) statement() string {
	paragraphs := []string{"# " + escapeMarkdown(p.Name)}
	if p.Group != "" {
		paragraphs = append(paragraphs, "From "+escapeMarkdown(p.Group))
	}
	if p.URL != "" {
		paragraphs = append(paragraphs, "The statement is at <"+p.URL+">.")
	}
	if p.Interactive {
		paragraphs = append(paragraphs, "This problem is interactive.")
		for i, s := range p.Tests {
			paragraphs = append(paragraphs, fmt.Sprintf("## Sample %d", i+1), "The solution reads:", codeBlock(s.Input))
			if s.Output != nil {
				paragraphs = append(paragraphs, "The solution writes:", codeBlock(*s.Output))
			}
		}
	}
	return strings.Join(paragraphs, "\n\n") + "\n"
}

func escapeMarkdown(s string) string {
	var escaped strings.Builder
	for _, r := range s {
		if strings.ContainsRune("\\`*_[]<>#&$~|", r) {
			escaped.WriteByte('\\')
		}
		escaped.WriteRune(r)
	}
	return escaped.String()
}

// codeBlock makes an indented block. Unlike a fenced one, it cannot be ended by the text in it.
func codeBlock(s string) string {
	return "    " + strings.ReplaceAll(strings.TrimSuffix(text.VisibleLines(s), "\n"), "\n", "\n    ")
}
