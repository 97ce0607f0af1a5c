package format

import "slices"

// Guide is the conditions that a choice of the generator must leave possible. They are written in terms of
// the running state at the moment of that choice. Package solve derives and uses them.
type Guide struct {
	Conditions []Condition
	Suggested  []*Expr // tests for an element in a set that need not hold, but now and then should
	Open       []*Var  // the variables of the conditions that have no value yet
	// ReadsValue is false if the conditions use only the characters of a string, so that any length will do.
	ReadsValue bool
}

// Condition is one test of a Guide.
type Condition struct {
	Test   *Expr
	Assert *Assert // the one that it comes from, or nil
}

// Run is a repeat or an array that changes the running state.
type Run struct {
	Index          *Var
	Length         *Var // the generator stores here how many repetitions there are going to be
	Carriers       []*Carrier
	UpperBoundVars []*Var // the earlier values that bound those of a repetition from above
}

// Carrier is a number that each repetition hands on to the next: a counter, or a value of prev.
type Carrier struct {
	Var         *Var
	Next        *Var     // stands in guides for its value after the current repetition
	StepsToGoal []*Guide // for each kind of line, the conditions on one repetition, among them that the end state stays within reach
	Steps       []*Guide // the same, without the end state
}

// IsMember reports whether a variable must be in a set. The set then decides which of its bounds it can reach.
func (v *Var) IsMember() bool {
	return v.Guide != nil && slices.ContainsFunc(v.Guide.Conditions, func(c Condition) bool {
		return c.Test.Op == OpIn && slices.Contains(c.Test.Vars(), v)
	})
}

// FollowsState reports whether the running state bounds a variable, or an assertion ties the two together.
func (v *Var) FollowsState() bool {
	isTied := v.Guide != nil && slices.ContainsFunc(v.Guide.Conditions, func(c Condition) bool {
		return c.Assert != nil && c.Test.UsesState()
	})
	return isTied || v.Min.UsesState() || v.Max.UsesState()
}
