package toformat

import (
	"fmt"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/pack/ctd/syntax"
)

// translator is one walk over the commands of a script.
type translator struct {
	*job
	isWanted func(rule *syntax.Expr) bool

	scope  scope
	block  *block
	guards []guard // those of the IFs and loops without reads that are around the present command
	serial int     // of the latest variable

	squares map[string]square // by the name of the variable

	constants            []*variable
	rules                []*syntax.Expr
	guesses, unexplained []string
}

// block collects one list of items: those of the whole input, of a loop or of a kind of line.
type block struct {
	parent *block
	loop   *loop // the one whose body this is; may be nil
	items  []item
	// finish adds what ends each round of the innermost loop. A choice takes it over, and calls it for each kind.
	finish func()

	// The line that is being read has these parts so far. Its assertions wait for its end.
	parts     []part
	waiting   []item
	lineStart int // the latest serial before it
}

// add appends an item that reads nothing.
func (b *block) add(it item) {
	if len(b.parts) > 0 {
		b.waiting = append(b.waiting, it)
	} else {
		b.items = append(b.items, it)
	}
}

// within translates some commands as a new block.
func (t *translator) within(b *block, commands []syntax.Command) {
	b.parent, b.lineStart = t.block, t.serial
	t.block = b
	t.run(commands)
	if b.finish != nil {
		b.finish()
	}
	t.block = b.parent
}

// lines translates commands that read whole lines. The function finish may be nil.
func (t *translator) lines(commands []syntax.Command, finish func()) []item {
	return t.wholeLines(&block{finish: finish}, commands)
}

func (t *translator) wholeLines(b *block, commands []syntax.Command) []item {
	t.within(b, commands)
	if len(b.parts) > 0 {
		t.refuseAt(b.parts[len(b.parts)-1].command, "reads a line that does not end there")
	}
	return b.items
}

func (t *translator) run(commands []syntax.Command) {
	for len(commands) > 0 {
		t.step()
		if t.startsChoice(commands) {
			t.choice(commands)
			return
		}
		c := commands[0]
		commands = commands[1:]
		branch, isIf := c.(*syntax.If)
		if !isIf {
			t.command(c)
			continue
		}
		switch condition := t.condition(branch.Test); {
		case condition.is(opTrue):
			commands = slices.Concat(branch.Then, commands)
		case condition.is(opFalse):
			commands = slices.Concat(branch.Else, commands)
		case reads(branch):
			t.optionalLines(branch, condition)
		default:
			t.conditionalRules(branch, condition)
		}
	}
}

func (t *translator) command(c syntax.Command) {
	switch c := c.(type) {
	case *syntax.Blank:
		t.blank(c)
	case *syntax.String:
		if !isPrintable(c.Text.Text) {
			t.refuseAt(c, "reads a character that is not printable ASCII")
		}
		t.block.parts = append(t.block.parts, part{text: c.Text.Text, command: c})
	case *syntax.Number:
		t.read(c, t.number(c), c.Target)
	case *syntax.Regex:
		t.read(c, t.match(c), c.Target)
	case *repetition:
		t.repetition(c)
	case *syntax.Loop:
		t.repeatedRules(c)
	case *syntax.Assert:
		t.assert(c, c.Test)
	case *syntax.Set:
		for _, a := range c.Assignments {
			t.set(a)
		}
	case *syntax.Unset:
		for _, name := range c.Names {
			t.scope.unset(name)
		}
	default:
		t.refuseAt(c, "may end the input early")
	}
}

// declare gives a variable its serial, and returns it.
func (t *translator) declare(v *variable) *variable {
	t.serial++
	v.serial = t.serial
	return v
}

// leaveOut notes that the format lacks something that a command requires.
func (t *translator) leaveOut(c syntax.Command, what string) {
	t.unexplained = appendOnce(t.unexplained, fmt.Sprintf("The format leaves out %s, from %s.", what, t.place(c)))
}

// guess notes that the format allows less than a command does.
func (t *translator) guess(c syntax.Command, what string) {
	t.guesses = appendOnce(t.guesses, fmt.Sprintf("%s, which %s does not require.", what, t.place(c)))
}

func appendOnce[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}
