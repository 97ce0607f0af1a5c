package syntax

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
)

// deriveDomains narrows the domains of variables by assertions such as prime(p) and n % 2 == 0, and by the sums of arrays.
func (p *parser) deriveDomains() {
	plannedFrom := map[*format.Var]int{} // for a column whose values are chosen together, the first slot of its repeat
	format.EachBlock(p.format.Body, func(block []format.Item) {
		var declared []*format.Var
		rules := slices.Clone(block)
		for _, field := range format.FieldsOf(block) {
			switch field := field.(type) {
			case format.Atom:
				declared = append(declared, field.Variable())
			case *format.Array:
				if !field.Permutation { // A permutation is of all the values that are written.
					p.narrowByAssertions(field.After, []*format.Var{field.Element.Variable()}, plannedFrom)
				}
				if implied := sumCongruence(field); implied != nil {
					rules = append(rules, implied)
				}
			}
		}
		p.narrowByAssertions(rules, declared, plannedFrom)
		for _, item := range block {
			if r, ok := item.(*format.Repeat); ok {
				for _, v := range append([]*format.Var{r.Sorted}, r.Distinct...) {
					plannedFrom[v] = r.Index.Slot
				}
			}
		}
	})
}

// narrowByAssertions applies the assertions of a block to the variables that the same block declares.
func (p *parser) narrowByAssertions(block []format.Item, declared []*format.Var, plannedFrom map[*format.Var]int) {
	for _, item := range block {
		assert, ok := item.(*format.Assert)
		if !ok {
			continue
		}
		for _, e := range conjuncts(assert.Condition) {
			slot := format.LastSlot(e)
			if slot < 0 || e.UsesState() || !slices.Contains(declared, p.format.Vars[slot]) {
				continue
			}
			v := p.format.Vars[slot]
			q, found := qualifierOf(e, v)
			firstSlot, planned := plannedFrom[v]
			if found && (q.Prime || !planned || format.LastSlot(q.Step, q.Remainder) < firstSlot) {
				q.Source = assert.Condition.Source
				q.Asserted = true
				p.narrow(v, q)
			}
		}
	}
}

// narrow adds a qualifier to the domain of a variable.
func (p *parser) narrow(v *format.Var, q format.Qualifier) {
	parts := []format.Part{{Min: v.Min, Max: v.Max}}
	var qualifiers []format.Qualifier
	if v.Domain != nil {
		parts = v.Domain.Parts
		qualifiers = v.Domain.Qualifiers
	}
	if len(qualifiers) < 2*maxQualifiers {
		v.Domain = format.NewDomain(parts, append(qualifiers, q))
	}
}

// conjuncts lists the conditions that "and" joins at the top of a condition.
func conjuncts(e *format.Expr) []*format.Expr {
	if e.Op != format.OpAnd {
		return []*format.Expr{e}
	}
	return append(conjuncts(e.Args[0]), conjuncts(e.Args[1])...)
}

// qualifierOf returns what a condition requires of v, its latest variable, if a qualifier can say that.
func qualifierOf(e *format.Expr, v *format.Var) (q format.Qualifier, found bool) {
	if v.Role != format.RoleValue && v.Role != format.RoleLength {
		return q, false
	}
	if e.Op == format.OpPrime {
		return format.Qualifier{Prime: true}, e.Args[0].Op == format.OpVar
	}
	remainder, wanted := remainderEquation(e, v)
	if remainder == nil {
		return q, false
	}
	q.Step = remainder.Args[1]
	q.Remainder = valueAt(remainder.Args[0], wanted, v)
	if factor := factorBeside(remainder.Args[0], v); factor != nil && isInteger(wanted, 0) {
		// For k to divide n * m, m must supply the part of k that n does not.
		q.Step = format.Binary(format.OpDiv, q.Step, format.Binary(format.OpGCD, q.Step, factor))
		q.Remainder = wanted
	}
	if q.Remainder == nil || !knownBefore(q.Step, v) || !knownBefore(q.Remainder, v) {
		return q, false
	}
	return q, q.Step.Op != format.OpConst || q.Step.Value.Sign() != 0 && q.Step.Value.BitLen() <= maxStepBits
}

// remainderEquation reads a condition as "remainder == wanted", where remainder is an OpMod that holds v.
// If it is not one, remainder is nil. Modulo 2, "!=" also leaves one remainder.
func remainderEquation(e *format.Expr, v *format.Var) (remainder, wanted *format.Expr) {
	if e.Op != format.OpEqual {
		return nil, nil
	}
	left, right := e.Args[0], e.Args[1]
	if left.Op == format.OpEqual && isInteger(right, 0) { // This is how "not" and "!=" are held.
		remainder, wanted = remainderEquation(left, v)
		if remainder == nil || !isInteger(remainder.Args[1], 2) || !neverAbove(format.Integer(0), wanted) || !neverAbove(wanted, format.Integer(1)) {
			return nil, nil
		}
		return remainder, format.Binary(format.OpSub, format.Integer(1), wanted)
	}
	if format.LastSlot(right) == v.Slot {
		left, right = right, left
	}
	if left.Op != format.OpMod {
		return nil, nil
	}
	return left, right
}

// valueAt returns the value of v at which a sum equals wanted, or nil if v is not one of its terms.
func valueAt(sum, wanted *format.Expr, v *format.Var) *format.Expr {
	if sum.Op == format.OpVar && sum.Var == v {
		return wanted
	}
	if sum.Op != format.OpAdd && sum.Op != format.OpSub {
		return nil
	}
	left, right := sum.Args[0], sum.Args[1]
	inLeft := format.LastSlot(left) == v.Slot
	switch {
	case sum.Op == format.OpAdd && inLeft:
		return valueAt(left, format.Binary(format.OpSub, wanted, right), v)
	case sum.Op == format.OpAdd:
		return valueAt(right, format.Binary(format.OpSub, wanted, left), v)
	case inLeft:
		return valueAt(left, format.Binary(format.OpAdd, wanted, right), v)
	}
	return valueAt(right, format.Binary(format.OpSub, left, wanted), v)
}

// factorBeside returns what v is multiplied by in a product of two factors, or nil if it is not one of them.
func factorBeside(product *format.Expr, v *format.Var) *format.Expr {
	if product.Op != format.OpMul {
		return nil
	}
	for i, factor := range product.Args {
		if factor.Op == format.OpVar && factor.Var == v {
			return product.Args[1-i]
		}
	}
	return nil
}

// knownBefore reports whether an expression is made of numbers of the input that come before v.
// It then has the same value when v is read as at any assertion of v's block.
func knownBefore(e *format.Expr, v *format.Var) bool {
	known := true
	e.Walk(func(part *format.Expr) {
		switch {
		case part.Op == format.OpVar:
			readOnce := []format.Role{format.RoleValue, format.RoleLength, format.RolePosition, format.RoleVertex}
			known = known && part.Var.Slot < v.Slot && slices.Contains(readOnce, part.Var.Role)
		case part.Op != format.OpConst && part.Op < format.OpAdd:
			known = false
		}
	})
	return known
}

func isInteger(e *format.Expr, n int64) bool {
	return e.Op == format.OpConst && e.Value.Saturated() == n
}
