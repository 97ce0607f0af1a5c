// Package format is a problem's input format as data: the rules that every valid input follows.
//
// A Format is a list of Items, each a rule for whole lines, or a condition or an update that stands for no text.
// A Line is a list of Fields. Every bounded quantity, such as a number, a length or a sum, is a Var, whose bounds are
// Exprs over earlier variables. An Env holds the variables' values and the running state while one input is read or
// written, and a tree of Nodes holds a whole input. A Format is never changed once it is parsed, so it is safe
// for concurrent use.
//
// These packages do the work, and each imports only those before it:
//
//	syntax    parses the "input:" block of a spec into a Format
//	check     validates an input, notes the bounds that it reaches, and splits it into tests
//	edit      changes a valid input, for mutation and shrinking
//	generate  makes inputs from seeds, and mutates them
//	shrink    reduces a failing input
//	infer     works out a format from some inputs
//
// They take their algorithms from packages that know nothing of YAML, pins or files:
//
//	solve     which values leave the later conditions possible
//	forecast  whether trying again, as format version 1 did, can succeed at all
//	sequence  draws lists of numbers: distinct, in an order, with a sum
//	pattern   regular expressions as automata
//	textgen   draws strings
//	gridgen   draws grids
//	graph     checks graphs
//	graphgen  draws graphs
//	geometry  checks and draws polygons and points
//	bigint, rng, seen   integers of any size, random numbers, and finding values that occur twice
//
// # Adding a rule
//
// A rule is a field of the type that it constrains. syntax, check and generate each have a file of
// the same name for that type:
//
//	line.go       Line, Literal, Number, Word
//	domain.go     Domain: unions, primes and multiples
//	string.go     String
//	grid.go       Grid
//	array.go      Array
//	repeat.go     Repeat, Total
//	choice.go     Choice, Tally
//	graph.go      Graph
//	adjacency.go  Adjacency: parents, lists and matrices
//	points.go     Points
//
// Read the rule's key in syntax, enforce it in check and satisfy it in generate. A rule that an Assert and some
// Updates can say needs nothing but syntax. Shrinking and mutation write their inputs through generate and discard
// those that check refuses, so they need a change only for a new kind of Item or Field. The validator that is exported
// in Python must learn the rule too. Last, add a Rule to formattest, so that the property tests of all these
// packages and the benchmark cover it, and add its line to generate/testdata/golden.txt.
package format
