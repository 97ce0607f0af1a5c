package declare

import (
	"fmt"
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
	var name, cols string
	if line.Elements != nil {
		if line.Layout.Length.DependsOn(r.Layout.Index) || w.hasRulesForRows(line.Elements) {
			return nil
		}
		cols = w.expression(*line.Layout.Length)
		name = w.newName(arrayNames)
		node = w.matrix(name, r, line, rows, cols)
	} else {
		rowTexts, ok := w.gridRows(line)
		if !ok {
			return nil
		}
		cols, ok = w.widthOf(rowTexts.Length, *r.Layout.Count)
		if !ok {
			return nil
		}
		adjacency := w.adjacencyMatrix(r.Table, seenAlphabet(&rowTexts.Chars), rows, cols)
		if adjacency != nil {
			return []*yaml.Node{adjacency}
		}
		name = w.newName(tableNames)
		node = w.grid(name, r.Table, rowTexts, rows, cols)
	}
	w.hasList = true
	cornerKeys := assertKeys(w.cornerConditions(name, r, line, rows, cols))
	node.Content = append(node.Content, blockMapping(cornerKeys...).Content...)
	return append(w.areaCondition(r.Table, rows, cols), node)
}

// cornerConditions says which corners always have one value, as the start of a maze is free.
func (w *writer) cornerConditions(name string, r *observe.Repeat, line *observe.Line, rows, cols string) []string {
	const enoughTables = 12
	table := r.Table
	isGrid := line.Elements == nil
	if !w.allowsListRules() || table.Tables < enoughTables || r.Times.Min == 0 || !isGrid && !line.Elements.IsInteger() {
		return nil
	}
	_, hasFixedDiagonal := table.Diagonal.Value()
	var conditions []string
	for i, cell := range []string{"[1][1]", "[1][" + cols + "]", "[" + rows + "][1]", "[" + rows + "][" + cols + "]"} {
		value, isFixed := table.Corners[i].Value()
		isOnDiagonal := hasFixedDiagonal && (i == 0 || i == 3)
		switch {
		case !isFixed || isOnDiagonal:
		case !isGrid:
			conditions = append(conditions, fmt.Sprintf("%s%s == %d", name, cell, value))
		case len(seenAlphabet(&table.Border)) > 1 && value != '"' && value != '\\':
			conditions = append(conditions, fmt.Sprintf(`%s%s == "%c"`, name, cell, value))
		}
	}
	for _, condition := range conditions {
		w.noteRule("%s", condition)
	}
	return conditions
}

// hasRulesForRows reports whether each row of a matrix has rules of its own, which only an array can have.
func (w *writer) hasRulesForRows(c *observe.Column) bool {
	return w.isPermutation(c) || !w.hasFewCases && (w.order(c) != "" || w.isDistinct(c))
}

// areaCondition bounds the number of cells, if the cases never have the most rows and the most columns together.
func (w *writer) areaCondition(table *observe.Table, rows, cols string) []*yaml.Node {
	const leastLarge = 10_000
	area := 1.0
	for _, v := range w.variables {
		if v.name == rows || v.name == cols {
			area *= float64(v.bounds.hi)
		}
	}
	most := int64(table.MostCells)
	areTwoNames := rows != cols && w.names[rows] && w.names[cols]
	if !w.allowsListRules() || !areTwoNames || area <= float64(max(4*most, leastLarge)) {
		return nil
	}
	condition := fmt.Sprintf("%s * %s <= %s", rows, cols, number(most))
	w.noteRule("%s", condition)
	return []*yaml.Node{blockMapping(entry{"assert", plain("%s", condition)})}
}

func (w *writer) matrix(name string, r *observe.Repeat, line *observe.Line, rows, cols string) *yaml.Node {
	const enoughMirrored, enoughOnDiagonal = 3, 3
	keys := []entry{{"name", plain("%s", name)}, {"rows", plain("%s", rows)}, {"cols", plain("%s", cols)}}
	keys = append(keys, w.elementKeys(name, line.Elements, nil)...)
	table := r.Table
	if rows != cols || !w.allowsListRules() || !line.Elements.IsInteger() {
		return oneEntry("matrix", keys...)
	}
	if !table.MayBeAsymmetric && table.MirroredCells >= enoughMirrored {
		w.noteRule("%s is symmetric", name)
		keys = append(keys, flag("symmetric"))
	}
	if diagonal, isFixed := table.Diagonal.Value(); isFixed && line.Rows >= enoughOnDiagonal {
		w.noteRule("the diagonal of %s is %d", name, diagonal)
		keys = append(keys, entry{"diagonal", plain("%d", diagonal)})
	}
	return oneEntry("matrix", keys...)
}

// gridRows returns the strings that are the rows of a repeat, unless they are numbers, words or have another structure.
func (w *writer) gridRows(line *observe.Line) (*observe.Strings, bool) {
	if line.Layout.Form == layout.Text {
		return line.Text.Whole, true
	}
	c := line.Fields[0]
	if w.nameKeys != nil && c.RefersToNames() {
		return nil, false
	}
	if w.lengthVariable(c.Strings.Length) != nil {
		return c.Strings, !c.IsNumber() || w.isDigitString(c)
	}
	isNumber := c.IsNumber() && !w.isDigitString(c)
	hasStructure := w.hasParts(c) || w.patternOfEnds(c.Strings) != ""
	isKeyword := w.words(c, false) != nil && seenAlphabet(&c.Strings.Chars).punctuation() == "" && len(seenAlphabet(&c.Strings.Chars)) > 2
	return c.Strings, !isNumber && !hasStructure && !isKeyword
}

func (w *writer) grid(name string, table *observe.Table, rowTexts *observe.Strings, rows, cols string) *yaml.Node {
	chars := seenAlphabet(&rowTexts.Chars)
	// Letters among the punctuation of a map each mean something, so no others can be added.
	if chars.punctuation() == "" {
		chars = widenedAlphabet(&rowTexts.Chars)
	}
	keys := []entry{{"name", plain("%s", name)}, {"rows", plain("%s", rows)}, {"cols", plain("%s", cols)}, {"chars", charsNode(chars)}}
	if w.allowsListRules() {
		keys = append(keys, w.countKeys(name, table, chars)...)
		keys = append(keys, w.borderKeys(name, table, chars)...)
	}
	return oneEntry("grid", keys...)
}

// adjacencyMatrix declares a symmetric grid of two characters, with only one of them on its diagonal, as a graph.
func (w *writer) adjacencyMatrix(table *observe.Table, chars alphabet, rows, cols string) *yaml.Node {
	const enoughMirrored = 6
	isSymmetric := !table.MayBeAsymmetric && table.MirroredCells >= enoughMirrored
	diagonal, hasFixedDiagonal := table.Diagonal.Value()
	if !w.allowsListRules() || rows != cols || len(chars) != 2 || !isSymmetric || !hasFixedDiagonal {
		return nil
	}
	absent := alphabet(string(rune(diagonal)))
	w.noteRule("the grid is symmetric, as the matrix of a graph is")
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
	for _, char := range []byte(chars) {
		fewest, most := table.Fewest[char], table.Most[char]
		isMark := table.Tables > 1 || most == 1 && len(chars) > 2 && chars.punctuation() != ""
		switch {
		case fewest == most && 0 < most && most <= mostMarks && isMark:
			w.noteRule("%s has %q exactly %s", name, string(char), []string{"once", "twice"}[most-1])
			counts.Content = append(counts.Content, quoted(string(char)), plain("%d", most))
		case most == 1 && !w.hasFewCases:
			w.noteRule("%s has %q at most once", name, string(char))
			counts.Content = append(counts.Content, quoted(string(char)), plain("0..1"))
		case fewest == 1 && !w.hasFewCases && len(chars) > 2:
			w.noteRule("%s has %q at least once", name, string(char))
			counts.Content = append(counts.Content, quoted(string(char)), plain("1..%s", number(int64(table.MostCells))))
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
	w.noteRule("the border of %s has only %q", name, string(border))
	return []entry{{"border", quoted(border.chars())}}
}

// widthOf returns the number of columns of a grid whose rows have some lengths, if those are believed to be equal.
func (w *writer) widthOf(length *observe.Numbers, count layout.Size) (width string, ok bool) {
	if v := w.lengthVariable(length); v != nil {
		return v.name, true
	}
	isSquare := count.Formula == layout.Constant && length.Min > 1
	const enoughRows, leastWidth = 4, 2
	if length.Min == length.Max && (isSquare || length.Count >= enoughRows && length.Min >= leastWidth) {
		return number(length.Max), true
	}
	return "", false
}
