package spec

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/text"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// appendCase returns a case set with one more case, if it reads back as it should.
func appendCase(saved []byte, c NewCase, raw bool) ([]byte, bool) {
	before, end, ok := readBack(saved, raw)
	if !ok || text.Inspect(saved).UTF16 {
		return nil, false
	}
	lines := slices.Collect(strings.Lines(string(saved)))
	indent, opening := "  ", ""
	if at := slices.IndexFunc(lines, isCasesLine); at < 0 {
		opening = "cases:\n"
	} else if len(before) == 0 {
		lines[at] = strings.Replace(lines[at], " []", "", 1)
	}
	if len(before) > 0 {
		item := lines[before[0].Pos.Line-1]
		indent = item[:len(item)-len(strings.TrimLeft(item, " "))]
	}
	if end = min(end, len(lines)); end > 0 && !strings.HasSuffix(lines[end-1], "\n") {
		opening = "\n" + opening
	}
	entry := opening + caseEntry(c, indent)
	if text.Inspect(saved).CRLF {
		entry = strings.ReplaceAll(entry, "\n", "\r\n")
	}
	result := []byte(strings.Join(slices.Insert(lines, end, entry), ""))

	want := problem.Case{Name: "/" + c.Name, Input: store.Bytes(c.Input)}
	if c.Recipe != nil {
		want = problem.Case{}
	} else if c.Answer != nil {
		want.Answer = new(store.Bytes(c.Answer))
	}
	after, _, ok := readBack(result, raw)
	return result, ok && slices.EqualFunc(append(before, want), after, sameCase)
}

func isCasesLine(line string) bool {
	return strings.HasPrefix(strings.TrimPrefix(line, text.BOM), "cases:")
}

// readBack parses a case set, and finds how many lines there are up to the end of its list.
func readBack(saved []byte, raw bool) (cases []problem.Case, end int, ok bool) {
	root, err := yamlnode.Parse("", saved)
	if err != nil {
		return nil, 0, false
	}
	end = math.MaxInt
	pairs, reader := root.Pairs(), collector{problem: &loader{Problem: &problem.Problem{InputRules: problem.InputRules{Raw: raw}}}}
	for i, pair := range pairs {
		if pair.Name != "cases" {
			continue
		}
		if i+1 < len(pairs) {
			end = pairs[i+1].Key.Pos().Line - 1
		}
		for number, item := range pair.Value.List() {
			fields := item.Mapping(caseKeys())
			if _, generated := fields["generate"]; generated {
				cases = append(cases, problem.Case{Pos: item.Pos()}) // it has no text that could change
				continue
			}
			cases = append(cases, reader.readCase(item, fields, "", number+1))
		}
	}
	return cases, end, root.Err() == nil
}

func sameCase(a, b problem.Case) bool {
	same := func(a, b store.Blob) bool {
		x, _ := a.ReadAll() // both are in memory
		y, _ := b.ReadAll()
		return bytes.Equal(x, y)
	}
	return a.Name == b.Name && same(a.Input, b.Input) && (a.Answer == nil) == (b.Answer == nil) && (a.Answer == nil || same(*a.Answer, *b.Answer))
}

func plainOrQuoted(word string) string {
	if strings.Trim(strings.ToLower(word), "abcdefghijklmnopqrstuvwxyz0123456789_") != "" {
		return strconv.Quote(word)
	}
	return word
}

func caseEntry(c NewCase, indent string) string {
	var entry strings.Builder
	if c.Why != "" {
		fmt.Fprintf(&entry, "%s# %s\n", indent, text.Visible(c.Why))
	}
	fmt.Fprintf(&entry, "%s- name: %s\n", indent, plainOrQuoted(c.Name))
	if r := c.Recipe; r != nil {
		var pins []string
		for _, pin := range r.Pins {
			pins = append(pins, plainOrQuoted(pin.Name)+": "+plainOrQuoted(pin.Value))
		}
		if r.Scale > 0 {
			return fmt.Sprintf("%s%s  generate: {seed: %d, scale: %d, set: {%s}}\n", &entry, indent, r.Seed, r.Scale, strings.Join(pins, ", "))
		}
		return fmt.Sprintf("%s%s  generate: {seed: %d, set: {%s}}\n", &entry, indent, r.Seed, strings.Join(pins, ", "))
	}
	field := func(key string, content []byte) {
		value := string(content)
		if !strings.HasSuffix(value, "\n") || strings.TrimSpace(value)+"\n" != value || text.VisibleLines(value) != value || strings.Contains(value, " \n") {
			fmt.Fprintf(&entry, "%s  %s: %s\n", indent, key, strconv.Quote(value)) // editors strip blanks that cannot be seen
			return
		}
		fmt.Fprintf(&entry, "%s  %s: |\n", indent, key)
		for line := range strings.Lines(value) {
			if line != "\n" {
				entry.WriteString(indent + "    ")
			}
			entry.WriteString(line)
		}
	}
	if field("input", c.Input); c.Answer != nil {
		field("output", c.Answer)
	}
	return entry.String()
}
