package spec

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// This file reads and writes the key "groups" of a case. A case that has it is in exactly those groups, whatever the
// globs in the spec select. A case in a set has the key itself, and NAME.in has it in the file NAME.groups.

// groupsExtension ends the name of the file that names the groups of an .in file.
const groupsExtension = ".groups"

// GroupsFile returns the path of the file that names the groups of a case in an .in file, or "" for any other case.
func GroupsFile(c problem.Case) string {
	if !isInput(c.Pos.File) {
		return ""
	}
	return stem(c.Pos.File) + groupsExtension
}

// GroupsEntry returns the key that puts a case in some groups, with its value.
func GroupsEntry(names []string) string {
	return "groups: [" + strings.Join(lists.Map(names, plainOrQuoted), ", ") + "]"
}

// withGroups returns a case with the groups that its key "groups" names, if it has that key.
func (r *caseSetReader) withGroups(c problem.Case, n yamlnode.Node) problem.Case {
	if !n.Present() || r.ignoresGroups {
		return c
	}
	c.NamesGroups = true
	for _, name := range n.OneOrList() {
		g := r.findGroup(name)
		if slices.Contains(c.Groups, g) {
			name.Reject("", "the group %q is there twice", g.Name)
		} else if g != nil {
			c.Groups = append(c.Groups, g)
		}
	}
	return c
}

// findGroup returns the group that a node names. If there is none, it records a fault and returns nil.
func (r *caseSetReader) findGroup(name yamlnode.Node) *problem.Group {
	g, err := r.groups.Find(name.Word())
	switch {
	case err == nil || name.Text() == "": // Word has recorded that fault.
	case r.groups == nil:
		name.Reject(`declare "groups:" in the spec, or remove this key`, "the spec has no groups, so there is no group %q", name.Text())
	default:
		hint := cmp.Or(diag.Findings(err)[0].Hint, `name one of those under "groups:" in the spec`)
		name.Reject(hint, "the spec has no group %q", name.Text())
	}
	return g
}

// withGroupsFromFile returns a case with the groups that the file at path names, if there is such a file.
func (f *caseFinder) withGroupsFromFile(c problem.Case, path string) problem.Case {
	if !f.groupFiles[path] || f.sets.ignoresGroups || !f.checkUsedFile(path) {
		return c
	}
	root, err := yamlnode.ReadFile(path)
	if err != nil {
		f.errs = append(f.errs, err)
		return c
	}
	if !root.IsMapping() {
		f.fail(path, `write them as "groups: [NAME, NAME]"`, "this file must name the groups of the case %s", c.Name)
		return c
	}
	c = f.sets.withGroups(c, yamlnode.Decode[groupsFileKeys](root).Groups)
	if err := root.Err(); err != nil {
		f.errs = append(f.errs, err)
	}
	return c
}
