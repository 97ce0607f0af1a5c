package crash

import (
	"regexp"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/text"
)

// A crash of C or C++ has up to two parts. The standard library may say why it gives up, and then
// a sanitizer prints the stack. A sanitizer also reports errors that it finds by itself.

var (
	addressError = text.LazyRegexp(
		`(?:AddressSanitizer:DEADLYSIGNAL\n)?(?:=+\n)?==\d+==ERROR: AddressSanitizer: (?P<error>.+)\n` +
			`(?:(?P<access>READ|WRITE) of size (?P<size>\d+))?`)
	undefinedBehaviour = text.LazyRegexp(`(?P<file>\S+?):(?P<line>\d+):\d+: runtime error: (?P<error>.+)`)

	// A sanitizer's frame has an address and a function before the file, unless stack_trace_format leaves them out.
	sanitizerFrame = text.LazyRegexp(`(?m)^ +#\d+ (?:0x[0-9a-f]+ in .* )?(.+?):(\d+)(?::\d+)?$`)
	sanitizerStack = text.LazyRegexp(`(?m)(?:^ +#\d+ .*\n?)+`)
	nullPointer    = text.LazyRegexp(`^(?:SEGV|BUS) on unknown address 0x0+[0-9a-f]{0,3} `)

	containerCheck = text.LazyRegexp(`/\S+:\d+:\nIn function:\n(?: .*\n)+\nError: ((?:.+\n)+)`)
	libraryAssert  = text.LazyRegexp(
		`/\S+/(\w+)(?:\.\w+)?:\d+: .*(?:Assertion '(.*)' failed\.|assertion .* failed: (.*))`)
	ownAssert = text.LazyRegexp("(?:\\.program: (.+?):(\\d+): .*Assertion `(.*)' failed\\.|Assertion failed: (.*))")
	uncaught  = text.LazyRegexp(
		`terminate called after throwing an instance of '(.+)'(?:\n  what\(\): +(.*))?|` +
			`libc\+\+abi: terminating (?:with|due to) uncaught exception of type (\S+?)(?:: (.*))?\n`)
)

// readNative reads the crash of a program in C or C++.
func readNative(stderr string) *Report {
	report := readSanitizer(stderr)
	if report == nil {
		return readAbortReason(stderr)
	}
	if report.Kind != aborted {
		return report
	}
	reason := readAbortReason(stderr[:len(stderr)-report.DumpLength])
	if reason != nil {
		report.Kind = reason.Kind
		report.Error = reason.Error
		report.fault = reason.fault
		report.Frames = slices.Concat(reason.Frames, report.Frames)
		report.DumpLength += reason.DumpLength
	}
	return report
}

// readSanitizer reads the report of the address sanitizer or of the undefined-behaviour sanitizer.
func readSanitizer(stderr string) *Report {
	report := readAddressError(stderr)
	if report == nil {
		report = readUndefinedBehaviour(stderr)
	}
	if report == nil {
		return nil
	}
	report.BySanitizer = true
	stack := firstStack(stderr[len(stderr)-report.DumpLength:])
	if len(stack) > 0 {
		report.Frames = stack
	}
	return report
}

func readAddressError(stderr string) *Report {
	match, dump := findToEnd(addressError(), stderr)
	if match == nil {
		return nil
	}
	report := describeAddressError(match[1], match[2], match[3])
	report.fault = faultOfAddressError(report.Kind)
	report.DumpLength = len(dump)
	_, afterFree, _ := strings.Cut(dump, "\nfreed by thread ")
	report.FreedAt = firstStack(afterFree)
	return report
}

func readUndefinedBehaviour(stderr string) *Report {
	match, dump := findToEnd(undefinedBehaviour(), stderr)
	if match == nil {
		return nil
	}
	report := describeUndefinedBehaviour(match[3])
	report.fault = faultOfCheck(report.Kind)
	report.DumpLength = len(dump)
	report.Frames = framesIn(match[0], undefinedBehaviour())
	return report
}

// findToEnd returns the groups of a pattern's first match, and the text from the start of that match on.
func findToEnd(pattern *regexp.Regexp, s string) (match []string, rest string) {
	place := pattern.FindStringIndex(s)
	if place == nil {
		return nil, ""
	}
	rest = s[place[0]:]
	return pattern.FindStringSubmatch(rest), rest
}

func firstStack(dump string) []Frame {
	return framesIn(sanitizerStack().FindString(dump), sanitizerFrame())
}

const (
	aborted         = "abort"
	nullPointerKind = "null pointer"
	outOfBounds     = "index out of bounds"
	divisionByZero  = "division by zero"

	allocationTooLarge   = "allocation too large"
	uninitializedPointer = "uninitialized pointer"
)

// describeAddressError puts an error of the address sanitizer in a contestant's words.
// The access is "READ" or "WRITE", of a size in bytes, or else empty.
func describeAddressError(said, access, size string) *Report {
	name := strings.TrimSuffix(before(said, " "), ":")
	touch := "an access"
	if access != "" {
		touch = "a " + strings.ToLower(access) + " of size " + size
	}
	switch {
	case name == "ABRT":
		return &Report{Kind: aborted, Error: "the program was aborted"}
	case name == "FPE":
		return &Report{Kind: divisionByZero, Error: "a division by zero, or one that overflows"}
	case name == "ILL" || name == "TRAP":
		return &Report{Kind: aborted, Error: "the program failed a check, or ran an instruction that this machine lacks"}
	case name == "stack-overflow":
		return &Report{Kind: StackOverflow, Error: "the recursion is endless or too deep, or a local array is too large"}
	case nullPointer().MatchString(said):
		return &Report{Kind: nullPointerKind, Error: "an access through a null pointer"}
	case name == "SEGV" || name == "BUS":
		return &Report{Kind: "invalid memory access", Error: "an index is far out of bounds, or a pointer is not valid"}
	case strings.HasSuffix(name, "-buffer-overflow") || strings.HasSuffix(name, "-buffer-underflow"):
		return &Report{Kind: name, Error: touch + " is outside the array"}
	case name == "heap-use-after-free":
		return &Report{Kind: name, Error: touch + " is in memory that has been freed"}
	case strings.HasPrefix(name, "stack-use-after-"):
		return &Report{Kind: name, Error: touch + " is in a local variable that no longer exists"}
	case name == "requested" || name == "allocator" || name == "out":
		return &Report{Kind: allocationTooLarge, Error: "the program asked at once for more memory than there is"}
	case name == "attempting":
		return &Report{Kind: "invalid free", Error: "the memory has been freed already, or was never allocated"}
	}
	withoutAddresses, _, _ := strings.Cut(said, " on ")
	return &Report{Kind: name, Error: withoutAddresses}
}

// patternAddress matches an address that is made of the bytes with which the address sanitizer, GCC or clang fills new memory.
var patternAddress = text.LazyRegexp(`misaligned address 0x(?:(?:be){6}|(?:fe){6}|(?:aa){6})`)

// describeUndefinedBehaviour names the kind of an error of the undefined-behaviour sanitizer.
func describeUndefinedBehaviour(said string) *Report {
	if patternAddress().MatchString(said) {
		return &Report{Kind: uninitializedPointer, Error: "an access through a pointer that was never given a value, not even NULL"}
	}
	report := &Report{Kind: "undefined behaviour", Error: said}
	for _, known := range []struct{ phrase, kind string }{
		{"signed integer overflow", "signed integer overflow"},
		{"negation of", "signed integer overflow"},
		{"division of", "signed integer overflow"},
		{"division by zero", divisionByZero},
		{"out of bounds", outOfBounds},
		{"insufficient space", outOfBounds},
		{"null pointer", nullPointerKind},
		{"without returning a value", "missing return"},
		{"shift", "invalid shift"},
		{"variable length array", "invalid array size"},
		{"not a valid value", "uninitialized or invalid value"},
	} {
		if strings.Contains(said, known.phrase) {
			report.Kind = known.kind
			break
		}
	}
	report.Error = strings.TrimPrefix(report.Error, report.Kind+": ")
	if strings.Contains(said, "insufficient space") {
		report.Error = "an access is outside the array"
	}
	return report
}

// readAbortReason reads what the standard library says before it aborts a program.
func readAbortReason(stderr string) *Report {
	if match, dump := findToEnd(containerCheck(), stderr); match != nil {
		said := strings.TrimSuffix(strings.TrimSpace(match[1]), ".")
		return &Report{Kind: libraryErrorKind(said), Error: said, DumpLength: len(dump)}
	}
	if match, dump := findToEnd(ownAssert(), stderr); match != nil {
		said := "this is false: " + match[3] + match[4]
		return &Report{Kind: "failed assertion", Error: said, Frames: framesIn(match[0], ownAssert()), DumpLength: len(dump)}
	}
	if match, dump := findToEnd(libraryAssert(), stderr); match != nil {
		said := match[3]
		if said == "" {
			said = "the library's " + strings.TrimPrefix(match[1], "stl_") + " requires " + match[2]
		}
		kind := libraryErrorKind(said)
		return &Report{Kind: kind, Error: said, DumpLength: len(dump), fault: faultOfCheck(kind)}
	}
	if match, dump := findToEnd(uncaught(), stderr); match != nil {
		thrown, what := match[1]+match[3], match[2]+match[4]
		return &Report{Kind: "uncaught " + thrown, Error: what, DumpLength: len(dump)}
	}
	return nil
}

// libraryErrorKind names the kind of a failed check in the C++ library.
func libraryErrorKind(said string) string {
	for _, known := range []struct{ phrase, kind string }{
		{"empty", "empty container"},
		{"out-of-bounds", outOfBounds},
		{"out of bounds", outOfBounds},
		{"size()", outOfBounds},
		{"irreflexive", "invalid comparison"},
		{"partitioned", "unsorted range"},
		{"not sorted", "unsorted range"},
		{"iterator", "invalid iterator"},
	} {
		if strings.Contains(said, known.phrase) {
			return known.kind
		}
	}
	return "failed library check"
}
