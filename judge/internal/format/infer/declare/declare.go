// Package declare turns the facts that package observe has gathered into the YAML of an "input:" block.
//
// It decides which facts are rules and which are chance. A rule that is wrongly believed only hides some inputs, while
// one that is wrongly ignored lets invalid inputs blame a correct program. So in doubt a rule is believed, and the
// [Declaration] says that it is a guess.
//
// A writer goes through the items in order. Each of its methods that returns YAML also records what it has declared, such
// as the names in use and the variables that later bounds may name. Each file declares one kind of thing:
//
//	tests.go      several tests in a file
//	line.go       a line, with field.go for what each field is and condition.go for the rules between them
//	number.go     integers, with bounds.go for their constant bounds and relation.go for those that are other values
//	decimal.go    other numbers, and joined.go for times and dates
//	string.go     words and strings, with alphabet.go, pattern.go, and reference.go for names that were listed before
//	text.go       lines of any number of words
//	array.go      arrays, and the rules of any list, with ownplace.go for indexes into it
//	repeat.go     repeats, with graph.go, choice.go and table.go for those that have a name of their own
//
// naming.go chooses names, notes.go words the guesses, and yaml.go builds the nodes.
package declare

import (
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/gavel-judge/gavel/judge/internal/format/infer/layout"
	"github.com/gavel-judge/gavel/judge/internal/format/infer/observe"
)

// Evidence is what is known of some cases.
type Evidence struct {
	Layout *layout.Layout
	Items  []observe.Item
	Names  observe.Names
	Cases  int
	// Answers says how the answers' numbers of lines compare with the repetitions of the layout's last item.
	Answers Answers
}

// Detail is how much a declaration says.
type Detail int

// The levels of detail. The lower ones serve when no input can be generated that meets all the rules together.
const (
	AllRules      Detail = iota
	OnlyRelations        // no rules on whole lists, graphs or grids
	OnlyBounds           // nor bounds that are other values
)

// Declaration is a format as text.
type Declaration struct {
	Text string
	// Guesses and Unexplained are sentences.
	Guesses, Unexplained []string
}

// enoughCases is how many cases are taken for a set that was made to reach the bounds, and not for samples.
const enoughCases = 8

// writer holds what the declarations of earlier items mean for later ones.
type writer struct {
	*notes
	detail Detail
	// hasFewCases says that the cases are probably samples, which show little of the bounds.
	hasFewCases bool
	// hasSeveralLines says that the layout has more than one item.
	hasSeveralLines bool
	// sizes are all those of the layout.
	sizes []layout.Size
	// rowCounts are the slots that count rows of several values.
	rowCounts []layout.Slot
	// lengthSlots are those that give the lengths of strings.
	lengthSlots map[layout.Slot]bool
	// countsLastRepeat is the slot that counts the repeat with which a test ends, or -1.
	countsLastRepeat layout.Slot
	// variables are the integers that have been declared, and names all the names in use.
	variables map[layout.Slot]*variable
	names     map[string]bool
	// nameColumn holds the names to which later strings refer, or is nil. nameKeys is how they are declared.
	nameColumn *observe.Column
	nameKeys   []entry
	// hasList says that an array, a string or a grid has been declared, to which later pairs may be queries.
	hasList bool
	// hasGraph says the same of a tree or a graph.
	hasGraph bool
}

// Write declares a format.
func Write(evidence Evidence, detail Detail) (Declaration, error) {
	w := &writer{
		notes:           &notes{},
		detail:          detail,
		hasFewCases:     evidence.Cases < enoughCases,
		hasSeveralLines: len(evidence.Items) > 1,
		sizes:           layout.Sizes(evidence.Layout.Items),
		rowCounts:       rowCountsOf(evidence.Layout.Items),
		variables:       map[layout.Slot]*variable{},
		lengthSlots:     map[layout.Slot]bool{},
		names:           map[string]bool{},
	}
	w.countsLastRepeat = countOfLastRepeat(evidence.Layout.Items)
	if w.allowsListRules() {
		w.nameColumn = referredNames(evidence)
	}
	w.findLengthSlots(evidence.Items)
	block := w.file(evidence)
	var written strings.Builder
	encoder := yaml.NewEncoder(&written)
	encoder.SetIndent(2)
	if err := encoder.Encode(blockMapping(entry{"input", block})); err != nil {
		return Declaration{}, err
	}
	guesses := w.allGuesses(w.hasFewCases)
	return Declaration{Text: written.String(), Guesses: guesses, Unexplained: w.unexplained}, encoder.Close()
}

// allowsListRules reports whether rules on whole lists, graphs and grids may be declared.
func (w *writer) allowsListRules() bool { return w.detail == AllRules }

// allowsRelations reports whether anything but constant bounds and plain alphabets may be declared.
func (w *writer) allowsRelations() bool { return w.detail != OnlyBounds }

// items declares the entries of a "lines" key.
func (w *writer) items(items []observe.Item, place place) *yaml.Node {
	var entries []*yaml.Node
	for _, item := range items {
		if item.Line != nil {
			entries = append(entries, blockMapping(w.line(item.Line, place)...))
		} else {
			entries = append(entries, w.repeat(item.Repeat)...)
		}
	}
	return blockList(entries...)
}

// place says where a line stands.
type place struct {
	// repeat is the innermost one around the line, or nil. The tests of a file are not among the repeats.
	repeat *observe.Repeat
	// indexName is what the repeat calls its index, or "" if that is i, which an array takes for its own.
	indexName string
}

// isRow reports whether the line is the whole body of a repeat.
func (p place) isRow() bool { return p.repeat != nil && len(p.repeat.Body) == 1 }
