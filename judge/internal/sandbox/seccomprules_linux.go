//go:build amd64 || arm64

package sandbox

import (
	"slices"

	"golang.org/x/sys/unix"
)

// These are masks for arguments.
const (
	wholeArgument = 1<<32 - 1
	socketType    = 0xf
)

// commonRules apply with namespaces and without.
func commonRules() filter {
	return slices.Concat(
		// These reach other processes or the kernel's own state, or regain privileges.
		when(oneOf(
			unix.SYS_PTRACE, unix.SYS_PROCESS_VM_READV, unix.SYS_PROCESS_VM_WRITEV, unix.SYS_PROCESS_MADVISE, unix.SYS_PIDFD_GETFD,
			unix.SYS_PERF_EVENT_OPEN, unix.SYS_BPF, unix.SYS_USERFAULTFD, unix.SYS_SYSLOG, unix.SYS_FANOTIFY_INIT,
			unix.SYS_UNSHARE, unix.SYS_SETNS, unix.SYS_MOUNT, unix.SYS_UMOUNT2, unix.SYS_PIVOT_ROOT, unix.SYS_CHROOT,
			unix.SYS_FSOPEN, unix.SYS_FSPICK, unix.SYS_OPEN_TREE, unix.SYS_MOVE_MOUNT, unix.SYS_MOUNT_SETATTR,
			unix.SYS_OPEN_BY_HANDLE_AT, unix.SYS_QUOTACTL, unix.SYS_QUOTACTL_FD, unix.SYS_SYNC, unix.SYS_SYNCFS,
		), failWith(unix.EPERM)),
		// These make what outlives a process or is not charged to it, or work where the filter cannot look.
		when(oneOf(
			unix.SYS_SHMGET, unix.SYS_SHMAT, unix.SYS_SHMCTL, unix.SYS_MSGGET, unix.SYS_MSGSND, unix.SYS_MSGRCV, unix.SYS_MSGCTL,
			unix.SYS_SEMGET, unix.SYS_SEMOP, unix.SYS_SEMTIMEDOP, unix.SYS_SEMCTL, unix.SYS_MQ_OPEN, unix.SYS_MQ_UNLINK,
			unix.SYS_ADD_KEY, unix.SYS_REQUEST_KEY, unix.SYS_KEYCTL, unix.SYS_MEMFD_CREATE, unix.SYS_MEMFD_SECRET,
			unix.SYS_IO_URING_SETUP, unix.SYS_CLONE3, unix.SYS_OPENAT2, unix.SYS_INOTIFY_ADD_WATCH,
		), failWith(unix.ENOSYS)),
		when(oneOf(unix.SYS_FALLOCATE), failWith(unix.EOPNOTSUPP)),
		denyIf(oneOf(unix.SYS_CLONE), 0, unix.CLONE_NEWUSER, unix.CLONE_NEWUSER),
		// Even in namespaces there is one process to protect: a limit could kill init.
		denyUnless(oneOf(unix.SYS_PRLIMIT64), 0, 0),
		// A process that hides from /proc could not be measured.
		denyIf(oneOf(unix.SYS_PRCTL), 0, wholeArgument, unix.PR_SET_DUMPABLE),
		// A datagram pair can be pointed at any named socket.
		denyIf(oneOf(unix.SYS_SOCKETPAIR), 1, socketType, unix.SOCK_DGRAM, unix.SOCK_RAW),
	)
}

// socketRules allow Unix stream sockets if namespaces and the proxy can keep them private, and deny all others.
func socketRules(options filterOptions) filter {
	if !options.inNamespaces || !options.hasProxy {
		return when(oneOf(unix.SYS_SOCKET, unix.SYS_CONNECT, unix.SYS_BIND), failWith(unix.EACCES))
	}
	denied := failWith(unix.EACCES)
	streamsOnly := slices.Concat(filter{argument(1), keepBits(socketType)}, when(oneOf(unix.SOCK_STREAM), allowed), filter{denied})
	unixOnly := slices.Concat(filter{argument(0)}, when(oneOf(unix.AF_UNIX), streamsOnly...), filter{denied})
	return slices.Concat(when(oneOf(unix.SYS_SOCKET), unixOnly...), when(oneOf(unix.SYS_CONNECT), heldForProxy))
}

// namelessFlags open a file that has no name and can never be given one.
const namelessFlags = unix.O_TMPFILE | unix.O_EXCL

// holdNameless passes to the proxy the calls that have namelessFlags in an argument, and leaves others to the later rules.
func holdNameless(calls []uint32, index uint32) filter {
	return when(calls, slices.Concat(
		filter{argument(index), keepBits(namelessFlags)},
		when(oneOf(namelessFlags), heldForProxy), filter{load(numberOffset)})...)
}

// priorityRule lets a process lower its own priority, but not that of another, of its group or of its user.
func priorityRule() filter {
	denied := failWith(unix.EPERM)
	selfOnly := slices.Concat(filter{argument(1)}, when(oneOf(0), allowed), filter{denied})
	processOnly := slices.Concat(filter{argument(0)}, when(oneOf(unix.PRIO_PROCESS), selfOnly...), filter{denied})
	return when(oneOf(unix.SYS_SETPRIORITY), processOnly...)
}

// hostRules stand in for namespaces, covering what Landlock does not.
func hostRules(options filterOptions) filter {
	const (
		setFileFlags = 0x40086602 // FS_IOC_SETFLAGS
		setFileAttrs = 0x401c5820 // FS_IOC_FSSETXATTR
		setOwner     = 0x8901     // FIOSETOWN
		setGroup     = 0x8902     // SIOCSPGRP
	)
	truncatesUnwritten := func(calls []uint32, index uint32) filter {
		return denyIf(calls, index, unix.O_TRUNC|unix.O_ACCMODE, unix.O_TRUNC|unix.O_RDONLY, unix.O_TRUNC|unix.O_ACCMODE)
	}
	var rules filter
	if options.hasProxy {
		rules = slices.Concat(holdNameless(oneOf(unix.SYS_OPENAT), 2), holdNameless(oldOpenCalls(), 1))
	}
	if !options.confinesTruncate {
		rules = append(rules, when(oneOf(unix.SYS_TRUNCATE), failWith(unix.EPERM))...)
	}
	return slices.Concat(
		rules,
		// One signal to the process group must reach the whole tree.
		when(oneOf(unix.SYS_SETSID, unix.SYS_SETPGID), failWith(unix.EPERM)),
		// Linkers insist on setting modes and times, so these do nothing and succeed.
		when(append(oneOf(unix.SYS_FCHMOD, unix.SYS_FCHMODAT, unix.SYS_FCHMODAT2, unix.SYS_UTIMENSAT), oldMetadataCalls()...),
			failWith(0)),
		when(append(oneOf(
			unix.SYS_FCHOWN, unix.SYS_FCHOWNAT,
			unix.SYS_SETXATTR, unix.SYS_LSETXATTR, unix.SYS_FSETXATTR, unix.SYS_SETXATTRAT,
			unix.SYS_REMOVEXATTR, unix.SYS_LREMOVEXATTR, unix.SYS_FREMOVEXATTR, unix.SYS_REMOVEXATTRAT, unix.SYS_FILE_SETATTR,
			unix.SYS_IOPRIO_SET, unix.SYS_MIGRATE_PAGES, unix.SYS_MOVE_PAGES,
		), oldOwnerCalls()...), failWith(unix.EPERM)),
		denyUnless(oneOf(
			unix.SYS_SCHED_SETAFFINITY, unix.SYS_SCHED_SETSCHEDULER, unix.SYS_SCHED_SETPARAM, unix.SYS_SCHED_SETATTR,
		), 0, 0),
		priorityRule(),
		denyIf(oneOf(unix.SYS_FCNTL), 1, wholeArgument, unix.F_SETOWN, unix.F_SETOWN_EX, unix.F_SETLEASE),
		denyIf(oneOf(unix.SYS_IOCTL), 1, wholeArgument, setFileFlags, setFileAttrs, setOwner, setGroup),
		truncatesUnwritten(oneOf(unix.SYS_OPENAT), 2),
		truncatesUnwritten(oldOpenCalls(), 1),
	)
}
