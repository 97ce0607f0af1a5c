package declare

import (
	"slices"

	"gopkg.in/yaml.v3"

	"github.com/gavel-judge/gavel/judge/internal/format/infer/layout"
	"github.com/gavel-judge/gavel/judge/internal/format/infer/observe"
)

// table declares a repeat whose rows form a grid or a matrix, as entries of "lines". For any other it returns nil.
func (w *writer) table(r *observe.Repeat, line *observe.Line) []*yaml.Node {
	if r.Table == nil || r.Table.Tables == 0 {
		return nil
	}
	rows := w.expression(*r.Layout.Count)
	var node *yaml.Node
	var cols string
	if line.Elements != nil {
		if slices.Contains(line.Layout.Length.Slots(), r.Layout.Index) || w.hasRulesForRows(line.Elements) {
			return nil
		}
		cols = w.expression(*line.Layout.Length)
		node = w.matrix(r, line, rows, cols)
	} else {
		strings, ok := w.gridRows(line)
		if !ok {
			return nil
		}
		if cols, ok = w.widthOf(strings.Length, *r.Layout.Count); !ok {
			return nil
		}
		node = w.grid(r.Table, strings, rows, cols)
	}
	w.hasList = true
	return append(w.areaCondition(r.Table, rows, cols), node)
}

// hasRulesForRows reports whether each row of a matrix has rules of its own, which only an array can have.
func (w *writer) hasRulesForRows(c *observe.Column) bool {
	return w.isPermutation(c) || !w.hasFewCases && (w.order(c) != "" || w.isDistinct(c))
}

// areaCondition bounds the number of cells, if the cases never have the most rows and the most columns together.
func (w *writer) areaCondition(table *observe.Table, rows, cols string) []*yaml.Node {
	const leastLarge = 10_000
	area := int64(1)
	for _, v := range w.variables {
		if v.name == rows || v.name == cols {
			area *= v.bounds.hi
		}
	}
	most := int64(table.MostCells)
	if rows == cols || area <= max(4*most, leastLarge) {
		return nil
	}
	return []*yaml.Node{blockMapping(entry{"assert", plain("%s * %s <= %s", rows, cols, number(most))})}
}

func (w *writer) matrix(r *observe.Repeat, line *observe.Line, rows, cols string) *yaml.Node {
	const enoughMirrored, enoughOnDiagonal = 3, 3
	name := w.newName(arrayNames)
	keys := []entry{{"name", plain("%s", name)}, {"rows", plain("%s", rows)}, {"cols", plain("%s", cols)}}
	keys = append(keys, w.elementKeys(name, line.Elements, nil)...)
	table := r.Table
	if rows != cols || w.detail > AllRules || !line.Elements.IsInteger() {
		return oneEntry("matrix", keys...)
	}
	if !table.MayBeAsymmetric && table.MirroredCells >= enoughMirrored {
		w.guess("%s is symmetric", name)
		keys = append(keys, flag("symmetric"))
	}
	if len(table.Diagonal) == 1 && line.Rows >= enoughOnDiagonal {
		w.guess("the diagonal of %s is %d", name, table.Diagonal[0])
		keys = append(keys, entry{"diagonal", plain("%d", table.Diagonal[0])})
	}
	return oneEntry("matrix", keys...)
}

// gridRows returns the strings that are the rows of a repeat, unless they are numbers, words or have another structure.
func (w *writer) gridRows(line *observe.Line) (*observe.Strings, bool) {
	if line.Layout.Form == layout.Text {
		return line.Text.Whole, true
	}
	c := line.Fields[0]
	if w.lengthVariable(c.Strings.Length) != nil {
		return c.Strings, !c.IsNumber() || w.isDigitString(c)
	}
	isNumber := c.IsNumber() && !w.isDigitString(c)
	hasStructure := w.hasParts(c) || w.patternOfEnds(c.Strings) != ""
	isKeyword := w.words(c, false) != nil && seenAlphabet(&c.Strings.Chars).punctuation() == "" && len(seenAlphabet(&c.Strings.Chars)) > 2
	return c.Strings, !isNumber && !hasStructure && !isKeyword
}

func (w *writer) grid(table *observe.Table, rowTexts *observe.Strings, rows, cols string) *yaml.Node {
	chars := seenAlphabet(&rowTexts.Chars)
	// Letters among the signs of a map each mean something, so no others can be added.
	if chars.punctuation() == "" {
		chars = widenedAlphabet(&rowTexts.Chars)
	}
	if adjacency := w.adjacencyMatrix(table, chars, rows, cols); adjacency != nil {
		return adjacency
	}
	name := w.newName(tableNames)
	keys := []entry{{"name", plain("%s", name)}, {"rows", plain("%s", rows)}, {"cols", plain("%s", cols)}, {"chars", charsNode(chars)}}
	if w.detail == AllRules {
		keys = append(keys, w.countKeys(name, table, chars)...)
		keys = append(keys, w.borderKeys(name, table, chars)...)
	}
	return oneEntry("grid", keys...)
}

// adjacencyMatrix declares a symmetric grid of two characters, with only one of them on its diagonal, as a graph.
func (w *writer) adjacencyMatrix(table *observe.Table, chars alphabet, rows, cols string) *yaml.Node {
	const enoughMirrored = 6
	isSymmetric := !table.MayBeAsymmetric && table.MirroredCells >= enoughMirrored
	if w.detail > AllRules || rows != cols || len(chars) != 2 || !isSymmetric || len(table.Diagonal) != 1 {
		return nil
	}
	absent := alphabet(string(rune(table.Diagonal[0])))
	w.guess("the grid is symmetric, as the matrix of a graph is")
	cells := quoted(string(absent + chars.without(absent)))
	return oneEntry("graph", entry{"vertices", plain("%s", rows)}, entry{"form", plain("matrix")}, entry{"chars", cells})
}

// countKeys declares the characters that occur equally often in every grid, as a start and an exit do.
func (w *writer) countKeys(name string, table *observe.Table, chars alphabet) []entry {
	const mostMarks, smallAlphabet = 2, 12
	if len(chars) > smallAlphabet {
		return nil
	}
	counts := mapping()
	for _, char := range []byte(chars[1:]) {
		fewest, most := table.Fewest[char], table.Most[char]
		isMark := table.Tables > 1 || most == 1 && len(chars) > 2
		switch {
		case fewest == most && 0 < most && most <= mostMarks && isMark:
			w.guess("%s has %q exactly %s", name, string(char), []string{"once", "twice"}[most-1])
			counts.Content = append(counts.Content, quoted(string(char)), plain("%d", most))
		case most == 1 && !w.hasFewCases:
			counts.Content = append(counts.Content, quoted(string(char)), plain("0..1"))
		}
	}
	if len(counts.Content) == 0 {
		return nil
	}
	return []entry{{"count", counts}}
}

// borderKeys declares the characters of the outer rows and columns, if the commonest of the others is never there.
func (w *writer) borderKeys(name string, table *observe.Table, chars alphabet) []entry {
	const enoughCells = 12
	border := seenAlphabet(&table.Border)
	inner := chars.without(border)
	isCommon := func(char byte) bool { return table.Most[char] > 2 }
	if table.MostCells < enoughCells || len(border) > 2 || !slices.ContainsFunc([]byte(inner), isCommon) {
		return nil
	}
	w.guess("the border of %s has only %q", name, string(border))
	return []entry{{"border", quoted(border.chars())}}
}
