package spec

import (
	"path/filepath"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format/syntax"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/text"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// CheckCanWriteFormat finds out whether WriteFormat has a place to write, before the format is known.
func CheckCanWriteFormat(p *problem.Problem) error {
	if err := CheckWritable(p); err != nil {
		return err
	}
	if p.Format != nil {
		return diag.Errorf(p.Format.Pos, "the spec already has a format, which is never replaced").
			WithHint(`remove its "input:" block first, or leave out --save to compare the two`)
	}
	if !isDir(p.Path) {
		return store.CheckFileWritable(p.Path)
	}
	path := filepath.Join(p.Path, folderSpecName)
	if exists(path) {
		return diag.Errorf(diag.Pos{File: path}, "the format of the folder would go in this file, which is never replaced").
			WithHint("if it is a spec, give its path in place of the folder; otherwise rename it")
	}
	return store.CheckFolderWritable(p.Path)
}

// WriteFormat adds a format to a problem that has none, and returns the path of the file that holds it. The block is
// YAML with the one key "input", and may start with comments. A spec keeps all that it had, and a plain folder of
// cases gets a spec of its own. The problem p does not change.
func WriteFormat(p *problem.Problem, block string) (path string, err error) {
	if err := CheckCanWriteFormat(p); err != nil {
		return "", err
	}
	if isDir(p.Path) {
		path = filepath.Join(p.Path, folderSpecName)
		const heading = "# The spec of the cases in this folder. It may also have keys such as \"limits\" and \"checker\".\n\n"
		return path, store.WriteAll(store.Write{Path: path, Data: []byte(heading + block)})
	}
	edited, err := editedSpec(p.Path, func(spec, newline string) string { return withFormat(spec, block, newline) })
	if err != nil {
		return "", err
	}
	if !loadsWithFormat(p.Path, edited, block) {
		return "", diag.Errorf(diag.Pos{File: p.Path}, "the format cannot be written here without changing the rest of the spec").
			WithHint("paste it in by hand")
	}
	return p.Path, store.ReplaceFile(p.Path, edited)
}

// loadsWithFormat reports whether a text would load as the spec at a path, and have the format of a block.
func loadsWithFormat(path string, spec []byte, block string) bool {
	wanted, err := yamlnode.Parse("", []byte(block))
	if err != nil {
		return false
	}
	root, err := yamlnode.Parse(path, spec)
	if err != nil {
		return false
	}
	p, err := loadParsedSpec(path, root)
	if err != nil || p.Format == nil {
		return false
	}
	return p.Format.Source.Canonical == syntax.Parse(yamlnode.Decode[specKeys](wanted).Input).Source.Canonical
}

// withFormat returns the text of a spec with a block added. Its result must be read back.
func withFormat(spec, block, newline string) string {
	root, err := yamlnode.Parse("", []byte(spec))
	if err != nil {
		return spec
	}
	start := root.Pos()
	if root.IsNull() {
		spec = editLine(spec, start, func(before, rest string) string { return before + nullWord().ReplaceAllString(rest, "") })
		return appendToDocument(spec, start.Line, block, newline)
	}
	inBraces := false
	edited := editLine(spec, start, func(before, rest string) string {
		opening := flowOpening().FindString(rest)
		inBraces = opening != ""
		entry := strings.ReplaceAll("\n"+indented(asFlowEntry(block), "  ")+" ", "\n", newline)
		return before + opening + entry + rest[len(opening):]
	})
	if inBraces {
		return edited
	}
	indent := strings.Repeat(" ", root.Pairs()[0].Key.Pos().Column-1)
	return appendToDocument(spec, start.Line, indented(block, indent), newline)
}

var (
	// nullWord matches the ways to write that a spec holds nothing.
	nullWord = text.LazyRegexp(`^(?i:null|~)`)
	// flowOpening matches the start of a mapping in braces, which may have an anchor.
	flowOpening = text.LazyRegexp(`^(&\S+\s+)?\{`)
	// documentMarker matches a line that ends a YAML document, or starts the next.
	documentMarker = text.LazyRegexp(`^(\.\.\.|---)(\s|$)`)
)

// appendToDocument adds a block to the end of the YAML document whose content starts on some line. That line is 0
// if there is no content.
func appendToDocument(spec string, firstLine int, block, newline string) string {
	lines := slices.Collect(strings.Lines(withLastNewline(spec, newline)))
	end := len(lines)
	for i := firstLine; i < len(lines); i++ {
		isStart := firstLine == 0 && strings.HasPrefix(lines[i], "---")
		if !isStart && documentMarker().MatchString(lines[i]) {
			end = i
			break
		}
	}
	if end > 0 && strings.TrimSpace(lines[end-1]) != "" {
		block = "\n" + block
	}
	return strings.Join(slices.Insert(lines, end, strings.ReplaceAll(block, "\n", newline)), "")
}

// asFlowEntry writes a block as an entry of a mapping in braces, with the comments at its start and a comma at its end.
func asFlowEntry(block string) string {
	comments, body, _ := strings.Cut("\n"+block, "\ninput:")
	var document yaml.Node
	if yaml.Unmarshal([]byte(body), &document) != nil || len(document.Content) == 0 {
		return block
	}
	value := document.Content[0]
	removeComments(value)
	value.Style = yaml.FlowStyle
	flow, err := yaml.Marshal(value)
	if err != nil {
		return block
	}
	return strings.TrimPrefix(comments+"\n", "\n") + "input: " + strings.TrimSpace(string(flow)) + ",\n"
}

func removeComments(n *yaml.Node) {
	n.HeadComment, n.LineComment, n.FootComment = "", "", ""
	for _, child := range n.Content {
		removeComments(child)
	}
}

// indented puts an indent before each line of a text.
func indented(block, indent string) string {
	var result strings.Builder
	for line := range strings.Lines(block) {
		result.WriteString(indent + line)
	}
	return result.String()
}
