package declare

import (
	"fmt"
	"slices"

	"gopkg.in/yaml.v3"
)

// entry is a key of a mapping with its value.
type entry struct {
	key   string
	value *yaml.Node
}

// plain is a scalar that gets quotes only if YAML needs them.
func plain(format string, args ...any) *yaml.Node {
	return &yaml.Node{Kind: yaml.ScalarNode, Value: fmt.Sprintf(format, args...)}
}

// quoted is a scalar that is text, whatever it looks like.
func quoted(text string) *yaml.Node {
	return &yaml.Node{Kind: yaml.ScalarNode, Value: text, Style: yaml.DoubleQuotedStyle}
}

// flag is a key whose value is true.
func flag(key string) entry { return entry{key, plain("true")} }

func blockMapping(entries ...entry) *yaml.Node {
	mapping := &yaml.Node{Kind: yaml.MappingNode}
	for _, e := range entries {
		mapping.Content = append(mapping.Content, plain("%s", e.key), e.value)
	}
	return mapping
}

// mapping is written on one line, unless it holds something that is written on several.
func mapping(entries ...entry) *yaml.Node {
	node := blockMapping(entries...)
	if !slices.ContainsFunc(node.Content, isBlock) {
		node.Style = yaml.FlowStyle
	}
	return node
}

func isBlock(node *yaml.Node) bool {
	return node.Kind != yaml.ScalarNode && node.Style != yaml.FlowStyle
}

func blockList(elements ...*yaml.Node) *yaml.Node {
	return &yaml.Node{Kind: yaml.SequenceNode, Content: elements}
}

// list is written on one line.
func list(elements ...*yaml.Node) *yaml.Node {
	return &yaml.Node{Kind: yaml.SequenceNode, Content: elements, Style: yaml.FlowStyle}
}

// oneEntry is an entry of "lines" that has a single key.
func oneEntry(key string, entries ...entry) *yaml.Node {
	return blockMapping(entry{key, mapping(entries...)})
}
