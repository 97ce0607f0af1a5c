package pattern

import (
	"encoding/binary"
	"errors"
	"fmt"
	"regexp/syntax"
	"slices"
	"strings"
)

const (
	maxSource = 1000       // characters of an expression
	maxStates = 2000       // before the automaton is minimized
	maxWork   = 20_000_000 // instructions visited while the states are found
)

// These are errors of Compile.
var (
	ErrTooLarge = errors.New("the pattern is too complex")
	ErrNoMatch  = errors.New("no string matches the pattern")
)

// Compile makes the automaton of the strings that consist of some characters and match an expression as a whole.
// The characters are printable ASCII, each listed once. The automaton lists characters in the same order.
func Compile(source, chars string) (*Automaton, error) {
	program, err := parse(source)
	if err != nil {
		return nil, err
	}
	t, err := determinize(program, chars)
	if err != nil {
		return nil, err
	}
	a := t.minimal(chars)
	if a == nil {
		return nil, ErrNoMatch
	}
	a.Source = source
	if !a.findLengths() {
		return nil, ErrTooLarge
	}
	a.countShortMatches()
	a.countMatches()
	return a, nil
}

func parse(source string) (*syntax.Prog, error) {
	if len(source) > maxSource {
		return nil, fmt.Errorf("a pattern has at most %d characters", maxSource)
	}
	tree, err := syntax.Parse(source, syntax.Perl)
	if fault, ok := errors.AsType[*syntax.Error](err); ok {
		if fault.Code == syntax.ErrInvalidRepeatSize {
			return nil, fmt.Errorf("%w: %q must have counts in order, and repeat at most 1000 times", ErrTooLarge, fault.Expr)
		}
		return nil, fmt.Errorf("the pattern is not a regular expression: %s in %q", fault.Code, fault.Expr)
	}
	if err != nil {
		return nil, err
	}
	if strings.ContainsFunc(source, isUnprintable) {
		return nil, errors.New("a pattern holds printable ASCII characters only")
	}
	if err := checkSupported(tree); err != nil {
		return nil, err
	}
	return syntax.Compile(tree.Simplify())
}

func isUnprintable(c rune) bool { return c < ' ' || c > '~' }

// checkSupported refuses the parts of Go's syntax that have no meaning within a line of printable characters.
func checkSupported(tree *syntax.Regexp) error {
	switch {
	case tree.Op == syntax.OpWordBoundary || tree.Op == syntax.OpNoWordBoundary:
		return errors.New(`a pattern cannot hold \b or \B`)
	case tree.Op == syntax.OpLiteral && slices.ContainsFunc(tree.Rune, isUnprintable):
		return errors.New("a pattern holds printable ASCII characters only")
	}
	for _, part := range tree.Sub {
		if err := checkSupported(part); err != nil {
			return err
		}
	}
	return nil
}

// table is a deterministic automaton that is not yet minimal. Row 0 is dead, and row 1 is the start.
type table struct {
	classOf   [128]int // characters that the expression never tells apart share a class
	next      [][]int  // by row and class
	accepting []bool
}

// subsetBuilder makes a table in which each row stands for a set of a program's instructions.
type subsetBuilder struct {
	table
	program *syntax.Prog
	waiting [][]uint32     // by row, the instructions that wait for a character
	rows    map[string]int // by the key of a set
	visited []int          // by instruction, the latest search that came to it
	search  int
	work    int
}

func determinize(program *syntax.Prog, chars string) (*table, error) {
	b := subsetBuilder{program: program, rows: map[string]int{}, visited: make([]int, len(program.Inst))}
	examples := b.classify(chars)
	b.addRow(nil, false)
	const atStart = syntax.EmptyBeginText | syntax.EmptyBeginLine
	b.addRow(b.follow([]uint32{uint32(program.Start)}, atStart))
	for row := 0; row < len(b.waiting); row++ {
		next := make([]int, len(examples))
		for class, char := range examples {
			next[class] = b.rowAfter(row, char)
			if len(b.waiting) > maxStates+1 || b.work > maxWork {
				return nil, ErrTooLarge
			}
		}
		b.next = append(b.next, next)
	}
	return &b.table, nil
}

// classify fills in classOf, and returns one character of each class.
func (b *subsetBuilder) classify(chars string) (examples []byte) {
	classes := map[string]int{}
	for _, char := range []byte(chars) {
		key := make([]byte, len(b.program.Inst))
		for i := range key {
			if matches(&b.program.Inst[i], char) {
				key[i] = 1
			}
		}
		class, known := classes[string(key)]
		if !known {
			class = len(examples)
			classes[string(key)] = class
			examples = append(examples, char)
		}
		b.classOf[char] = class
	}
	return examples
}

func matches(inst *syntax.Inst, char byte) bool {
	switch inst.Op {
	case syntax.InstRune, syntax.InstRune1:
		return inst.MatchRune(rune(char))
	case syntax.InstRuneAny, syntax.InstRuneAnyNotNL:
		return true
	}
	return false
}

func (b *subsetBuilder) addRow(waiting []uint32, accepts bool) {
	b.rows[setKey(waiting, accepts)] = len(b.waiting)
	b.waiting = append(b.waiting, waiting)
	b.accepting = append(b.accepting, accepts)
}

func setKey(waiting []uint32, accepts bool) string {
	key := make([]byte, 1, 1+4*len(waiting))
	if accepts {
		key[0] = 1
	}
	for _, place := range waiting {
		key = binary.LittleEndian.AppendUint32(key, place)
	}
	return string(key)
}

// rowAfter returns the row that a character leads to, and adds it if it is new.
func (b *subsetBuilder) rowAfter(row int, char byte) int {
	var places []uint32
	for _, place := range b.waiting[row] {
		inst := &b.program.Inst[place]
		if matches(inst, char) {
			places = append(places, inst.Out)
		}
	}
	b.work += len(b.waiting[row])
	waiting, accepts := b.follow(places, 0)
	next, known := b.rows[setKey(waiting, accepts)]
	if known {
		return next
	}
	b.addRow(waiting, accepts)
	return len(b.waiting) - 1
}

// follow goes from some instructions to those that wait for a character, and reports whether the text may end instead.
func (b *subsetBuilder) follow(places []uint32, anchors syntax.EmptyOp) (waiting []uint32, accepts bool) {
	const atEnd = syntax.EmptyEndText | syntax.EmptyEndLine
	waiting, _ = b.reach(places, anchors)
	_, accepts = b.reach(places, anchors|atEnd)
	slices.Sort(waiting)
	return waiting, accepts
}

// reach finds all that can be reached from some instructions without a character, where some anchors hold.
func (b *subsetBuilder) reach(places []uint32, anchors syntax.EmptyOp) (waiting []uint32, matched bool) {
	b.search++
	stack := slices.Clone(places)
	for len(stack) > 0 {
		place := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if b.visited[place] == b.search {
			continue
		}
		b.visited[place] = b.search
		b.work++
		switch inst := &b.program.Inst[place]; inst.Op {
		case syntax.InstAlt, syntax.InstAltMatch:
			stack = append(stack, inst.Out, inst.Arg)
		case syntax.InstCapture, syntax.InstNop:
			stack = append(stack, inst.Out)
		case syntax.InstEmptyWidth:
			if syntax.EmptyOp(inst.Arg)&^anchors == 0 {
				stack = append(stack, inst.Out)
			}
		case syntax.InstMatch:
			matched = true
		default:
			waiting = append(waiting, place)
		}
	}
	return waiting, matched
}
