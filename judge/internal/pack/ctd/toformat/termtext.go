package toformat

import (
	"fmt"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// How tightly the operators of a format bind, from the loosest.
const (
	bindsOr = iota
	bindsAnd
	bindsComparison
	bindsSum
	bindsProduct
	bindsSign
	bindsPower
	bindsOperand
)

func binding(t *term) int {
	switch {
	case t.op == "or":
		return bindsOr
	case t.op == "and":
		return bindsAnd
	case isComparison(t), t.op == "in", t.op == "not in", t.op == opTrue, t.op == opFalse:
		return bindsComparison
	case t.op == "+", t.op == "-":
		return bindsSum
	case t.op == "*", t.op == "/", t.op == "%":
		return bindsProduct
	case t.op == opNegate, t.op == opNumber && t.value.Sign() < 0:
		return bindsSign
	case t.op == "^", t.op == opNumber && powerOfTen(t) != "":
		return bindsPower
	}
	return bindsOperand
}

// term writes a term as an expression.
func (n *namer) term(t *term) string {
	switch t.op {
	case opNumber:
		return numberText(t)
	case opText:
		if strings.Contains(t.text, `"`) {
			return "'" + t.text + "'"
		}
		return `"` + t.text + `"`
	case opTrue:
		return "0 == 0"
	case opFalse:
		return "0 == 1"
	case opVariable:
		return n.of(t.variable)
	case opNegate:
		return "-" + n.operand(t.args[0], bindsPower)
	case "^":
		return n.operand(t.args[0], bindsOperand) + "^" + n.operand(t.args[1], bindsOperand)
	case opElement:
		return n.term(t.args[0]) + "[" + n.term(t.args[1]) + "]"
	case opAll:
		return fmt.Sprintf("all(%s in 1..%s, %s)", n.term(t.args[0]), n.term(t.args[1]), n.term(t.args[2]))
	}
	level := binding(t)
	if level == bindsOperand {
		return strings.TrimPrefix(t.op, opTuple) + "(" + strings.Join(lists.Map(t.args, n.term), ", ") + ")"
	}
	op := t.op
	if level < bindsSum || op == "%" {
		op = " " + op + " "
	}
	return n.operand(t.args[0], level) + op + n.operand(t.args[1], level+1)
}

// operand writes a term, in parentheses if it binds less tightly than some level.
func (n *namer) operand(t *term, level int) string {
	if binding(t) < level {
		return "(" + n.term(t) + ")"
	}
	return n.term(t)
}

func numberText(t *term) string {
	if short := powerOfTen(t); short != "" {
		return short
	}
	return t.value.FloatString(t.places())
}

// powerOfTen writes a power of ten from 10^5 on, or its negative, in that form. For other numbers it returns "".
func powerOfTen(t *term) string {
	written := t.value.RatString()
	head := strings.TrimRight(written, "0")
	zeros := len(written) - len(head)
	if zeros < 5 || head != "1" && head != "-1" {
		return ""
	}
	return fmt.Sprintf("%s0^%d", head, zeros)
}

// bounds writes the range of a number or of a length.
func (n *namer) bounds(v *variable) string { return n.term(v.low) + ".." + n.term(v.high) }
