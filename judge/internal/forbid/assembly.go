package forbid

import (
	"path"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// AssemblyOptions make a compiler write what ReadAssembly reads: code in which each call of
// one of the functions is still there, with the place that it comes from. If it optimizes, it does so as little as it can.
func AssemblyOptions(functions []string, optimizes bool) []string {
	options := []string{"-S", "-g1", "-O0"}
	if optimizes {
		options = append(options, "-Og", "-fno-inline")
	}
	keep := func(function string) string { return "-fno-builtin-" + function }
	return append(options, lists.Map(functions, keep)...)
}

// Assembly is what the compiled form of a Unit says about the forbidden functions and variables.
type Assembly struct {
	unit *Unit
	// defined has the symbols that the unit defines, and exported has those that other units can see.
	defined, exported map[string]bool
	references        []reference
}

// reference is a use of a symbol. Its region is "" if it is in data, for which the compiler gives no place.
type reference struct{ symbol, region string }

var (
	fileDirective = text.LazyRegexp(`^\.file\s+(\d+)\s.*?([^"]*)"(?:\s+md5 .*)?$`)
	// addressDirective matches the directives that can put the address of a symbol in data.
	addressDirective = text.LazyRegexp(`^\.(?:quad|long|[xd]?word|[48]byte)$`)
)

// ReadAssembly reads what a compiler with the AssemblyOptions has made of the Marked code.
func (u *Unit) ReadAssembly(assembly string) *Assembly {
	a := &Assembly{unit: u, defined: map[string]bool{}, exported: map[string]bool{}}
	prefix := ""
	if strings.Contains(assembly, ".subsections_via_symbols\n") {
		prefix = "_" // Symbols on macOS start so.
	}
	regions := map[string]string{} // by the number of the file
	region := inLibrary
	for line := range strings.Lines(assembly) {
		fields := strings.Fields(line)
		if comment := slices.IndexFunc(fields, startsComment); comment >= 0 {
			fields = fields[:comment]
		}
		if len(fields) == 0 {
			continue
		}
		operands := strings.Join(fields[1:], " ")
		switch first := fields[0]; {
		case first == ".file":
			if match := fileDirective().FindStringSubmatch(first + " " + operands); match != nil {
				regions[match[1]] = path.Base(match[2])
			}
		case first == ".loc" && len(fields) > 1:
			region = regions[fields[1]]
		case strings.HasSuffix(first, ":"):
			a.define(u.symbolsIn(first, prefix))
		case first == ".comm":
			a.define(u.symbolsIn(operands, prefix))
			a.export(u.symbolsIn(operands, prefix))
		case first == ".lcomm" || first == ".zerofill" || first == ".tbss" || first == ".set":
			a.define(u.symbolsIn(operands, prefix))
		case first == ".globl" || first == ".global" || first == ".weak":
			a.export(u.symbolsIn(operands, prefix))
		case isWordByte(first[0]):
			a.refer(u.symbolsIn(operands, prefix), region)
		case addressDirective().MatchString(first):
			a.refer(u.symbolsIn(operands, prefix), "")
		}
	}
	return a
}

// startsComment reports whether a field starts a comment in the assembly of some processor.
func startsComment(field string) bool {
	return slices.Contains([]string{"#", "##", "//", ";", "@"}, field)
}

// symbolsIn returns the forbidden symbols in the operands of an instruction, without the prefix that all symbols have.
func (u *Unit) symbolsIn(operands, prefix string) []string {
	// A dot is part of a symbol, as in that of a static variable within a function.
	isSeparator := func(r rune) bool { return r < 0x80 && r != '.' && !isWordByte(byte(r)) }
	var symbols []string
	for word := range strings.FieldsFuncSeq(operands, isSeparator) {
		symbol, hasPrefix := strings.CutPrefix(strings.TrimPrefix(word, "$"), prefix)
		if hasPrefix && u.functionOf(symbol) != "" {
			symbols = append(symbols, symbol)
		}
	}
	return symbols
}

// functionOf returns the forbidden function that has a symbol, or "".
func (u *Unit) functionOf(symbol string) string {
	for _, function := range []string{symbol, usualName(symbol)} {
		if u.forbiddenFunction(function) != "" {
			return function
		}
	}
	return ""
}

func (a *Assembly) define(symbols []string) {
	for _, symbol := range symbols {
		a.defined[symbol] = true
	}
}

func (a *Assembly) export(symbols []string) {
	for _, symbol := range symbols {
		a.exported[symbol] = true
	}
}

func (a *Assembly) refer(symbols []string, region string) {
	for _, symbol := range symbols {
		a.references = append(a.references, reference{symbol: symbol, region: region})
	}
}

// OwnFunctions returns the forbidden names under which the program has a function or a variable of its own,
// for the code of this unit. The assemblies are those of all units that may define one.
func (a *Assembly) OwnFunctions(all []*Assembly) map[string]bool {
	own := map[string]bool{}
	for _, other := range all {
		for symbol := range other.defined {
			function := other.unit.functionOf(symbol)
			// A header of the library may define a static function too.
			declares := func(m mention) bool { return m.isGlobal && m.word == function }
			if other.exported[symbol] || other == a && slices.ContainsFunc(a.unit.mentions, declares) {
				own[function] = true
			}
		}
	}
	return own
}

// Uses returns the student's references to forbidden functions and variables, other than the program's own.
func (a *Assembly) Uses(own map[string]bool) []Use {
	u := a.unit
	referred := map[wordInStatement]bool{}
	mentioned := map[wordInStatement]bool{}
	for _, m := range lists.Filter(u.mentions, func(m mention) bool { return !m.isMember() }) {
		mentioned[wordInStatement{m.word, m.firstOfStatement}] = true
	}
	// An address in a list of initial values has no place, or that of the variable. A call that the compiler adds has no mention.
	isInList := map[string]bool{}
	for _, ref := range a.references {
		function := u.functionOf(ref.symbol)
		index, isAtMention := u.mentionAt(ref.region)
		switch {
		case isAtMention && mentioned[wordInStatement{function, u.mentions[index].firstOfStatement}]:
			referred[wordInStatement{function, u.mentions[index].firstOfStatement}] = true
		case ref.region == "" || ref.region == inStudent || isAtMention && u.mentions[index].owner == Student:
			isInList[function] = true
		}
	}
	isUse := func(m mention) bool {
		isAddress := isInList[m.word] && !m.isCalled && slices.Contains([]string{"=", "{", ",", "&", ")", "("}, m.before)
		isReferred := referred[wordInStatement{m.word, m.firstOfStatement}] || isAddress
		return isReferred && m.owner == Student && !m.isMember() && !own[m.word]
	}
	return lists.Map(lists.Filter(u.mentions, isUse), func(m mention) Use { return m.use(u.forbiddenFunction(m.word)) })
}

// wordInStatement is a word, and the index of the first mention in a statement.
type wordInStatement struct {
	word      string
	statement int
}

// FoldedCalls returns the calls that a compiler's log complains of. Without its built-in version of a
// function, the compiler cannot work out a constant such as strlen("abc"), and so makes no assembly.
func (u *Unit) FoldedCalls(log string) []Use {
	var uses []Use
	for _, e := range compilerErrors(log) {
		index, isAtMention := u.mentionAt(e.region)
		if !isAtMention {
			continue
		}
		for _, m := range u.statementOf(index) {
			if m.owner == Student && m.isCalled && u.mayBeInC(m) {
				uses = append(uses, m.use(u.forbiddenFunction(m.word)))
			}
		}
	}
	return uses
}
