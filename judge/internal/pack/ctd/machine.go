package ctd

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/interrupt"
)

// command is one parsed command of a script.
type command struct {
	line int // 0 for the EOF that ends every script
	run  action
}

// action is what a command does.
type action func(*machine)

// machine is the state of one check.
type machine struct {
	control
	in        input
	vars      variables
	math      arithmetic
	constants []value // the value of each constant expression, once it has been computed
}

func newMachine(ctx context.Context, s *Script) *machine {
	m := &machine{control: control{Poller: interrupt.NewPoller(ctx), script: s.tree.Name}, constants: make([]value, s.constants)}
	m.in = input{control: &m.control}
	m.vars = variables{control: &m.control, names: s.variables, bySlot: make([]variable, len(s.variables))}
	m.math = arithmetic{control: &m.control}
	return m
}

func (m *machine) run(body []command) {
	m.Steps(1 + len(body))
	for _, c := range body {
		m.line = c.line
		c.run(m)
	}
}

// locate evaluates the indices of a reference.
func (m *machine) locate(r *reference) cell {
	var buffer [4]value // this keeps the usual indices off the heap
	indices := buffer[:0]
	allSmall := true
	for _, index := range r.indices {
		x := index(m)
		if x.kind != kindInteger {
			m.fault("an index of %s must be an integer, not %s", m.vars.names[r.slot], x)
		}
		indices = append(indices, x)
		allSmall = allSmall && x.box == nil
	}
	if allSmall && len(indices) <= 2 {
		return cell{dimensions: len(indices), i: buffer[0].small, j: buffer[1].small}
	}
	var key []byte
	for _, x := range indices {
		key = x.appendKey(key)
	}
	return cell{key: string(key)}
}

func (m *machine) lookUp(r *reference) value {
	v := &m.vars.bySlot[r.slot]
	if r.indices == nil && v.scalar.kind != kindUnset {
		return v.scalar
	}
	c := m.locate(r)
	x := v.get(c)
	if x.kind == kindUnset {
		m.fault("%s%s has no value", m.vars.names[r.slot], c)
	}
	return x
}

// assign stores a value. It does nothing if r is nil.
func (m *machine) assign(r *reference, x value) {
	if r == nil {
		return
	}
	v := &m.vars.bySlot[r.slot]
	if r.indices == nil && v.scalar.kind != kindUnset && v.occurrences == nil {
		v.scalar = x
		return
	}
	m.vars.set(r.slot, m.locate(r), x)
}

// explain returns the end of the message for a false assertion: the values of the variables that it mentions.
func (m *machine) explain(mentioned []reference) string {
	if m.vars.whyNotUnique != "" {
		return ", but " + m.vars.whyNotUnique
	}
	var parts []string
	for _, r := range mentioned[:min(len(mentioned), 8)] {
		part, err := m.describe(r)
		if err == nil && !slices.Contains(parts, part) {
			parts = append(parts, part)
		}
	}
	if parts == nil {
		return ", but it is false"
	}
	return ", found " + strings.Join(parts, ", ")
}

// describe returns "name = value". It fails for a variable without a value, which && or || may have skipped.
func (m *machine) describe(r reference) (description string, err error) {
	defer interrupt.Catch(&err)
	return fmt.Sprintf("%s%s = %s", m.vars.names[r.slot], m.locate(&r), m.lookUp(&r)), nil
}

// control is what every part of a machine needs in order to end a check early.
type control struct {
	*interrupt.Poller
	script string // its name
	line   int    // of the command that is running
}

func (c *control) scriptPos() diag.Pos { return diag.Pos{File: c.script, Line: c.line} }

// fault ends the check because the script is wrong.
func (c *control) fault(format string, args ...any) {
	interrupt.Stop(fmt.Errorf("%s: %s", c.scriptPos(), fmt.Sprintf(format, args...)))
}
