// Package format is a problem's input format as data: the rules that every valid input follows.
//
// A Format is a list of Items, each a rule for whole lines. A Line is a list of Fields. Every
// bounded quantity, such as a number, a length or a sum, is a Var, whose bounds are Exprs over
// earlier variables. An Env holds the variables' values while one input is read or written, and a
// tree of Nodes holds a whole input. A Format is never changed once it is parsed, so it is safe
// for concurrent use.
//
// The packages below this one do the work, and each imports only those before it:
//
//	syntax    parses the "input:" block of a spec into a Format
//	check     validates an input, notes the bounds that it reaches, and splits it into tests
//	edit      changes a valid input, for mutation and shrinking
//	generate  makes inputs from seeds, and mutates them
//	shrink    reduces a failing input
//
// # Adding a rule
//
// A rule is a field of the type that it constrains. syntax, check and generate each have a file of
// the same name for that type:
//
//	line.go    Line, Literal, Number, Word
//	chars.go   String, Grid, Alphabet
//	array.go   Array
//	repeat.go  Repeat, Total
//	graph.go   Graph
//
// Read the rule's key in syntax, enforce it in check and satisfy it in generate. Shrinking and
// mutation write their inputs through generate and discard those that check refuses, so they
// need a change only for a new kind of Item or Field. The validator that is exported in Python must
// learn the rule too. Last, add a format that uses the rule to formattest, so that the property
// tests of all these packages cover it.
package format
