// Package yamlnode decodes YAML strictly, with a position on every fault and
// with scalars kept as the characters that were typed.
//
// The methods of Node do not return errors. They record a fault in the
// document and return a zero value, so that a caller reads all that it wants
// and then asks Err for every fault at once.
//
// [Decode] reads a mapping into a struct with one [Node] for each key. Such a struct is the
// definition of the mapping, from which the package schema also makes a JSON Schema.
package yamlnode

import (
	"bytes"
	"errors"
	"io"
	"os"
	"reflect"

	"gopkg.in/yaml.v3"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/text"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

const (
	maxFileSize = 8 * units.MiB
	maxDepth    = 64
	// maxPlainItems bounds the items of one list that are not mappings, and so leaves a list of cases alone.
	maxPlainItems = 100_000
	maxKeys       = 10_000
	// maxMarkers bounds the lines that part documents or are directives.
	maxMarkers = 1000
	// maxValues and maxTextSize also hold after aliases are expanded.
	maxValues   = 1_000_000
	maxTextSize = 64 * units.MiB
)

// ReadFile parses the file at path.
func ReadFile(path string) (Node, error) {
	file, err := os.Open(path)
	if err != nil {
		return Node{}, diag.FileError(path, err)
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, int64(maxFileSize)+1))
	if err != nil {
		return Node{}, diag.FileError(path, err)
	}
	return Parse(path, data)
}

// Parse returns the root of the one document in data, which is null if there
// is none. Messages call the file name.
func Parse(name string, data []byte) (Node, error) {
	if units.Size(len(data)) > maxFileSize {
		return Node{}, diag.Errorf(diag.Pos{File: name}, "a YAML file can be at most %s", maxFileSize).
			WithHint("keep large cases in .in and .ans files")
	}
	source := text.Clean(data)
	if _, err := countValues(name, source); err != nil {
		return Node{}, err
	}
	roots, err := decode(source)
	if err != nil {
		return Node{}, syntaxError(name, source, err)
	}
	doc := &document{name: name, source: source, definitions: map[reflect.Type]*definition{}}
	switch len(roots) {
	case 0:
		return Node{doc: doc, value: &yaml.Node{Kind: yaml.ScalarNode, Tag: nullTag}}, nil
	case 1:
		m := measurer{doc: doc, anchors: map[*yaml.Node]extent{}}
		if _, err := m.measure(roots[0], 1); err != nil {
			return Node{}, err
		}
		return Node{doc: doc, value: roots[0]}, nil
	}
	return Node{}, diag.Errorf(doc.pos(roots[1]), "a second YAML document starts here").
		WithHint(`remove the "---" line above it, or use two files`)
}

// decode returns the roots of the first two documents that hold something.
func decode(source []byte) ([]*yaml.Node, error) {
	var roots []*yaml.Node
	decoder := yaml.NewDecoder(bytes.NewReader(source))
	for len(roots) < 2 {
		var doc yaml.Node
		err := decoder.Decode(&doc)
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		for _, root := range doc.Content {
			if root.Tag != nullTag || root.Value != "" {
				roots = append(roots, root)
			}
		}
	}
	return roots, nil
}

// extent is how much a value holds once its aliases are expanded.
type extent struct {
	values, depth int
	text          units.Size
}

// measurer bounds a document in one pass, so that callers can follow aliases freely.
type measurer struct {
	doc     *document
	anchors map[*yaml.Node]extent
}

func (m measurer) measure(value *yaml.Node, depth int) (extent, error) {
	pos := m.doc.pos(value)
	total := extent{values: 1, depth: 1, text: units.Size(len(value.Value))}
	if value.Kind == yaml.AliasNode {
		var complete bool
		total, complete = m.anchors[value.Alias]
		if !complete {
			return total, diag.Errorf(pos, "the alias *%s is not after the end of the value that it names", value.Value)
		}
	}
	if depth+total.depth-1 > maxDepth {
		return total, tooDeep(pos)
	}
	if value.Style&yaml.TaggedStyle != 0 && value.Tag != "!!str" {
		return total, diag.Errorf(pos, "YAML reads %q as a tag, which has no meaning here", value.Tag).WithHint(quoteHint)
	}
	for _, child := range value.Content {
		inner, err := m.measure(child, depth+1)
		if err != nil {
			return total, err
		}
		total.values += inner.values
		total.depth = max(total.depth, inner.depth+1)
		total.text += inner.text
		if total.values > maxValues || total.text > maxTextSize {
			return total, diag.Errorf(m.doc.pos(child), "with aliases expanded, the file holds more than %s values or %s of text",
				text.Number(maxValues), maxTextSize)
		}
	}
	if value.Anchor != "" {
		if value.Tag == nullTag && value.Value == "" {
			return total, diag.Errorf(pos, "YAML reads &%s as an anchor, and no value follows it", value.Anchor).WithHint(quoteHint)
		}
		m.anchors[value] = total
	}
	return total, nil
}

func tooDeep(pos diag.Pos) error {
	return diag.Errorf(pos, "values are nested more than %d deep", maxDepth)
}
