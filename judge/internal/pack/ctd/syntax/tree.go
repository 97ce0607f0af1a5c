package syntax

import (
	"math/big"
	"strings"
)

// Command is a pointer to one of the types below that embed a Place.
type Command interface{ Where() Place }

// Place says where a command starts.
type Place struct{ Line int }

// Where returns the place.
func (p Place) Where() Place { return p }

// Blank is SPACE or NEWLINE.
type Blank struct {
	Place
	Char byte
}

// EOF is the command of that name.
type EOF struct{ Place }

// Number is INT, FLOAT or FLOATP.
type Number struct {
	Place
	IsFloat   bool
	Low, High *Expr
	// FewestDecimals and MostDecimals are nil except in FLOATP.
	FewestDecimals, MostDecimals *Expr
	Fixed, Scientific            bool
	Target                       *Expr // may be nil
}

// String is STRING.
type String struct {
	Place
	Text *Expr
}

// Regex is REGEX.
type Regex struct {
	Place
	Source  *Expr
	Pattern *Pattern // nil unless the Source is a string literal
	Target  *Expr    // may be nil
}

// Assert is ASSERT.
type Assert struct {
	Place
	Test *Expr
}

// Set is SET.
type Set struct {
	Place
	Assignments []Assignment
}

// Assignment is one argument of SET.
type Assignment struct{ Target, Value *Expr }

// Unset is UNSET.
type Unset struct {
	Place
	Names []string
}

// If is IF, with its ELSE.
type If struct {
	Place
	Test       *Expr
	Then, Else []Command
}

// Loop is REP or REPI, which have a Count, or WHILE or WHILEI, which have a Test.
type Loop struct {
	Place
	Count, Test *Expr
	Counter     *Expr   // may be nil
	Separator   Command // may be nil
	Body        []Command
}

// Op is the operator or the function of an Expr, as a script spells it, or else the kind of an operand.
type Op string

// The operands and the functions, and those operators that need a name. The others are + - * / % ^ < > <= >= == and !=.
const (
	Integer  Op = "integer"
	Float    Op = "float"
	Text     Op = "text"
	Variable Op = "variable"
	Negate   Op = "negate"
	And      Op = "&&"
	Or       Op = "||"
	Not      Op = "!"
	IsEOF    Op = "ISEOF"
	Length   Op = "STRLEN"
	Match    Op = "MATCH"
	Unique   Op = "UNIQUE"
	InArray  Op = "INARRAY"
)

// Expr is a value or a test.
type Expr struct {
	Op Op
	// Args are the operands, or the indices of a Variable. An array that a function takes is a Variable without indices.
	Args   []*Expr
	Name   string   // of a Variable
	Text   string   // of a Text, without its escapes
	Number *big.Rat // of an Integer or a Float
	Source string   // as written
}

// IsComparison reports whether the operator is one of < > <= >= == and !=.
func (op Op) IsComparison() bool { return strings.ContainsAny(string(op), "<>=") }

// IsTest reports whether an expression is true or false, and not a value.
func (e *Expr) IsTest() bool {
	switch e.Op {
	case And, Or, Not, IsEOF, Match, Unique, InArray:
		return true
	}
	return e.Op.IsComparison()
}

// Quote returns an expression as written, on one line and fit for a message.
func (e *Expr) Quote() string { return Clip(strings.Join(strings.Fields(e.Source), " ")) }
