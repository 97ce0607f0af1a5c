package format

import "github.com/gavel-judge/gavel/judge/internal/diag"

// Format describes every valid input of a problem.
type Format struct {
	Pos           diag.Pos
	Loose         bool          // checking allows any blanks around values, and blank lines
	Body          []Item        // the whole file
	Tests         *Repeat       // the last item of Body, or nil if the file is one test
	Vars          []*Var        // in the order in which they are read
	Columns       []*Var        // the atoms on a test's own lines, outside any array, repeat or choice
	UsesTestCount bool          // an expression refers to "tests"
	Runs          map[*Var]*Run // by its index, each repeat or array that changes the running state
	Shapes        []*Shape
	Constants     []NamedConstant // in the order of their declaration
	Source        Source
}

// NamedConstant is one of the "constants", with the value that it has in one format.
type NamedConstant struct {
	Name  string
	Value *Expr
}

// String returns the constant as "N = 1000".
func (c NamedConstant) String() string {
	return c.Name + " = " + string(c.Value.Value.AppendDecimal(nil, c.Value.Places, c.Value.Places))
}

// Item is a rule for whole lines: *Line, *Grid, *Adjacency, *Repeat, *Choice, or one that stands for no text:
// *Assert, *Update or *Tally.
type Item interface{ item() }

// Field is a part of a line: *Literal, *Array or an Atom.
type Field interface{ field() }

// Atom is a field of one value: *Number, *Word or *String.
type Atom interface {
	Field
	Variable() *Var
}

// KindName is the name of the variable that says which kind of line a Choice holds.
const KindName = "kind"

// Choice is one of several kinds of lines. The first word tells them apart, and is among Kind.Options.
type Choice struct {
	Kind    *Var
	Kinds   [][]Item
	Tallies []*Tally // for each kind, the bounds on how often it comes, or nil
	Run     *Run     // the innermost run that holds it; may be nil
	Guides  []*Guide // for each kind, what must hold for it to come next; nil without running state
}

// Assert is a condition on the values read so far.
type Assert struct {
	Pos        diag.Pos
	Condition  *Expr
	Message    string // what to say if it fails, in place of the condition and its values; may be empty
	SkipsFirst bool   // Condition is "this is the first repetition, or" what was written
	Restated   bool   // it says another rule again for the generator, so checking skips it
}

func (*Line) item()      {}
func (*Grid) item()      {}
func (*Adjacency) item() {}
func (*Repeat) item()    {}
func (*Choice) item()    {}
func (*Update) item()    {}
func (*Tally) item()     {}
func (*Assert) item()    {}

func (*Literal) field() {}
func (*Number) field()  {}
func (*Word) field()    {}
func (*String) field()  {}
func (*Array) field()   {}

// HasText reports whether an item stands for lines of the input.
func HasText(item Item) bool {
	switch item.(type) {
	case *Assert, *Update, *Tally:
		return false
	}
	return true
}
