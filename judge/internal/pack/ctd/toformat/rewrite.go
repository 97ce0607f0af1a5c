package toformat

import (
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/pack/ctd/syntax"
)

// rewriter brings commands into the form that the translator takes. Afterwards each space and newline is a Blank, each
// Regex has its Pattern, and each loop that reads is a repetition.
type rewriter struct {
	*job
	texts map[string]string // the variables that are set only once, to a string
}

func rewrite(j *job, commands []syntax.Command) []syntax.Command {
	r := rewriter{job: j, texts: map[string]string{}}
	for _, c := range commands {
		set, ok := c.(*syntax.Set)
		if !ok {
			continue
		}
		for _, a := range set.Assignments {
			if a.Value.Op == syntax.Text && len(a.Target.Args) == 0 && j.assignments[a.Target.Name] == 1 {
				r.texts[a.Target.Name] = a.Value.Text
			}
		}
	}
	// The end of the input is implied, so an EOF after the last read says nothing.
	end := lastRead(commands) + 1
	rest := slices.DeleteFunc(slices.Clone(commands[end:]), func(c syntax.Command) bool {
		_, isEOF := c.(*syntax.EOF)
		return isEOF
	})
	return r.block(r.expand(slices.Concat(commands[:end], rest)))
}

// expand returns a copy of some commands in which strings and patterns are cut at their blanks.
func (r rewriter) expand(commands []syntax.Command) (expanded []syntax.Command) {
	for _, c := range commands {
		switch c := c.(type) {
		case *syntax.String:
			expanded = append(expanded, cutText(c.Place, r.constantText(c, c.Text))...)
		case *syntax.Regex:
			expanded = append(expanded, r.cutRegex(c)...)
		case *syntax.If:
			expanded = append(expanded, &syntax.If{Place: c.Place, Test: c.Test, Then: r.expand(c.Then), Else: r.expand(c.Else)})
		case *syntax.Loop:
			loop := *c
			loop.Body = r.expand(c.Body)
			expanded = append(expanded, &loop)
		default:
			expanded = append(expanded, c)
		}
	}
	return expanded
}

func (r rewriter) constantText(c syntax.Command, e *syntax.Expr) string {
	if e.Op == syntax.Text {
		return e.Text
	}
	s, ok := r.texts[e.Name]
	if !ok || len(e.Args) > 0 {
		r.refuseAt(c, "reads a text that it computes")
	}
	return s
}

// cutText returns the commands that read a fixed text.
func cutText(at syntax.Place, s string) (commands []syntax.Command) {
	for s != "" {
		end := strings.IndexAny(s+" ", " \n")
		if end == 0 {
			commands = append(commands, &syntax.Blank{Place: at, Char: s[0]})
			end = 1
		} else {
			commands = append(commands, fixedText(at, s[:end]))
		}
		s = s[end:]
	}
	return commands
}

// cutRegex cuts a pattern at its newlines and, unless its match is stored, at its spaces.
func (r rewriter) cutRegex(c *syntax.Regex) (commands []syntax.Command) {
	whole, err := syntax.ParsePattern(r.constantText(c, c.Source))
	if err != nil {
		refuse("on %s, %v", r.place(c), err)
	}
	parts := partsOf(whole)
	if len(parts) > 0 && parts[0].Kind == syntax.StartAnchor {
		parts = parts[1:]
	}
	hasNewline := slices.ContainsFunc(parts, func(p *syntax.Pattern) bool { return isOnly(p, '\n') })
	if c.Target != nil && !hasNewline {
		return []syntax.Command{&syntax.Regex{Place: c.Place, Pattern: sequence(parts...), Target: c.Target}}
	}
	for len(parts) > 0 {
		end := slices.IndexFunc(parts, func(p *syntax.Pattern) bool { return isOnly(p, ' ') || isOnly(p, '\n') })
		if end < 0 {
			end = len(parts)
		}
		end = max(end, 1)
		piece := sequence(parts[:end]...)
		if words := wordsOf(piece); len(words) == 1 {
			commands = append(commands, cutText(c.Place, words[0])...)
		} else {
			commands = append(commands, &syntax.Regex{Place: c.Place, Pattern: piece})
		}
		parts = parts[end:]
	}
	if c.Target != nil {
		commands = append(commands, forgetting(c.Place, c.Target))
	}
	return commands
}

// block rewrites the loops among some expanded commands. A loop may take over commands before and after it.
func (r rewriter) block(commands []syntax.Command) []syntax.Command {
	s := &surroundings{after: commands}
	for len(s.after) > 0 {
		r.step()
		c := s.after[0]
		s.after = s.after[1:]
		switch c := c.(type) {
		case *syntax.If:
			removed := s.removeTestForEmpty(c)
			if !removed {
				s.before = append(s.before, &syntax.If{Place: c.Place, Test: c.Test, Then: r.block(c.Then), Else: r.block(c.Else)})
			}
		case *syntax.Loop:
			rewritten := r.loop(c, s)
			s.before = append(s.before, rewritten)
		default:
			s.before = append(s.before, c)
		}
	}
	return s.before
}

// surroundings are the commands before the one that is being rewritten, which are done, and those after it.
type surroundings struct{ before, after []syntax.Command }

// takeNewline removes the next command that reads if that is a NEWLINE, and reports whether it was.
func (s *surroundings) takeNewline() bool {
	next := firstRead(s.after)
	if !isBlankAt(s.after, next, '\n') {
		return false
	}
	s.after = without(s.after, next)
	return true
}
