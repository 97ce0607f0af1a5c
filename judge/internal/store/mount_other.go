//go:build !linux

package store

import "golang.org/x/sys/unix"

// mountID differs in every boot, which is all that this system tells of when a disk was mounted.
func mountID(string) (string, error) {
	booted, err := unix.SysctlRaw("kern.boottime")
	return string(booted), err
}
