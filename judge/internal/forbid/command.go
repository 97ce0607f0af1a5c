package forbid

import (
	"path"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// Command is one call of a compiler of C or C++, taken apart.
type Command struct {
	Compiler string
	Sources  []Source
	// Objects are the other inputs, and Output is the value of -o. All paths are relative to where the call ran.
	Objects []string
	Output  string
	// Links means that the call does not stop at objects or assembly. SearchesLibraries means that it has -L.
	Links, SearchesLibraries bool
	// Dialect has the options that say what code means, and Preprocessing has those that only the preprocessor needs.
	Dialect, Preprocessing []string
}

// Source is a file that a Command compiles.
type Source struct {
	Path  string
	IsCPP bool
}

// These lists have spaces between the options. An option with a star stands for all that start so.
const (
	optionsWithValue = "-o -x -I -D -U -L -l -include -imacros -isystem -iquote -idirafter -isysroot -iprefix -iwithprefix --include " +
		"--sysroot -MF -MT -MQ -Xpreprocessor -Xlinker -Xassembler -Xclang -arch -target -framework -u -z -T -B --param"
	preprocessingOptions = "-O* -I* -D* -U* -i* -Wp,* -Xpreprocessor --include* --define-macro* --sysroot* -nostdinc* -trigraphs " +
		"-pthread -stdlib=* -finput-charset=* --gcc-*"
	dialectOptions = "-std=* --std=* -ansi --ansi -f* -m* -Wno-* -arch -target --target=*"
	// hinderingOptions would change the form of what the compiler prints, or keep calls out of its assembly.
	hinderingOptions = "-flto* -fsanitize* -fno-sanitize* -fdiagnostics* -fcolor* -fmessage-length* -fmax-errors* -ferror-limit* " +
		"-fsyntax-only -fwhole-program -fdirectives-only -fpreprocessed -fpch* -fdebug* -ffile-prefix-map* -fprofile* -fplugin* -fdump*"
)

// isAmong reports whether a list with spaces between its items has an option. An item may end in a star, as above.
func isAmong(option, options string) bool {
	return slices.ContainsFunc(strings.Fields(options), func(known string) bool {
		prefix, isPattern := strings.CutSuffix(known, "*")
		return option == known || isPattern && strings.HasPrefix(option, prefix)
	})
}

// ParseCommand takes apart a command, which must not be empty.
func ParseCommand(args []string) Command {
	c := Command{Compiler: args[0], Links: true}
	language := "none" // This is the value of the last -x.
	for rest := args[1:]; len(rest) > 0; {
		option := rest[:1]
		if isAmong(rest[0], optionsWithValue) && len(rest) > 1 {
			option = rest[:2]
		}
		rest = rest[len(option):]
		switch word := strings.Join(option, ""); {
		case word == "-" || !strings.HasPrefix(word, "-"):
			c.addInput(word, language)
		case strings.HasPrefix(word, "-x"):
			language = word[2:]
		case strings.HasPrefix(word, "-o"):
			c.Output = word[2:]
		case strings.HasPrefix(word, "-L"):
			c.SearchesLibraries = true
		case isAmong(word, "-M -MM -fsyntax-only"):
			return Command{Compiler: c.Compiler} // Such a call makes nothing that a program is built from.
		case isAmong(word, "-c -S -E"):
			c.Links = false
		case isAmong(option[0], preprocessingOptions):
			c.Preprocessing = append(c.Preprocessing, option...)
		case isAmong(option[0], dialectOptions) && !isAmong(option[0], hinderingOptions):
			c.Dialect = append(c.Dialect, option...)
		}
	}
	return c
}

func (c *Command) addInput(file, language string) {
	extension := path.Ext(file)
	switch {
	case language == "c" || language == "c++":
		c.Sources = append(c.Sources, Source{Path: file, IsCPP: language == "c++"})
	case extension == ".c" || extension == ".i":
		c.Sources = append(c.Sources, Source{Path: file, IsCPP: strings.Contains(path.Base(c.Compiler), "++")})
	case slices.Contains([]string{".cpp", ".cc", ".cxx", ".c++", ".C", ".cp", ".CPP", ".ii"}, extension):
		c.Sources = append(c.Sources, Source{Path: file, IsCPP: true})
	default:
		c.Objects = append(c.Objects, file)
	}
}

// Compilation is one source of a call that ran in a folder.
type Compilation struct {
	Command
	Source
	Dir string
}

// File is the absolute path of the source.
func (c Compilation) File() string { return pathFrom(c.Dir, c.Path) }

// object is the absolute path of the file in which the source's code ends up.
func (c Compilation) object() string {
	switch {
	case c.Output != "":
		return pathFrom(c.Dir, c.Output)
	case c.Links:
		return pathFrom(c.Dir, "a.out")
	}
	return pathFrom(c.Dir, strings.TrimSuffix(path.Base(c.Path), path.Ext(c.Path))+".o")
}

func pathFrom(dir, file string) string {
	if path.IsAbs(file) {
		return path.Clean(file)
	}
	return path.Join(dir, file)
}

// Call is a Command and the absolute path of the folder in which it ran.
type Call struct {
	Command
	Dir string
}

// CompilationsOf returns what the calls compile for the program at an absolute path, which leaves out the tests that a
// Makefile builds beside it. If the calls do not show all that the program is linked from, a source is left out only
// if it is not plainly part of the program, and isProgram says that it is a program of its own.
func CompilationsOf(program string, calls []Call, isProgram func(Compilation) bool) []Compilation {
	var all []Compilation
	var linked []string
	isComplete := true
	for _, call := range calls {
		for _, source := range call.Sources {
			all = append(all, Compilation{Command: call.Command, Source: source, Dir: call.Dir})
		}
		if call.Links && (Compilation{Command: call.Command, Dir: call.Dir}).object() == program {
			linked = append(linked, program)
			linked = append(linked, lists.Map(call.Objects, func(object string) string { return pathFrom(call.Dir, object) })...)
			isComplete = isComplete && !call.SearchesLibraries
		}
	}
	if len(linked) == 0 {
		return all
	}
	objects := lists.Map(all, Compilation.object)
	isComplete = isComplete && lists.All(linked, func(file string) bool { return file == program || slices.Contains(objects, file) })
	return lists.Filter(all, func(c Compilation) bool {
		return slices.Contains(linked, c.object()) || !isComplete && !isProgram(c)
	})
}
