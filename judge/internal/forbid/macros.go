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

// borrowedWords returns the words that are in the student's code only because the student uses a macro of the library
// or of the teacher that has them. A word that is neither written nor in such a macro has been pasted together.
func (u *Unit) borrowedWords() map[string]bool {
	borrowed := map[string]bool{}
	for queue := slices.Collect(maps.Keys(u.spelled)); len(queue) > 0; queue = queue[1:] {
		for _, inner := range wordsIn(u.macros[queue[0]].body) {
			if !u.spelled[inner] && !borrowed[inner] {
				borrowed[inner] = true
				queue = append(queue, inner)
			}
		}
	}
	return borrowed
}

// macroMark and a macro's name make the word that a wrapper puts in the expansion of that macro.
const macroMark = "gavel_macro_"

// HeaderWrappers returns nothing unless the library has a macro for a forbidden name, as it may for isdigit or assert.
// The preprocessor has then left no trace of its uses. Each wrapper is a header that includes the real one of its name, and
// marks those macros. With the wrappers first on the search path, the uses are among the EvidentUses of the unit.
func (u *Unit) HeaderWrappers() map[string]string {
	marking := ""
	for _, word := range slices.Sorted(maps.Keys(u.names)) {
		m := u.macros[word]
		if m.body != "" && m.owner == Library && !u.ownMacros[word] {
			// The sum keeps its value in an #if, where an unknown word is 0.
			marking += fmt.Sprintf("#ifdef %[1]s\n#undef %[1]s\n#define %[1]s%s %s%[1]s + %[4]s\n#endif\n", word, m.parameters, macroMark, m.body)
		}
	}
	wrappers := map[string]string{}
	for _, directive := range u.libraryIncludes() {
		if marking != "" && filepath.IsLocal(directive.header) {
			wrappers[directive.header] = "#include_next <" + directive.header + ">\n" + marking
		}
	}
	return wrappers
}
