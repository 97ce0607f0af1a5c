package compare

// Leniency is what must change in a checker's keys for it to accept an output. More leniency accepts all that
// less does, so the [Leniency.Union] of several accepts the outputs of them all. The one exception is an output
// that Numbers or Contains accepts for what stands in its prompt, which IgnorePrompts then leaves out.
type Leniency struct {
	// Mode is Lines or Tokens in place of a stricter mode, or "" for no change.
	Mode           Mode    `json:",omitempty"`
	Tolerance      float64 `json:",omitempty"`
	IgnoreCase     bool    `json:",omitempty"`
	IgnoreNotation bool    `json:",omitempty"`
	IgnoreSpacing  bool    `json:",omitempty"`
	IgnorePrompts  bool    `json:",omitempty"`
	IgnoreDebug    bool    `json:",omitempty"`
}

// Union returns the least leniency that includes both.
func (l Leniency) Union(other Leniency) Leniency {
	if l.Mode == "" || other.Mode == Tokens {
		l.Mode = other.Mode
	}
	l.Tolerance = max(l.Tolerance, other.Tolerance)
	l.IgnoreCase = l.IgnoreCase || other.IgnoreCase
	l.IgnoreNotation = l.IgnoreNotation || other.IgnoreNotation
	l.IgnoreSpacing = l.IgnoreSpacing || other.IgnoreSpacing
	l.IgnorePrompts = l.IgnorePrompts || other.IgnorePrompts
	l.IgnoreDebug = l.IgnoreDebug || other.IgnoreDebug
	return l
}

// With returns the options made more lenient.
func (o Options) With(l Leniency) Options {
	if l.Mode != "" {
		o.Mode = l.Mode
		o.ExactSpaces = false
	}
	if l.Tolerance > 0 {
		// Two integers that differ are a wrong count, however large they are, so a first tolerance leaves them out.
		o.ExactIntegers = o.ExactIntegers || !o.hasTolerance()
		o.Absolute = max(o.Absolute, l.Tolerance)
		o.Relative = max(o.Relative, l.Tolerance)
	}
	o.IgnoreCase = o.IgnoreCase || l.IgnoreCase
	o.IgnoreNotation = o.IgnoreNotation || l.IgnoreNotation
	o.IgnoreSpacing = o.IgnoreSpacing || l.IgnoreSpacing
	o.IgnorePrompts = o.IgnorePrompts || l.IgnorePrompts
	o.IgnoreDebug = o.IgnoreDebug || l.IgnoreDebug
	return o
}

// Kinds lists the kinds of NearMiss that the leniency forgives.
func (l Leniency) Kinds() []string {
	var kinds []string
	add := func(kind string, isForgiven bool) {
		if isForgiven {
			kinds = append(kinds, kind)
		}
	}
	add(MissPrompt, l.IgnorePrompts)
	add(MissDebug, l.IgnoreDebug)
	// The mode lines may be there only because exact takes no other keys.
	add(MissSpacing, l.IgnoreSpacing || l.Mode == Tokens || l.Mode == Lines && !l.IgnoreCase && !l.IgnoreNotation && l.Tolerance == 0)
	add(MissCase, l.IgnoreCase)
	add(MissNotation, l.IgnoreNotation && l.Tolerance == 0)
	add(MissTolerance, l.Tolerance > 0)
	return kinds
}
