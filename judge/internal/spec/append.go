package spec

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/format/generate"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/text"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// appendCase returns the text of a case set with one more case. It edits lines, so that the user's
// comments and layout stay, and then reads the result back: ok is false unless that gives the
// old cases and the new one exactly.
func appendCase(saved []byte, c NewCase, raw bool) (result []byte, ok bool) {
	encoding := text.Inspect(saved)
	before, end, ok := readBack(saved, raw)
	lines := slices.Collect(strings.Lines(string(saved)))
	// YAML also ends a line at a CR alone, and its line numbers then do not fit these lines.
	linesDiffer := encoding.CR || len(before) > 0 && before[0].Pos.Line > len(lines)
	if !ok || encoding.UTF16 || linesDiffer {
		return nil, false
	}
	end = min(end, len(lines))

	opening := ""
	casesLine := slices.IndexFunc(lines, isCasesLine)
	if casesLine < 0 {
		opening = "cases:\n"
	} else if len(before) == 0 {
		lines[casesLine] = strings.Replace(lines[casesLine], " []", "", 1)
	}
	if end > 0 && !strings.HasSuffix(lines[end-1], "\n") {
		opening = "\n" + opening
	}
	indent := "  "
	if len(before) > 0 {
		first := lines[before[0].Pos.Line-1]
		indent = first[:len(first)-len(strings.TrimLeft(first, " "))]
	}
	entry := opening + caseEntry(c, indent)
	if encoding.CRLF {
		entry = strings.ReplaceAll(entry, "\n", "\r\n")
	}
	result = []byte(strings.Join(slices.Insert(lines, end, entry), ""))

	after, _, ok := readBack(result, raw)
	return result, ok && slices.EqualFunc(append(before, c.asReadBack()), after, sameCase)
}

func isCasesLine(line string) bool {
	return strings.HasPrefix(strings.TrimPrefix(line, text.BOM), "cases:")
}

// readBack parses a case set, and counts its lines up to the end of its list of cases. A generated
// case comes back with only its position, because it has no text that an edit could change.
func readBack(saved []byte, raw bool) (cases []problem.Case, end int, ok bool) {
	root, err := yamlnode.Parse("", saved)
	if err != nil {
		return nil, 0, false
	}
	reader := caseSetReader{rules: problem.InputRules{Raw: raw}, ignoresGroups: true, warnings: &warnings{}}
	end = math.MaxInt
	pairs := root.Pairs()
	for i, pair := range pairs {
		if pair.Name != "cases" {
			continue
		}
		if i+1 < len(pairs) {
			end = pairs[i+1].Key.Pos().Line - 1
		}
		for index, item := range pair.Value.List() {
			keys := yamlnode.Decode[caseKeys](item)
			if keys.Generate.Present() {
				cases = append(cases, problem.Case{Pos: item.Pos()})
				continue
			}
			cases = append(cases, reader.readCase(item, keys, "", index+1))
		}
	}
	return cases, end, root.Err() == nil
}

// asReadBack returns what readBack should give for the new case.
func (c NewCase) asReadBack() problem.Case {
	if c.Recipe != nil {
		return problem.Case{}
	}
	want := problem.Case{Name: "/" + c.Name, Input: store.Bytes(c.Input), Settings: c.Settings}
	if c.Answer != nil {
		want.Answer = new(store.Bytes(c.Answer))
	}
	return want
}

func sameCase(a, b problem.Case) bool {
	sameOutputFile := func(a, b problem.OutputFile) bool { return a.Name == b.Name && problem.SameContent(a.Answer, b.Answer) }
	return a.Name == b.Name && problem.SameContent(&a.Input, &b.Input) && a.GivesTheSame(b.Settings) &&
		problem.SameContent(a.Answer, b.Answer) && slices.EqualFunc(a.OutputFiles, b.OutputFiles, sameOutputFile)
}

// caseEntry returns the lines of a case as an item of "cases:".
func caseEntry(c NewCase, indent string) string {
	var entry string
	if c.Why != "" {
		entry = indent + "# " + text.Visible(c.Why) + "\n"
	}
	entry += indent + "- name: " + plainOrQuoted(c.Name) + "\n"
	indent += "  "
	if c.namesGroups {
		entry += indent + GroupsEntry(c.Groups) + "\n"
	}
	entry += c.settings.entries(indent)
	if c.Recipe != nil {
		return entry + indent + "generate: " + recipeEntry(*c.Recipe, c.formatEntry()) + "\n"
	}
	entry += textEntry("input", string(c.Input), indent)
	if c.Answer != nil {
		entry += textEntry("output", string(c.Answer), indent)
	}
	return entry
}

// formatEntry returns the value of the key "format" of the case's recipe, or "" if it needs none.
func (c NewCase) formatEntry() string {
	switch {
	case !c.namesGroups:
		return ""
	case c.RecipeGroup == "":
		return ownFormat
	}
	return "{group: " + plainOrQuoted(c.RecipeGroup) + "}"
}

// recipeEntry returns the value of "generate:". The format may be "".
func recipeEntry(recipe generate.Options, format string) string {
	var pins []string
	for _, pin := range recipe.Pins {
		pins = append(pins, plainOrQuoted(pin.Name)+": "+plainOrQuoted(pin.Value))
	}
	scale := ""
	if recipe.Scale > 0 {
		scale = fmt.Sprintf("scale: %d, ", recipe.Scale)
	}
	if format != "" {
		format = ", format: " + format
	}
	return fmt.Sprintf("{seed: %d, %sset: {%s}%s}", recipe.Seed, scale, strings.Join(pins, ", "), format)
}

// textEntry returns a key with its text, as a block if that is safe and else in quotes.
func textEntry(key, value, indent string) string {
	// A block must hold nothing that cannot be seen, because editors strip such characters.
	fitsBlock := strings.TrimSpace(value)+"\n" == value && text.VisibleLines(value) == value && !strings.Contains(value, " \n")
	if !fitsBlock {
		return indent + key + ": " + strconv.Quote(value) + "\n"
	}
	var entry strings.Builder
	entry.WriteString(indent + key + ": |\n")
	for line := range strings.Lines(value) {
		if line != "\n" {
			entry.WriteString(indent + "  ")
		}
		entry.WriteString(line)
	}
	return entry.String()
}

func plainOrQuoted(word string) string {
	if strings.Trim(strings.ToLower(word), "abcdefghijklmnopqrstuvwxyz0123456789_") != "" {
		return strconv.Quote(word)
	}
	return word
}
