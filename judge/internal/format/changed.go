package format

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// eachUpdate visits the updates among some items, however deep they are.
func eachUpdate(items []Item, visit func(*Update)) {
	for _, item := range items {
		switch item := item.(type) {
		case *Update:
			visit(item)
		case *Repeat:
			eachUpdate(item.Body, visit)
		case *Choice:
			eachUpdate(slices.Concat(item.Kinds...), visit)
		case *Line:
			for _, field := range item.Fields {
				if a, ok := field.(*Array); ok {
					eachUpdate(slices.Concat(a.Before, a.After), visit)
				}
			}
		}
	}
}

// FirstUpdates lists the first update of each counter or set that some items change. It leaves out the state that they declare themselves.
func FirstUpdates(items []Item) []*Update {
	var first []*Update
	eachUpdate(items, func(u *Update) {
		if !slices.ContainsFunc(first, func(earlier *Update) bool { return earlier.Target == u.Target }) {
			first = append(first, u)
		}
	})
	return lists.Filter(first, func(u *Update) bool { return !u.Declares })
}

// ChangedBy lists the state from outside that some items change.
func ChangedBy(items []Item) []*Var {
	return lists.Map(FirstUpdates(items), func(u *Update) *Var { return u.Target })
}
