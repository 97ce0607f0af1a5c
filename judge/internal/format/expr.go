package format

import (
	"math"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// Op is what an expression does. Conditions are worth 1 or 0.
type Op uint8

// These are the operations. Those from OpAdd on take two numbers and nothing else.
const (
	OpConst       Op = iota // Value
	OpVar                   // the value of Var
	OpElement               // element Args[0], from 1, of the list Var
	OpSize                  // the number of elements of the list Var
	OpSum                   // of the list Var
	OpLeast                 // of the list Var
	OpGreatest              // of the list Var
	OpText                  // the text Text
	OpVarText               // the text of the string or word Var
	OpCell                  // row Args[0] and column Args[1], from 1, of the grid or matrix Table
	OpChar                  // character Args[1], from 1, of the text Args[0]
	OpOccurs                // how often the text Args[1] occurs in Args[0], without overlaps
	OpSameText              // whether two texts are equal
	OpPrime                 // whether Args[0] is a prime
	OpFactorial             // of Args[0]
	OpAll                   // whether Args[2] holds for each value of Var from Args[0] to Args[1]
	OpCountWhere            // for how many of those values it holds
	OpIf                    // Args[1] if Args[0] holds, and otherwise Args[2]
	OpTuple                 // an element of a set, whose parts are Args
	OpEdge                  // an OpTuple of two numbers whose order does not matter
	OpIn                    // whether Set holds Args[0]
	OpCopies                // how many copies of Args[0] Set holds
	OpSetSize               // of Set, with every copy counted
	OpSetLeast              // of Set
	OpSetGreatest           // of Set
	OpAnd                   // Args[1] is evaluated only if needed
	OpOr                    // likewise
	OpAdd
	OpSub
	OpMul
	OpDiv // rounds down
	OpMod // has the sign of the divisor
	OpPow
	OpMin
	OpMax
	OpGCD
	OpEqual
	OpLess
	OpAtMost
)

// Expr is an expression over constants and the values read earlier.
type Expr struct {
	Op     Op
	Args   []*Expr
	Value  bigint.Int
	Text   string
	Var    *Var
	Table  *Table
	Set    *Set
	Places int    // the result is multiplied by 10^Places
	Source string // as written, for whole expressions
	Type   Type
}

// Type says what sort of value an expression has, in the words that a message uses.
type Type string

// These are the types of expressions.
const (
	TypeNumber    Type = "a number"
	TypeCondition Type = "a condition"
	TypeText      Type = "text"
	TypeList      Type = "a list"
	TypeGrid      Type = "a grid"
	TypeSet       Type = "a set"
	TypeTuple     Type = "several values"
)

// Constant returns the expression for a number.
func Constant(x bigint.Int) *Expr {
	return &Expr{Value: x, Source: ShortNumber(x.String()), Type: TypeNumber}
}

// Integer is Constant for a number that fits an int64.
func Integer[T int | int64](n T) *Expr { return Constant(bigint.Of(n)) }

// Reference returns the expression for the value of a variable.
func Reference(v *Var) *Expr {
	return &Expr{Op: OpVar, Var: v, Places: v.Places, Source: v.Name, Type: TypeNumber}
}

// Binary returns an operation on two expressions. If both are constant numbers, so is the result.
func Binary(op Op, a, b *Expr) *Expr {
	if a.Op == OpConst && b.Op == OpConst && op >= OpAdd {
		x, fault := Apply(op, a.Value, b.Value)
		if fault == "" {
			return &Expr{Value: x, Type: TypeNumber}
		}
	}
	return &Expr{Op: op, Args: []*Expr{a, b}, Type: TypeNumber}
}

// Offset returns e plus a constant.
func Offset(e *Expr, by int64) *Expr { return Binary(OpAdd, e, Integer(by)) }

// Scaled returns e with more decimal places.
func (e *Expr) Scaled(places int) *Expr {
	if places <= e.Places {
		return e
	}
	result := Binary(OpMul, e, Constant(bigint.PowerOfTen(places-e.Places)))
	result.Places = places
	result.Source = e.Source
	return result
}

// Walk visits e and every expression within it, each before its arguments.
func (e *Expr) Walk(visit func(*Expr)) {
	visit(e)
	for _, arg := range e.Args {
		arg.Walk(visit)
	}
}

// Vars lists the variables that e refers to, once each. The index of all or count is not among them.
func (e *Expr) Vars() (all []*Var) {
	var indices []*Var
	e.Walk(func(part *Expr) {
		if part.Op == OpAll || part.Op == OpCountWhere {
			indices = append(indices, part.Var)
		}
		if part.Var != nil && !slices.Contains(all, part.Var) && !slices.Contains(indices, part.Var) {
			all = append(all, part.Var)
		}
	})
	return all
}

// Scalar reports whether e needs single numbers only, and no list or text.
func (e *Expr) Scalar() bool {
	if e.Op > OpVar && e.Op < OpAnd && e.Op != OpIf {
		return false
	}
	return lists.All(e.Args, (*Expr).Scalar)
}

// LastSlot returns the slot of the latest variable that any of the expressions needs, or -1.
// The running state counts as later than every variable, because its value holds only where it is read.
func LastSlot(exprs ...*Expr) int {
	last := -1
	for _, e := range exprs {
		if e.UsesState() {
			return math.MaxInt
		}
		for _, v := range e.Vars() {
			last = max(last, v.Slot)
		}
	}
	return last
}

// Linear reads e as a variable plus a constant. If it is not one, v is nil.
func (e *Expr) Linear() (v *Var, plus int64) {
	if e.Op == OpVar {
		return e.Var, 0
	}
	if e.Op != OpAdd && e.Op != OpSub || e.Args[1].Op != OpConst || e.Args[1].Value.BitLen() > 32 {
		return nil, 0
	}
	v, plus = e.Args[0].Linear()
	if e.Op == OpSub {
		return v, plus - e.Args[1].Value.Int64()
	}
	return v, plus + e.Args[1].Value.Int64()
}
