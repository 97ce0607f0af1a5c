package format

import "github.com/gavel-judge/gavel/judge/internal/diag"

// Repeat is Body several times: Count times, or else until the line Until or the end of the file.
type Repeat struct {
	Pos           diag.Pos
	Count         *Expr
	Times         *Var // bounds the repetitions if Count is nil
	Until         string
	ToEOF         bool
	Index         *Var // the number of the current repetition, from 1
	Body          []Item
	Columns       []*Var // the atoms on Body's own lines
	Distinct      []*Var // no two repetitions agree on all of these
	Sorted        *Var   // the column that is in Order, or nil
	Order         Order
	RulesRestated bool // Distinct and Sorted are restated in Body, so the generator must not choose their columns beforehand
	Totals        []*Total
	Graph         *Graph  // if set, Body is the line of an edge, and its conditions and updates
	Points        *Points // if set, Body is the line of a point, and its conditions and updates
}

// Ending names what ends a Repeat that has no count, for a message.
func (r *Repeat) Ending() string {
	if r.ToEOF {
		return "the end of the file"
	}
	return "the closing line " + Quote(r.Until)
}

// AppendClosingLine appends the line Until, if the Repeat ends with one.
func (r *Repeat) AppendClosingLine(out []byte) []byte {
	if r.Count != nil || r.ToEOF {
		return out
	}
	out = append(out, r.Until...)
	return append(out, '\n')
}

// MayBeBlank reports whether each line of Body is empty, or is one string that may be.
func (r *Repeat) MayBeBlank() bool {
	for _, item := range r.Body {
		line, isLine := item.(*Line)
		if HasText(item) && (!isLine || !line.mayBeBlank()) {
			return false
		}
	}
	return true
}

// SharesBounds reports whether a column is a number or a word whose bounds are the same in every
// repetition. All values of such a column can be chosen before its lines are written.
func (r *Repeat) SharesBounds(v *Var) bool {
	return v.Role != RoleLength && LastSlot(v.Min, v.Max) < r.Index.Slot
}

// Total bounds the sum of an expression over the repetitions of a Repeat.
type Total struct {
	Of        *Expr
	Var       *Var
	DependsOn []*Var // the variables of one repetition that decide how small Of can be, by slot
	Scalar    bool   // Of needs no lists or text, so it can be evaluated before they are made
}
