package crash

import (
	"strconv"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/text"
)

// MemoryFault is a class of what the memory check finds. The classes are few and their texts are fixed, so that
// one tells next to nothing of a case's data.
type MemoryFault string

// These are the classes.
const (
	InvalidAccess      MemoryFault = "invalid memory access"
	UndefinedBehaviour MemoryFault = "undefined behaviour"
	Uninitialized      MemoryFault = "use of uninitialized memory"
	MemoryLeak         MemoryFault = "memory leak"
)

// MemcheckReport is what the run of a checked build reported.
type MemcheckReport struct {
	// Report says what ended the program, or is nil.
	Report *Report
	// Fault is the class of the Report. It is "" if the program may only have run out of something, or gave up by itself.
	Fault MemoryFault
	// WasRefusedMemory means that the Report is of a full stack, or of an allocation that was refused.
	WasRefusedMemory bool
	// Finished means that the program came to its end, and had leaked nothing.
	Finished bool
	// LeftThreads means that leaks could not be looked for, because several threads were running at the end.
	LeftThreads bool
	// Leak is set if that is the Fault.
	Leak Leak
	// LeakedThroughLibrary means that a library allocated the block of the Report, so that its frames may be incomplete.
	LeakedThroughLibrary bool
}

// Leak is all the memory that a program has lost.
type Leak struct{ Bytes, Blocks int }

func (l Leak) String() string {
	if l.Blocks == 1 {
		return text.Count(l.Bytes, "byte")
	}
	return text.Count(l.Bytes, "byte") + " in " + text.Count(l.Blocks, "block")
}

var leakSummary = text.LazyRegexp(`(?m)^memcheck: leaked (\d+) in (\d+)( through a library)?$`)

// ReadMemcheck reads the standard error of a checked build, in which only the sanitizers and gavel's own runtime write.
func ReadMemcheck(stderr string) MemcheckReport {
	if report := readNative(stderr); report != nil {
		isRefused := report.Kind == StackOverflow || report.Kind == allocationTooLarge
		return MemcheckReport{Report: report.inShort(), Fault: report.fault, WasRefusedMemory: isRefused}
	}
	if match, dump := findToEnd(leakSummary(), stderr); match != nil {
		var leak Leak
		leak.Bytes, _ = strconv.Atoi(match[1]) // A number that is too large comes out as the largest.
		leak.Blocks, _ = strconv.Atoi(match[2])
		const said = "memory that was allocated here is never freed, and nothing points to it at the end"
		report := &Report{Kind: string(MemoryLeak), Error: said, Frames: firstStack(dump)}
		return MemcheckReport{Report: report, Fault: MemoryLeak, Leak: leak, LeakedThroughLibrary: match[3] != ""}
	}
	return MemcheckReport{
		Finished:    strings.Contains(stderr, "memcheck: finished\n"),
		LeftThreads: strings.Contains(stderr, "memcheck: incomplete: threads\n"),
	}
}

var uninitializedWarning = text.LazyRegexp(`(?m)^(.+?):(\d+):\d+: warning: .*\[-W(?:maybe-|sometimes-)?uninitialized\]$`)

// UninitializedUses lists the lines at which a compiler's log warns of a variable that has no value.
func UninitializedUses(log string) []Frame { return framesIn(log, uninitializedWarning()) }

// faultOfAddressError returns the class of a kind of report by the address sanitizer, or "".
func faultOfAddressError(kind string) MemoryFault {
	switch kind {
	case aborted, StackOverflow, allocationTooLarge:
		return ""
	case divisionByZero:
		return UndefinedBehaviour
	}
	return InvalidAccess
}

// faultOfCheck returns the class of a kind of report by the undefined-behaviour sanitizer or by the C++ library.
func faultOfCheck(kind string) MemoryFault {
	switch kind {
	case outOfBounds, nullPointerKind:
		return InvalidAccess
	case uninitializedPointer:
		return Uninitialized
	}
	return UndefinedBehaviour
}
