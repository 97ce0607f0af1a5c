package generate

import (
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
)

// space writes the space before a field, unless it is the first of its line.
func (b *builder) space() {
	if b.started {
		b.out = append(b.out, ' ')
	}
	b.started = true
}

func (b *builder) endLine() {
	b.out = append(b.out, '\n')
	b.started = false
}

func (b *builder) line(line *format.Line, model *format.Node) bool {
	for i, field := range line.Fields {
		switch field := field.(type) {
		case *format.Literal:
			b.space()
			b.out = append(b.out, field.Text...)
		case *format.Array:
			if !b.array(field, model.Child(i)) {
				return false
			}
			if field.Rows != nil {
				return true // A matrix is the only field of its Line, and ends each of its rows itself.
			}
		case format.Atom:
			x, ok := b.draw(field.Variable(), model.Child(i))
			if !ok || !b.atom(field, x, model.Child(i)) {
				return false
			}
		}
	}
	b.endLine()
	return true
}

// atom writes a number or a word with the value x, or a string of that length. Only a string can fail.
func (b *builder) atom(a format.Atom, x bigint.Int, model *format.Node) bool {
	switch a := a.(type) {
	case *format.Number:
		b.number(a, x)
	case *format.Word:
		b.word(a, x)
	case *format.String:
		b.space()
		return b.stringField(a, x, b.modelOfString(model))
	}
	return true
}
