package toformat

import (
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/pack/ctd/syntax"
)

// This file answers questions about commands that need no values.

// anyCommand reports whether a test holds for one of some commands, or for one inside them.
func anyCommand(commands []syntax.Command, test func(syntax.Command) bool) bool {
	return slices.ContainsFunc(commands, func(c syntax.Command) bool { return test(c) || anyCommand(inside(c), test) })
}

func eachCommand(commands []syntax.Command, visit func(syntax.Command)) {
	for _, c := range commands {
		visit(c)
		eachCommand(inside(c), visit)
	}
}

func inside(c syntax.Command) []syntax.Command {
	switch c := c.(type) {
	case *syntax.If:
		return slices.Concat(c.Then, c.Else)
	case *repetition:
		return c.body
	case *syntax.Loop:
		if c.Separator != nil {
			return prepend(c.Separator, c.Body)
		}
		return c.Body
	}
	return nil
}

func prepend(c syntax.Command, rest []syntax.Command) []syntax.Command {
	return append([]syntax.Command{c}, rest...)
}

// reads reports whether some commands take anything from the input.
func reads(commands ...syntax.Command) bool {
	return anyCommand(commands, func(c syntax.Command) bool {
		switch c.(type) {
		case *syntax.Blank, *syntax.Number, *syntax.String, *syntax.Regex:
			return true
		}
		return false
	})
}

// firstRead returns the place of the first command that reads, or -1.
func firstRead(commands []syntax.Command) int {
	return slices.IndexFunc(commands, func(c syntax.Command) bool { return reads(c) })
}

// lastRead returns the place of the last command that reads, or -1.
func lastRead(commands []syntax.Command) int {
	for i, c := range slices.Backward(commands) {
		if reads(c) {
			return i
		}
	}
	return -1
}

// isBlankAt reports whether a place holds the SPACE or the NEWLINE with some character.
func isBlankAt(commands []syntax.Command, i int, char byte) bool {
	return 0 <= i && i < len(commands) && isBlank(commands[i], char)
}

func isBlank(c syntax.Command, char byte) bool {
	blank, ok := c.(*syntax.Blank)
	return ok && blank.Char == char
}

func isNewline(c syntax.Command) bool { return isBlank(c, '\n') }

func without(commands []syntax.Command, i int) []syntax.Command {
	return slices.Concat(commands[:i], commands[i+1:])
}

// targetsIn returns the variable of each assignment in some commands.
func targetsIn(commands ...syntax.Command) (targets []*syntax.Expr) {
	eachCommand(commands, func(c syntax.Command) {
		switch c := c.(type) {
		case *syntax.Number:
			targets = append(targets, c.Target)
		case *syntax.Regex:
			targets = append(targets, c.Target)
		case *syntax.Loop:
			targets = append(targets, c.Counter)
		case *repetition:
			targets = append(targets, c.counter)
		case *syntax.Set:
			for _, a := range c.Assignments {
				targets = append(targets, a.Target)
			}
		}
	})
	return slices.DeleteFunc(targets, func(e *syntax.Expr) bool { return e == nil })
}

func countAssignments(commands []syntax.Command) map[string]int {
	counts := map[string]int{}
	for _, target := range targetsIn(commands...) {
		counts[target.Name]++
	}
	return counts
}

func unsets(commands []syntax.Command, name string) bool {
	return anyCommand(commands, func(c syntax.Command) bool {
		unset, ok := c.(*syntax.Unset)
		return ok && slices.Contains(unset.Names, name)
	})
}

// anyExpr reports whether a test holds for an expression, or for one inside it.
func anyExpr(e *syntax.Expr, test func(*syntax.Expr) bool) bool {
	return test(e) || slices.ContainsFunc(e.Args, func(arg *syntax.Expr) bool { return anyExpr(arg, test) })
}

func mentions(e *syntax.Expr, name string) bool {
	return anyExpr(e, func(inner *syntax.Expr) bool { return inner.Name == name })
}

// spelling returns an expression as written, without blanks. It is "" for nil.
func spelling(e *syntax.Expr) string {
	if e == nil {
		return ""
	}
	return strings.Join(strings.Fields(e.Source), "")
}

// The functions below make commands that stand for those of the script.

func fixedText(at syntax.Place, s string) *syntax.String {
	return &syntax.String{Place: at, Text: &syntax.Expr{Op: syntax.Text, Text: s}}
}

func assignment(at syntax.Place, target, value *syntax.Expr) *syntax.Set {
	return &syntax.Set{Place: at, Assignments: []syntax.Assignment{{Target: target, Value: value}}}
}

// forgetting makes a variable unknown, since no term stands for an expression without an operator.
func forgetting(at syntax.Place, target *syntax.Expr) *syntax.Set {
	return assignment(at, target, &syntax.Expr{})
}

func literal(n int64) *syntax.Expr { return &syntax.Expr{Op: syntax.Integer, Number: integer(n).value} }

func operation(op syntax.Op, args ...*syntax.Expr) *syntax.Expr {
	return &syntax.Expr{Op: op, Args: args}
}
