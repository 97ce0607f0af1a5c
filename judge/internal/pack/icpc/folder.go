package icpc

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/problem"
)

// folder is data/, or a folder below it, as it was read. The groups are made from these.
type folder struct {
	// name is the path below data/, as in "secret/small". It is "" for data/ itself.
	name string
	// pos is the folder's file of settings if hasSettingsFile is set, and else the folder.
	pos             diag.Pos
	hasSettingsFile bool
	// own are the settings in that file, and effective are those together with the inherited ones.
	own, effective fields
	// items are the cases and the inner folders, in the order in which they are judged.
	items []item
}

// item is an inner folder if that is set, and else a case.
type item struct {
	folder   *folder
	testCase problem.Case
}

// addFolder adds an inner folder, unless that holds no cases.
func (f *folder) addFolder(inner *folder) {
	if len(inner.items) > 0 {
		f.items = append(f.items, item{folder: inner})
	}
}

// cases returns the cases in the folder and below it.
func (f *folder) cases() []problem.Case {
	var all []problem.Case
	for _, it := range f.items {
		if it.folder != nil {
			all = append(all, it.folder.cases()...)
		} else {
			all = append(all, it.testCase)
		}
	}
	return all
}

// uses reports whether the folder, or one below it, sets any of some keys.
func (f *folder) uses(keys keySet) bool {
	innerUses := func(it item) bool { return it.folder != nil && it.folder.uses(keys) }
	return f.own.hasAny(keys) || slices.ContainsFunc(f.items, innerUses)
}
