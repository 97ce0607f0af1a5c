package traits

import (
	"context"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/edit"
)

// Difference is the one number or character in which two tests differ. If their answers differ too, each of them shows
// that this part matters, and so fails a program that overlooks it.
type Difference struct {
	// IsLeast says that nothing lies between the two tests. If their answers are of different kinds they are the two
	// sides of an edge, and a program that is almost right gives both the same answer.
	IsLeast bool
	// name is that of the value or the text, and place says where in a list or a text the difference is.
	name, place string
	// sides says what each of the tests has there. In a text, characters holds the very characters.
	sides, characters [2]string
}

// Traits returns the traits of the test on one side, 0 or 1, given the kinds of its answer and of the other's.
// The two answers must differ.
func (d Difference) Traits(side int, kind, otherKind string) []Trait {
	var s description
	s.addIf(d.place != "", theAnswer, "place "+d.name, Major, "changes if "+d.name+" is changed"+d.place)
	s.addIf(d.characters[side] != "", theAnswer, "character "+d.name, 2*Major, "is "+kind+", and changes if one "+d.characters[side]+" of "+d.name+" does")
	if d.IsLeast && kind != otherKind {
		s.add(theAnswer, "edge "+d.name, 2*Major, "is "+kind+", but "+otherKind+" if "+d.name+d.place+" "+d.sides[1-side])
	}
	return s.traits
}

// DifferenceOf reports whether two valid inputs differ in just one number or character. Its only error is that of ctx.
func (d Describer) DifferenceOf(ctx context.Context, a, b []byte) (_ Difference, ok bool, err error) {
	from, err := edit.Open(ctx, d.Format, a)
	if err != nil {
		return Difference{}, false, ctx.Err()
	}
	to, err := edit.Open(ctx, d.Format, b)
	if err != nil {
		return Difference{}, false, ctx.Err()
	}
	if !haveSameSizes(from, to) {
		return Difference{}, false, nil
	}
	differences := append(numberDifferences(from.Columns, to.Columns), d.textDifferences(from.Texts, to.Texts)...)
	if len(differences) != 1 {
		return Difference{}, false, nil
	}
	return differences[0], true, nil
}

func haveSameSizes(a, b *edit.Draft) bool {
	return slices.EqualFunc(a.Columns, b.Columns, func(x, y edit.Column) bool { return len(x.Cells) == len(y.Cells) }) &&
		slices.EqualFunc(a.Texts, b.Texts, func(x, y edit.Text) bool { return len(x.Text) == len(y.Text) })
}

// numberDifferences returns the first two differences between the values of two tests of the same sizes.
func numberDifferences(from, to []edit.Column) []Difference {
	var differences []Difference
	for slot, column := range from {
		for i, cell := range column.Cells {
			other := to[slot].Cells[i].Value
			if cell.Value.Equal(other) || len(differences) == 2 {
				continue
			}
			difference := Difference{name: column.Var.Name}
			difference.sides, difference.IsLeast = sidesOf(column.Var, cell.Value, other)
			if len(column.Cells) > 1 {
				difference.place = " " + placeOf(i == 0, i == len(column.Cells)-1)
			}
			differences = append(differences, difference)
		}
	}
	return differences
}

// sidesOf words how each of two values of a variable is related to the other, if nothing lies between them.
func sidesOf(v *format.Var, a, b bigint.Int) (sides [2]string, isLeast bool) {
	switch {
	case v.Role == format.RoleOption:
		return [2]string{"is " + v.Show(a), "is " + v.Show(b)}, true
	case a.Plus(1).Equal(b):
		return [2]string{"is one less", "is one more"}, true
	case b.Plus(1).Equal(a):
		return [2]string{"is one more", "is one less"}, true
	}
	return sides, false
}

// textDifferences returns the first two differences between the characters of two tests of the same sizes.
func (d Describer) textDifferences(from, to []edit.Text) []Difference {
	var differences []Difference
	for i, t := range from {
		for at := range len(t.Text) {
			a, b := t.Text[at], to[i].Text[at]
			if a == b || len(differences) == 2 {
				continue
			}
			differences = append(differences, Difference{
				IsLeast:    true,
				name:       nameOf(t),
				place:      " " + placeInText(t, at),
				sides:      [2]string{"has " + d.classOf(a, t.Alphabet.Chars), "has " + d.classOf(b, t.Alphabet.Chars)},
				characters: [2]string{quoteChar(a), quoteChar(b)},
			})
		}
	}
	return differences
}

// placeInText words where a cell of a string or a grid is.
func placeInText(t edit.Text, at int) string {
	width := int(t.Value.Saturated())
	inRow := placeOf(at%width == 0, at%width == width-1)
	if t.Grid == nil {
		return inRow
	}
	return inRow + " of a row " + placeOf(at < width, at >= len(t.Text)-width)
}
