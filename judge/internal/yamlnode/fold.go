package yamlnode

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"gopkg.in/yaml.v3"
)

// Folded reports whether YAML joined lines of the file to make this scalar, as
// it does after ">" and for any text that runs on without "|".
func (n Node) Folded() bool {
	value := n.value
	switch {
	case !n.IsScalar() || value.Style&yaml.LiteralStyle != 0:
		return false
	case value.Style&yaml.FoldedStyle != 0:
		return true
	case !strings.ContainsAny(value.Value, " \n"):
		return false
	}
	source := skipProperties(n.doc.from(value.Line, value.Column))
	if value.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) == 0 {
		return !bytes.HasPrefix(source, []byte(value.Value))
	}
	for i := 1; i < len(source); i++ {
		c := source[i]
		mark := source[0] // This is the opening quote.
		switch {
		case c == '\n':
			return true
		case mark == '"' && c == '\\', mark == '\'' && bytes.HasPrefix(source[i:], []byte("''")):
			i++
		case c == mark:
			return false
		}
	}
	return false
}

// skipProperties passes over the anchor and the tag that may lead a scalar.
func skipProperties(source []byte) []byte {
	const space = " \t\n"
	for len(source) > 0 && (source[0] == '&' || source[0] == '!') {
		end := bytes.IndexAny(source, space)
		if end < 0 {
			return nil
		}
		source = bytes.TrimLeft(source[end:], space)
	}
	return source
}

// cursor is a place in the source, with line and column counted from 0.
type cursor struct{ offset, line, column int }

// from returns the source from a position on. It resumes where it last
// stopped, so reading a document in order takes one pass.
func (d *document) from(line, column int) []byte {
	line, column = line-1, column-1
	c := &d.cursor
	if c.line > line || c.line == line && c.column > column {
		*c = cursor{}
	}
	for c.offset < len(d.source) && (c.line < line || c.line == line && c.column < column) {
		r, size := utf8.DecodeRune(d.source[c.offset:])
		c.offset += size
		c.column++
		if strings.ContainsRune("\n\r\u0085\u2028\u2029", r) { // all are line breaks to yaml.v3
			c.line, c.column = c.line+1, 0
		}
	}
	return d.source[c.offset:]
}

// IsUnquoted reports whether a scalar is written with neither quotes nor a block's "|" or ">".
func (n Node) IsUnquoted() bool { return n.IsScalar() && n.value.Style&^yaml.TaggedStyle == 0 }
