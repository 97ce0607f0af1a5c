package python

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/gavel-judge/gavel/judge/internal/format"
)

// These are the precedences of Python's operators, from the loosest to the tightest.
const (
	precedenceOr = iota + 1
	precedenceAnd
	precedenceComparison
	precedenceSum
	precedenceProduct
	precedencePrimary
)

// expression translates an expression. Python's // and % round as the format's operators do.
func expression(e *format.Expr) string {
	source, _ := term(e)
	return source
}

// operand translates an expression, in brackets if its precedence is below least. It adds no others, because Python
// limits how deeply brackets may nest.
func operand(e *format.Expr, least int) string {
	source, precedence := term(e)
	if precedence < least {
		return "(" + source + ")"
	}
	return source
}

// operator is an infix operator of Python.
type operator struct {
	sign       string
	precedence int
}

// term translates an expression, and returns the precedence of its outermost operator.
func term(e *format.Expr) (source string, precedence int) {
	operators := map[format.Op]operator{
		format.OpOr:       {"or", precedenceOr},
		format.OpAnd:      {"and", precedenceAnd},
		format.OpEqual:    {"==", precedenceComparison},
		format.OpSameText: {"==", precedenceComparison},
		format.OpLess:     {"<", precedenceComparison},
		format.OpAtMost:   {"<=", precedenceComparison},
		format.OpAdd:      {"+", precedenceSum},
		format.OpSub:      {"-", precedenceSum},
		format.OpMul:      {"*", precedenceProduct},
		format.OpDiv:      {"//", precedenceProduct},
		format.OpMod:      {"%", precedenceProduct},
	}
	op, isInfix := operators[e.Op]
	if !isInfix {
		return primary(e), precedencePrimary
	}
	left := op.precedence
	if op.precedence == precedenceComparison {
		left++ // Python would read a < b == c as a chain of two comparisons.
	}
	return operand(e.Args[0], left) + " " + op.sign + " " + operand(e.Args[1], op.precedence+1), op.precedence
}

// primary translates what has no infix operator in Python: a constant, a variable or a call.
func primary(e *format.Expr) string {
	var args []string
	for _, arg := range e.Args {
		args = append(args, expression(arg))
	}
	switch e.Op {
	case format.OpConst:
		// Python refuses a decimal literal of more than 4,300 digits.
		if e.Value.BitLen() > 1000 {
			return fmt.Sprintf("%#x", e.Value.Big())
		}
		return e.Value.String()
	case format.OpVar:
		return variable(e.Var)
	case format.OpText:
		return quote(e.Text)
	case format.OpVarText:
		if e.Var.Role == format.RoleOption {
			return optionTuple(e.Var) + "[" + variable(e.Var) + "]"
		}
		return comparisonKey(e.Var)
	case format.OpCell:
		return cell(e)
	case format.OpOccurs:
		return "occurrences(" + args[0] + ", " + args[1] + ")"
	case format.OpAll, format.OpCountWhere:
		function := map[format.Op]string{format.OpAll: "all", format.OpCountWhere: "sum"}[e.Op]
		return fmt.Sprintf("%s(%s for %s in indices(%s, %s, %d))", function, args[2], variable(e.Var), args[0], args[1], format.MaxIndexRange)
	case format.OpIf:
		return "(" + args[1] + " if " + args[0] + " else " + args[2] + ")"
	case format.OpIn, format.OpCopies, format.OpSetSize, format.OpSetLeast, format.OpSetGreatest:
		return overSet(e, args)
	case format.OpSum, format.OpLeast, format.OpGreatest:
		function := map[format.Op]string{format.OpSum: "sum", format.OpLeast: "min", format.OpGreatest: "max"}[e.Op]
		return fmt.Sprintf("summary(%s, %d, %s_list)", function, e.Var.Slot, variable(e.Var))
	case format.OpElement, format.OpSize:
		args = append([]string{variable(e.Var) + "_list"}, args...)
	}
	functions := map[format.Op]string{
		format.OpElement: "at", format.OpChar: "at", format.OpSize: "len",
		format.OpMin: "min", format.OpMax: "max", format.OpFactorial: "factorial", format.OpTuple: "", format.OpEdge: "edge",
		format.OpPow: "power", format.OpGCD: "math.gcd", format.OpPrime: "is_prime",
	}
	return functions[e.Op] + "(" + strings.Join(args, ", ") + ")"
}

// variable returns the Python name of v. It ends in v's slot number, so that it cannot clash with a keyword or another name.
func variable(v *format.Var) string {
	words := strings.FieldsFunc(v.Name, func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
	name := strings.TrimLeft(strings.Join(words, "_"), "0123456789")
	return fmt.Sprintf("%s_%d", name, v.Slot)
}

// comparisonKey returns the variable by which v's values are compared. For a string that is its text, not its length.
func comparisonKey(v *format.Var) string {
	if v.Role == format.RoleLength {
		return variable(v) + "_text"
	}
	return variable(v)
}

func optionTuple(v *format.Var) string {
	var options []string
	for _, option := range v.Options {
		options = append(options, quote(option))
	}
	return "(" + strings.Join(options, ", ") + ",)"
}

// quote returns a string literal with one character for each byte of s, because the validator reads its input as Latin-1.
func quote(s string) string {
	var b strings.Builder
	for _, c := range []byte(s) {
		switch {
		case c == '"' || c == '\\':
			b.WriteString(`\` + string(rune(c)))
		case c < ' ' || c > '~':
			fmt.Fprintf(&b, `\x%02x`, c)
		default:
			b.WriteByte(c)
		}
	}
	return `"` + b.String() + `"`
}

func boolean(b bool) string {
	if b {
		return "True"
	}
	return "False"
}
