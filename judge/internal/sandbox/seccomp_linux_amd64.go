package sandbox

import "golang.org/x/sys/unix"

const auditArch = unix.AUDIT_ARCH_X86_64

// These are the older forms of calls, which newer architectures lack.

func oldMetadataCalls() []uint32 {
	return oneOf(unix.SYS_CHMOD, unix.SYS_UTIME, unix.SYS_UTIMES, unix.SYS_FUTIMESAT)
}
func oldOwnerCalls() []uint32 { return oneOf(unix.SYS_CHOWN, unix.SYS_LCHOWN) }
func oldOpenCalls() []uint32  { return oneOf(unix.SYS_OPEN) }
