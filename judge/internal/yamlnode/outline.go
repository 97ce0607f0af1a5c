package yamlnode

import (
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

const dataHint = `if this is the data of a case, write it as text after "|", or keep it in an .in file`

// outline counts the values of a document without building them, so that a file which passes a
// limit is refused before yaml.v3 spends 200 bytes on each. That library has no limit of its own,
// and no way to stop it. The outline finds no other fault: it passes over whatever is not valid.
type outline struct {
	scanner
	name string
	// open holds the collections around the scanner's place, the innermost last.
	open []collection
	// values is how many values have begun, and markers how many "---" and "%" lines.
	values, markers int
	// possibleKey is the offset of the token that becomes a key if a colon follows on its line. It is -1 if there is none.
	possibleKey int
	// keyAllowed means that the next token may begin a key.
	keyAllowed bool
	fault      error
}

// collection is a list or a mapping whose end has not been reached.
type collection struct {
	isList, inBrackets bool
	offset             int
	// column is the indentation. A collection in brackets has that of the block around it.
	column int
	// entries counts the items or the keys, and mappings the items that are mappings.
	entries, mappings int
	// inEntry means that an entry in brackets has begun, and no comma has ended it.
	inEntry bool
}

// countValues returns how many values source has before aliases are expanded, or else the first limit that it passes.
func countValues(name string, source []byte) (int, error) {
	o := outline{scanner: scanner{source: source}, name: name, values: 1, possibleKey: -1, keyAllowed: true}
	for o.fault == nil {
		o.skipToToken()
		if o.atEnd() {
			break
		}
		if o.inBrackets() {
			o.readTokenInBrackets()
		} else {
			o.readTokenInBlock()
		}
	}
	return o.values, o.fault
}

// skipToToken passes over white space and comments. Each line of a block may begin with a key.
func (o *outline) skipToToken() {
	line := o.lineStart
	o.skipSpaceAndComments()
	if o.lineStart != line && !o.inBrackets() {
		o.keyAllowed = true
	}
}

func (o *outline) innermost() *collection { return &o.open[len(o.open)-1] }

func (o *outline) inBrackets() bool { return len(o.open) > 0 && o.innermost().inBrackets }

// indentation is that of the innermost block, or -1 outside all of them.
func (o *outline) indentation() int {
	if len(o.open) == 0 {
		return -1
	}
	return o.innermost().column
}

func (o *outline) readTokenInBlock() {
	for o.indentation() > o.column() {
		o.pop()
	}
	c := o.peek()
	switch {
	case o.atDocumentMarker():
		o.addMarker()
		o.offset += len("---")
	case c == '%' && o.column() == 0:
		o.addMarker()
		o.skipRestOfLine()
	case strings.IndexByte("-?:", c) >= 0 && o.isBlankAt(o.offset+1):
		o.readIndicator(c)
	case c == '|' || c == '>':
		o.skipBlockScalar(o.indentation())
	default:
		if o.keyAllowed {
			o.possibleKey = o.offset
			o.keyAllowed = false
		}
		o.readValue()
	}
}

// readIndicator reads the "-" of an item, or the "?" or ":" of a key.
func (o *outline) readIndicator(c byte) {
	followsKey := c == ':' && o.possibleKey >= o.lineStart
	switch {
	case followsKey:
		o.addBlockEntry(false, o.possibleKey)
	case c != ':': // A colon with no key before it belongs to an earlier "?".
		o.addBlockEntry(c == '-', o.offset)
	}
	o.possibleKey = -1
	o.keyAllowed = !followsKey
	o.offset++
}

// addBlockEntry counts the item or key at an offset of this line, and opens its collection if it is the first.
func (o *outline) addBlockEntry(isItem bool, offset int) {
	column := offset - o.lineStart
	// A list may be indented no more than its key, and then ends at the next key.
	if !isItem && o.indentation() == column && o.innermost().isList {
		o.pop()
	}
	if o.indentation() < column || o.innermost().isList != isItem {
		o.push(collection{isList: isItem, offset: offset, column: column})
	}
	o.addEntry()
}

func (o *outline) readTokenInBrackets() {
	inner := o.innermost()
	c := o.peek()
	switch c {
	case ']', '}':
		o.pop()
		isEmptyMapping := !inner.isList && inner.entries == 0
		if isEmptyMapping && len(o.open) > 0 {
			o.innermost().mappings-- // It cannot be a case, so it counts towards maxPlainItems.
		}
		o.offset++
		return
	case ',':
		inner.inEntry = false
		o.offset++
		return
	}
	if !inner.inEntry {
		inner.inEntry = true
		o.addEntry()
	}
	if c == ':' && inner.isList { // The item is a mapping of one key, as in [a: 1].
		inner.mappings++
		o.addValues(2)
	}
	if c == ':' || c == '?' {
		o.offset++
		return
	}
	o.readValue()
}

// readValue passes over a scalar, an anchor, an alias or a tag, or enters a bracket.
func (o *outline) readValue() {
	switch c := o.peek(); c {
	case '[', '{':
		o.push(collection{isList: c == '[', inBrackets: true, offset: o.offset, column: o.indentation()})
		o.offset++
	case '"', '\'':
		o.skipQuoted()
	case '&', '*':
		o.skipAnchor()
	case '!':
		o.skipTag()
	default:
		o.skipPlain(o.indentation(), o.inBrackets())
	}
}

func (o *outline) push(c collection) {
	if len(o.open) > 0 && !c.isList {
		o.innermost().mappings++
	}
	o.open = append(o.open, c)
	if len(o.open) > maxDepth {
		o.fault = tooDeep(o.pos(c.offset))
	}
}

func (o *outline) pop() { o.open = o.open[:len(o.open)-1] }

// addEntry counts an item, or a key with its value, of the innermost collection.
func (o *outline) addEntry() {
	c := o.innermost()
	c.entries++
	if c.isList {
		o.addValues(1)
	} else {
		o.addValues(2)
	}
	// The newest item does not count, because it may yet prove to be a mapping.
	plainItems := c.entries - 1 - c.mappings
	switch {
	case c.isList && plainItems > maxPlainItems:
		o.fault = diag.Errorf(o.pos(c.offset), "this list is too long: it has more than %s items", text.Number(maxPlainItems)).
			WithHint(dataHint)
	case !c.isList && c.entries > maxKeys:
		o.fault = diag.Errorf(o.pos(c.offset), "this mapping is too large: it has more than %s keys", text.Number(maxKeys)).
			WithHint(dataHint)
	}
}

func (o *outline) addValues(n int) {
	o.values += n
	if o.values > maxValues {
		o.fault = diag.Errorf(o.pos(o.offset), "the file is too large: it holds more than %s values", text.Number(maxValues)).
			WithHint("split it into several files, or keep the cases in .in and .ans files")
	}
}

// addMarker counts a line that begins or ends a document, or is a directive.
func (o *outline) addMarker() {
	o.open = o.open[:0]
	o.markers++
	if o.markers > maxMarkers {
		o.fault = diag.Errorf(o.pos(o.offset), `more than %s lines start with "---", "..." or "%%"`, text.Number(maxMarkers)).
			WithHint("a file holds one YAML document; remove those lines")
	}
}

func (o *outline) pos(offset int) diag.Pos { return text.PositionAfter(o.name, o.source[:offset]) }
