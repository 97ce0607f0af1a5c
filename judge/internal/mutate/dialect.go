package mutate

import (
	"fmt"
	"strconv"
	"strings"
)

// dialect is how a Schema is spelled in one language.
type dialect struct {
	family family
	// number is the expression for the number of the mutant that is switched on.
	number string
	// prelude goes at the offset preludeAt, and epilogue at the end of the source. They define number.
	prelude, epilogue string
	preludeAt         int
}

// cPrelude includes no header, because that could clash with the program's own names. The priority of the
// constructor puts it before the initialisers of global variables.
const cPrelude = `
#ifndef GAVEL_MUTANT_PRELUDE
#define GAVEL_MUTANT_PRELUDE
#define GAVEL_QUOTE(prefix) #prefix
#define GAVEL_SYMBOL(prefix, name) GAVEL_QUOTE(prefix) name
extern char *gavel_getenv(const char *) __asm__(GAVEL_SYMBOL(__USER_LABEL_PREFIX__, "getenv"));
static int gavel_mutant;
__attribute__((constructor(101))) static void gavel_read_mutant(void) {
	const char *digit = gavel_getenv("` + Variable + `");
	for (; digit && *digit; digit++) gavel_mutant = gavel_mutant * 10 + (*digit - '0');
}
#endif
`

const javaEpilogue = `
final class GavelMutantSUFFIX {
	static final int NUMBER = java.lang.Integer.parseInt(java.lang.System.getenv().getOrDefault("` + Variable + `", "0"));
}
`

const (
	goPrelude  = "\n" + `import (gavelOS "os"; gavelStrconv "strconv")`
	goEpilogue = "\n" + `var gavelMutantSUFFIX, _ = gavelStrconv.Atoi(gavelOS.Getenv("` + Variable + `"))` + "\n"
)

// rustEpilogue reads the variable on first use, since Rust runs nothing before main.
const rustEpilogue = `
#[inline(always)]
fn gavel_mutant_SUFFIX() -> u32 {
	use ::std::sync::atomic::{AtomicU32, Ordering::Relaxed};
	static GAVEL_NUMBER: AtomicU32 = AtomicU32::new(!0);
	#[cold]
	#[inline(never)]
	fn gavel_read() -> u32 {
		let gavel_number = ::std::env::var("` + Variable + `").ok().and_then(|gavel_text| gavel_text.parse().ok()).unwrap_or(0);
		GAVEL_NUMBER.store(gavel_number, Relaxed);
		gavel_number
	}
	let gavel_number = GAVEL_NUMBER.load(Relaxed);
	if gavel_number == !0 { gavel_read() } else { gavel_number }
}
`

// dialectOf returns the dialect of a source. The suffix keeps its names apart from those of the program's other files.
func dialectOf(f *file, suffix int) dialect {
	d := dialect{family: f.family}
	switch f.family {
	case langC:
		d.number = "gavel_mutant"
		d.prelude = cPrelude
		d.preludeAt = len(f.source) - len(strings.TrimPrefix(f.source, "\ufeff"))
		// A precompiled header is used only if it comes first.
		if first := f.at(0); first.class == directive && strings.Contains(first.text, "bits/stdc++.h") {
			d.preludeAt = first.end
		}
	case langJava:
		d.number = "GavelMutantSUFFIX.NUMBER"
		d.epilogue = javaEpilogue
	case langGo:
		d.number = "gavelMutantSUFFIX"
		d.prelude = goPrelude
		d.preludeAt = f.at(0).end
		d.epilogue = goEpilogue
	case langRust:
		d.number = "gavel_mutant_SUFFIX()"
		d.epilogue = rustEpilogue
	}
	named := strings.NewReplacer("SUFFIX", strconv.Itoa(suffix))
	d.number = named.Replace(d.number)
	d.epilogue = named.Replace(d.epilogue)
	return d
}

// equals returns the test that one mutant is switched on.
func (d dialect) equals(number int) string { return fmt.Sprintf("%s == %d", d.number, number) }

// isOutside returns the test that none of count mutants, numbered from first on, is switched on.
func (d dialect) isOutside(first, count int) string {
	if count == 1 {
		return fmt.Sprintf("%s != %d", d.number, first)
	}
	return fmt.Sprintf("(%s < %d || %[1]s >= %[3]d)", d.number, first, first+count)
}

// choice is the text around the copies of a site. A line break may come before and after each branch, and after
// the start of one.
type choice struct {
	open, close        string
	branch, lastBranch branch
}

// branch is the text around one copy. TEST in its start stands for the test that chooses it.
type branch struct{ start, end string }

func (b branch) startFor(test string) string { return strings.Replace(b.start, "TEST", test, 1) }

func (d dialect) choiceFor(s site) choice {
	// Each copy is converted by itself, or else the widest of their types would apply to all.
	ternary := func(before, after string) choice {
		return choice{"(", ")", branch{"TEST ? " + before, after + " :"}, branch{before, after}}
	}
	hasTernary := d.family == langC || d.family == langJava
	switch {
	case s.form == statements && hasTernary:
		// The outer braces keep a following "else" with its own "if". A switch would take a "break" for itself.
		return choice{"{", "}", branch{"if (TEST) {", "} else"}, branch{"{", "}"}}
	case s.form == statements:
		return choice{"{", "}", branch{"if TEST {", "} else"}, branch{"{", "}"}}
	case s.form == initialiser:
		return ternary("("+s.typeName+")(", ")")
	case s.form == effect:
		return ternary("(void)(", ")")
	case d.family == langC:
		return ternary("((", ") ? 1 : 0)")
	case d.family == langJava:
		return ternary("(", ")")
	}
	both := branch{"TEST && (", ") ||"}
	return choice{"(", "false)", both, both}
}
