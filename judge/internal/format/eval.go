package format

import (
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
)

// Env holds the latest value of each variable, by slot.
type Env struct {
	Values []bigint.Int
	Texts  []string
	Lists  [][]bigint.Int
	Fault  string // why an evaluation failed; its result is then meaningless
}

func NewEnv(f *Format) Env {
	n := len(f.Vars)
	return Env{Values: make([]bigint.Int, n), Texts: make([]string, n), Lists: make([][]bigint.Int, n)}
}

// TakeFault returns the fault of the evaluations since the last call.
func (s *Env) TakeFault() string {
	fault := s.Fault
	s.Fault = ""
	return fault
}

func (s *Env) Eval(e *Expr) bigint.Int {
	if e.Op == OpConst {
		return e.Value
	}
	return s.compute(e)
}

func (s *Env) compute(e *Expr) bigint.Int {
	switch e.Op {
	case OpVar:
		return s.Values[e.Var.Slot]
	case OpElement:
		list := s.Lists[e.Var.Slot]
		if i, ok := s.index(e.Args[0], len(list)); ok {
			return list[i]
		}
		return bigint.Int{}
	case OpSize:
		return bigint.Of(len(s.Lists[e.Var.Slot]))
	case OpSum:
		return bigint.Sum(s.Lists[e.Var.Slot])
	case OpLeast, OpGreatest:
		switch list := s.Lists[e.Var.Slot]; {
		case len(list) == 0:
			s.Fault = e.Var.Name + " is empty"
			return bigint.Int{}
		case e.Op == OpLeast:
			return slices.MinFunc(list, bigint.Int.Cmp)
		default:
			return slices.MaxFunc(list, bigint.Int.Cmp)
		}
	case OpOccurs:
		return bigint.Of(strings.Count(s.text(e.Args[0]), s.text(e.Args[1])))
	case OpSameText:
		return fromBool(s.text(e.Args[0]) == s.text(e.Args[1]))
	case OpAnd:
		return fromBool(s.Holds(e.Args[0]) && s.Holds(e.Args[1]))
	case OpOr:
		return fromBool(s.Holds(e.Args[0]) || s.Holds(e.Args[1]))
	}
	x, fault := Apply(e.Op, s.Eval(e.Args[0]), s.Eval(e.Args[1]))
	if fault != "" {
		s.Fault = fault
	}
	return x
}

func (s *Env) Holds(e *Expr) bool { return s.Eval(e).Int64() != 0 }

func (s *Env) index(e *Expr, size int) (i int, ok bool) {
	x := s.Eval(e)
	if x.Sign() <= 0 || bigint.Of(size).Less(x) {
		s.Fault = "the index " + ShortNumber(x.String()) + " is outside 1.." + strconv.Itoa(size)
		return 0, false
	}
	return int(x.Int64() - 1), true
}

func (s *Env) text(e *Expr) string {
	switch {
	case e.Op == OpText:
		return e.Text
	case e.Op == OpChar:
		all := s.text(e.Args[0])
		if i, ok := s.index(e.Args[1], len(all)); ok {
			return all[i : i+1]
		}
		return ""
	case e.Var.Role == RoleOption:
		return e.Var.Options[s.Values[e.Var.Slot].Int64()]
	}
	return s.Texts[e.Var.Slot]
}

// RowKey identifies the current values of some variables.
func (s *Env) RowKey(vars []*Var) string {
	var key []byte
	for _, v := range vars {
		key = append(append(s.Values[v.Slot].AppendDecimal(key, 0, 0), ' '), s.Texts[v.Slot]...)
	}
	return string(key)
}

// StartColumns and keepColumns collect the values of a Repeat that later expressions need.
func (s *Env) StartColumns(r *Repeat) {
	for _, v := range r.Columns {
		s.Lists[v.Slot] = s.Lists[v.Slot][:0]
	}
}

func (s *Env) KeepColumns(r *Repeat) {
	for _, v := range r.Columns {
		if v.KeepList {
			s.Lists[v.Slot] = append(s.Lists[v.Slot], s.Values[v.Slot])
		}
	}
}

func fromBool(b bool) bigint.Int {
	if b {
		return bigint.Of(1)
	}
	return bigint.Int{}
}

const tooManyDigits = "a number has more than 300,000 digits"

func Apply(op Op, a, b bigint.Int) (result bigint.Int, fault string) {
	switch op {
	case OpAdd:
		return a.Add(b), ""
	case OpSub:
		return a.Sub(b), ""
	case OpMul:
		if a.BitLen()+b.BitLen() > maxBits {
			return bigint.Int{}, tooManyDigits
		}
		return a.Mul(b), ""
	case OpDiv, OpMod:
		if b.Sign() == 0 {
			return bigint.Int{}, "it divides by zero"
		}
		if op == OpDiv {
			return a.Div(b), ""
		}
		return a.Sub(a.Div(b).Mul(b)), ""
	case OpPow:
		return power(a, b)
	case OpMin:
		return bigint.Min(a, b), ""
	case OpMax:
		return bigint.Max(a, b), ""
	case OpGCD:
		return bigint.FromBig(new(big.Int).GCD(nil, nil, a.Big(), b.Big())), ""
	case OpEqual:
		return fromBool(a.Equal(b)), ""
	case OpLess:
		return fromBool(a.Less(b)), ""
	}
	return fromBool(!b.Less(a)), ""
}

func power(a, b bigint.Int) (result bigint.Int, fault string) {
	if b.Sign() < 0 {
		return bigint.Int{}, "an exponent is negative"
	}
	if b.Saturated() > maxBits || int64(a.BitLen()-1)*b.Int64() > maxBits {
		return bigint.Int{}, tooManyDigits
	}
	if result = a.Pow(b.Int64()); result.BitLen() > maxBits {
		return bigint.Int{}, tooManyDigits
	}
	return result, ""
}

// maxBits bounds every number, at about 315,000 digits.
const maxBits = 1 << 20
