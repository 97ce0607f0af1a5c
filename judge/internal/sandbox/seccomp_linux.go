//go:build amd64 || arm64

package sandbox

import (
	"os"
	"runtime"
	"slices"
	"unsafe"

	"golang.org/x/net/bpf"
	"golang.org/x/sys/unix"
)

// The filter is installed once, on the supervisor's thread, and every run
// inherits it: compiling one for each run would cost more than the run. The
// launch script gets through it with a secret key in its calls' sixth argument,
// which exec wipes. Denied calls fail with an errno rather than kill, since runtimes
// probe for features and carry on without them.
//
// The rules are assembled by x/net/bpf, and not by elastic/go-seccomp-bpf. That
// module gives a call of another architecture the default action, which here is to
// allow it, so a 32-bit call would pass every rule. It also compares all 64 bits of
// an argument of which the kernel reads 32, so a program could evade a rule by
// setting the high ones.

// These are offsets in the kernel's struct seccomp_data.
const (
	numberOffset = 0
	archOffset   = 4
	argsOffset   = 16
)

type filter []bpf.Instruction

var (
	allowed      = bpf.RetConstant{Val: unix.SECCOMP_RET_ALLOW}
	heldForProxy = bpf.RetConstant{Val: unix.SECCOMP_RET_USER_NOTIF}
)

func failWith(errno unix.Errno) bpf.Instruction {
	return bpf.RetConstant{Val: unix.SECCOMP_RET_ERRNO | uint32(errno)}
}

func load(offset uint32) bpf.Instruction { return bpf.LoadAbsolute{Off: offset, Size: 4} }

// argument loads the low half of an argument.
func argument(index uint32) bpf.Instruction { return load(argsOffset + 8*index) }

// keepBits clears all but some bits of the loaded value.
func keepBits(mask uint32) bpf.Instruction { return bpf.ALUOpConstant{Op: bpf.ALUOpAnd, Val: mask} }

// when runs body if the loaded value is one of values. Body returns, or loads that value again.
func when(values []uint32, body ...bpf.Instruction) filter {
	var f filter
	for i, value := range values {
		jump := bpf.JumpIf{Cond: bpf.JumpEqual, Val: value, SkipTrue: uint8(len(values) - 1 - i)}
		if i == len(values)-1 {
			jump.SkipFalse = uint8(len(body))
		}
		f = append(f, jump)
	}
	if len(f) == 0 {
		return nil
	}
	return append(f, body...)
}

func oneOf(values ...uint32) []uint32 { return values }

// denyIf fails calls whose argument, masked, is one of values.
func denyIf(calls []uint32, index, mask uint32, values ...uint32) filter {
	return when(calls, slices.Concat(
		filter{argument(index), keepBits(mask)},
		when(values, failWith(unix.EPERM)), filter{allowed})...)
}

// denyUnless fails calls whose argument is none of values.
func denyUnless(calls []uint32, index uint32, values ...uint32) filter {
	return when(calls, slices.Concat(filter{argument(index)}, when(values, allowed), filter{failWith(unix.EPERM)})...)
}

// filterOptions say which rules a filter needs.
type filterOptions struct {
	key          uint64 // the value that lets the launch script's calls through
	inNamespaces bool
	// hasProxy means that a callProxy will answer the calls that the filter holds.
	hasProxy bool
	// confinesTruncate means that Landlock keeps truncate to the files that a program may write.
	confinesTruncate bool
}

// installFilter applies the filter to this thread. With a proxy, it returns the descriptor that the proxy listens on.
func installFilter(options filterOptions) (listener int, err error) {
	const x32Calls = 0x40000000
	rules := slices.Concat(commonRules(), socketRules(options))
	if !options.inNamespaces {
		rules = append(rules, hostRules(options)...)
	}
	nativeCallsOnly := filter{
		load(archOffset),
		bpf.JumpIf{Cond: bpf.JumpEqual, Val: auditArch, SkipTrue: 1},
		bpf.RetConstant{Val: unix.SECCOMP_RET_KILL_PROCESS},
		load(numberOffset),
		bpf.JumpIf{Cond: bpf.JumpLessThan, Val: x32Calls, SkipTrue: 1},
		failWith(unix.ENOSYS),
	}
	// Only the calls that the script needs look at the key, so the kernel can see
	// that most calls are always allowed and skip the filter for them.
	allowWithKey := when(oneOf(unix.SYS_MOUNT, unix.SYS_MOUNT_SETATTR, unix.SYS_CHROOT, unix.SYS_CLONE3, unix.SYS_SETSID),
		argument(5),
		bpf.JumpIf{Cond: bpf.JumpNotEqual, Val: uint32(options.key), SkipTrue: 3},
		load(argsOffset+8*5+4),
		bpf.JumpIf{Cond: bpf.JumpNotEqual, Val: uint32(options.key >> 32), SkipTrue: 1},
		allowed,
		load(numberOffset),
	)
	code, err := bpf.Assemble(slices.Concat(nativeCallsOnly, allowWithKey, rules, filter{allowed}))
	if err != nil {
		return 0, err
	}
	flags := uintptr(filterFlags)
	if options.hasProxy {
		flags |= unix.SECCOMP_FILTER_FLAG_NEW_LISTENER
	}
	program := unix.SockFprog{Len: uint16(len(code)), Filter: (*unix.SockFilter)(unsafe.Pointer(&code[0]))}
	result, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, flags, uintptr(unsafe.Pointer(&program)))
	runtime.KeepAlive(code)
	if errno != 0 {
		return 0, os.NewSyscallError("seccomp", errno)
	}
	return int(result), nil
}

// filterFlags stops kernels before 5.16 from slowing a filtered program with a
// speculation barrier, which would change its timing.
const filterFlags = unix.SECCOMP_FILTER_FLAG_SPEC_ALLOW

// confineSignals adds a filter that lets signals go to the program's first
// process and its own group only, for kernels where nothing else can.
func confineSignals(s *script) {
	const ownPID = 1<<31 - 1 // The process replaces this placeholder with its id.
	signalCalls := oneOf(unix.SYS_KILL, unix.SYS_TKILL, unix.SYS_TGKILL, unix.SYS_RT_SIGQUEUEINFO, unix.SYS_RT_TGSIGQUEUEINFO)
	code, err := bpf.Assemble(slices.Concat(
		filter{load(numberOffset)},
		denyUnless(signalCalls, 0, 0, ownPID),
		when(oneOf(unix.SYS_PIDFD_SEND_SIGNAL), failWith(unix.ENOSYS)),
		filter{allowed}))
	if err != nil {
		panic(err) // The filter is a constant.
	}
	code = placeAll(s, code)
	placeholder := slices.IndexFunc(code, func(i bpf.RawInstruction) bool { return i.K == ownPID })
	s.try(unix.SYS_GETPID).out = (*int32)(unsafe.Pointer(&code[placeholder].K))
	program := place(s, unix.SockFprog{Len: uint16(len(code)), Filter: (*unix.SockFilter)(unsafe.Pointer(&code[0]))})
	s.must("confine", "signals", unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, filterFlags, address(program))
}
