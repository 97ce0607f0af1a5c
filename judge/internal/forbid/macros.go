package forbid

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
)

// macro is a #define.
type macro struct {
	name string
	// parameters has its parentheses, and is empty if the macro takes none.
	parameters string
	body       string
	owner      Owner
}

// parseMacro reads what follows "#define", as the preprocessor prints it: the first space ends the parameters.
func parseMacro(definition string, owner Owner) macro {
	head, body, _ := strings.Cut(definition, " ")
	name, _, _ := strings.Cut(head, "(")
	return macro{name: name, parameters: head[len(name):], body: body, owner: owner}
}

// macroTable has the macros of a unit.
type macroTable struct {
	// last has the last definition of each name.
	last map[string]macro
	// byWord has, for each word, the definitions that have it in their bodies.
	byWord map[string][]macro
}

func newMacroTable() macroTable {
	return macroTable{last: map[string]macro{}, byWord: map[string][]macro{}}
}

func (t macroTable) add(m macro) {
	t.last[m.name] = m
	for _, word := range wordsIn(m.body) {
		t.byWord[word] = append(t.byWord[word], m)
	}
}

// hasInLibrary reports whether a name is that of a macro of the library which expands to something.
func (t macroTable) hasInLibrary(name string) bool {
	return t.last[name].body != "" && t.last[name].owner == Library
}

// expandingTo returns the names of some macros, and of all macros that use one of them, however indirectly.
func (t macroTable) expandingTo(macros []macro) map[string]bool {
	names := map[string]bool{}
	for queue := slices.Clone(macros); len(queue) > 0; queue = queue[1:] {
		if name := queue[0].name; !names[name] {
			names[name] = true
			queue = append(queue, t.byWord[name]...)
		}
	}
	return names
}

// macroMark and a macro's name make the word that a wrapper puts in the expansion of that macro.
const macroMark = "gavel_macro_"

// HeaderWrappers returns nothing unless the library has a macro for a forbidden name, as it may for isdigit or assert.
// The preprocessor has then left no trace of its uses. Each wrapper is a header that includes the real one of its name, and
// marks those macros. With the wrappers first on the search path, the uses are among the DirectUses of the unit.
func (u *Unit) HeaderWrappers() map[string]string {
	marking := ""
	for _, word := range slices.Sorted(maps.Keys(u.names)) {
		if u.macros.hasInLibrary(word) {
			m := u.macros.last[word]
			// The sum keeps its value in an #if, where an unknown word is 0.
			marking += fmt.Sprintf("#ifdef %[1]s\n#undef %[1]s\n#define %[1]s%s %s%[1]s + %[4]s\n#endif\n", word, m.parameters, macroMark, m.body)
		}
	}
	wrappers := map[string]string{}
	if marking == "" {
		return wrappers
	}
	for _, directive := range u.libraryIncludes() {
		if filepath.IsLocal(directive.header) {
			wrappers[directive.header] = "#include_next <" + directive.header + ">\n" + marking
		}
	}
	return wrappers
}
