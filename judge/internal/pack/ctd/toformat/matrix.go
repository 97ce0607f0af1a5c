package toformat

import (
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/pack/ctd/syntax"
)

// square is a matrix of numbers with as many rows as columns, which a script reads into one variable.
type square struct {
	rows, columns *loop
	element       *variable
}

// noteSquare remembers a value that is being read into a cell such as d[i,j] of a square matrix.
func (t *translator) noteSquare(v *variable, target *syntax.Expr) {
	b := t.block
	if len(target.Args) != 2 || t.assignments[target.Name] != 1 || b.loop == nil || b.parent.loop == nil || v.role != numberValue {
		return
	}
	s := square{rows: b.parent.loop, columns: b.loop, element: v}
	isAt := func(e *syntax.Expr, l *loop) bool { return same(t.value(e), plus(reference(l.index), -1)) }
	if same(s.rows.count, s.columns.count) && isAt(target.Args[0], s.rows) && isAt(target.Args[1], s.columns) {
		t.squares[target.Name] = s
	}
}

// squareRule translates d[i,j] == d[j,i] and d[i,i] == 0, if a script asks that for all i and j. It reports whether it did.
func (t *translator) squareRule(test *syntax.Expr) bool {
	if test.Op != "==" {
		return false
	}
	cell, other := test.Args[0], test.Args[1]
	s, isSquare := t.squares[cell.Name]
	if !isSquare || len(cell.Args) != 2 {
		return false
	}
	row, column := t.indexOver(s, cell.Args[0]), t.indexOver(s, cell.Args[1])
	if row == nil || column == nil || !lists.All(t.guards, func(g guard) bool { return g.keepsAllPairs(row, column) }) {
		return false
	}
	if row == column {
		return same(row.high, s.rows.count) && s.element.setDiagonal(t.value(other))
	}
	isMirrored := other.Name == cell.Name && len(other.Args) == 2 &&
		t.indexOver(s, other.Args[0]) == column && t.indexOver(s, other.Args[1]) == row
	s.element.isSymmetric = s.element.isSymmetric || isMirrored
	return isMirrored
}

// indexOver returns the index that an expression is, if that runs over all rows of a matrix or up to another such index.
func (t *translator) indexOver(s square, e *syntax.Expr) *variable {
	index := plus(t.value(e), 1).asVariable()
	if index == nil || index.role != loopIndex {
		return nil
	}
	end, offset := splitOffset(index.high)
	outer := end.asVariable()
	isTriangle := outer != nil && outer.role == loopIndex && same(outer.high, s.rows.count) && (offset == 0 || offset == -1)
	if !isTriangle && !same(index.high, s.rows.count) {
		return nil
	}
	return index
}

// keepsAllPairs reports whether a guard lets a rule see each pair of different indices in one order at least.
func (g guard) keepsAllPairs(a, b *variable) bool {
	if g.index != nil {
		return g.index == a || g.index == b
	}
	return a != b && !g.condition.is("==") && compares(g.condition, a, b)
}

// compares reports whether a term is a comparison of two variables, in either order.
func compares(t *term, a, b *variable) bool { return isComparison(t) && hasOperands(t, a, b) }

func hasOperands(t *term, a, b *variable) bool {
	x, y := t.args[0].variable, t.args[1].variable
	return x == a && y == b || x == b && y == a
}

// setDiagonal fixes the diagonal at a constant within the bounds of the element, and reports whether it is such a one.
func (v *variable) setDiagonal(value *term) bool {
	fits := value != nil && value.value != nil && compare(">=", value, v.low).is(opTrue) && compare("<=", value, v.high).is(opTrue)
	if !fits || v.diagonal != nil {
		return false
	}
	v.diagonal = value
	return true
}

// sayAsDiagonal turns the assertions of a repeat of arrays into the diagonal and the bounds of a square matrix, if they
// say no more than that.
func (l *loop) sayAsDiagonal() {
	if len(l.body) != 1 {
		return
	}
	row := onlyPart(l.body[0]).array
	if row == nil || !same(l.count, row.count) || row.element.role != numberValue || len(row.updates()) > 0 {
		return
	}
	v := row.element
	changed := *v
	onDiagonal := elementRuleUnless("!=", l, row)
	offDiagonal := elementRuleUnless("==", l, row)
	if onDiagonal != nil && (!onDiagonal.is("==") || !changed.setDiagonal(onDiagonal.args[1])) {
		return
	}
	if changed.diagonal == nil {
		return
	}
	if offDiagonal != nil {
		excludesLow := (offDiagonal.is(">") || offDiagonal.is("!=")) && same(offDiagonal.args[1], v.low)
		if v.isFloat || !excludesLow {
			return
		}
		changed.setBounds(plus(v.low, 1), v.high)
	}
	replaced := lists.Count([]*term{onDiagonal, offDiagonal}, func(rule *term) bool { return rule != nil })
	if replaced == len(row.body) {
		*v = changed
		row.body = nil
	}
}

// elementRuleUnless finds an assertion of a row that has the form "i OP j or RULE", where i and j are the indices of a
// matrix and the rule is a comparison of its element. It returns that rule, or nil.
func elementRuleUnless(op string, rows, row *loop) *term {
	for _, a := range itemsOf[*assertion](row.body) {
		if !a.condition.is("or") {
			continue
		}
		exception, rule := a.condition.args[0], a.condition.args[1]
		comparesIndices := exception.is(op) && compares(exception, rows.index, row.index)
		if comparesIndices && isComparison(rule) && rule.args[0].variable == row.element {
			return rule
		}
	}
	return nil
}
