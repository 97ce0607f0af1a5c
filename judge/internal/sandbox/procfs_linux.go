//go:build amd64 || arm64

package sandbox

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"github.com/gavel-judge/gavel/judge/internal/units"
)

// This file reads /proc. Processes come and go meanwhile, so what cannot be read counts as empty.
//
// It does not use prometheus/procfs. That module cannot list a process's children
// short of reading every process on the host, and it compiles some twenty regular
// expressions at start-up, which gavel and each supervisor would wait for.

func procPath(pid int, name string) string { return "/proc/" + strconv.Itoa(pid) + "/" + name }

func readText(path string) string {
	content, _ := os.ReadFile(path)
	return string(content)
}

func listNames(dir string) []string {
	file, err := os.Open(dir)
	if err != nil {
		return nil
	}
	defer file.Close()
	names, _ := file.Readdirnames(-1)
	return names
}

func parseInt(s string) int64 {
	n, _ := strconv.ParseInt(strings.TrimSpace(s), 10, 64)
	return n
}

// numberAfter returns the number after key in lines of "key number ...".
func numberAfter(table, key string) int64 {
	for line := range strings.Lines(table) {
		fields := strings.Fields(line)
		if len(fields) >= 2 && fields[0] == key {
			return parseInt(fields[1])
		}
	}
	return 0
}

// procStat is part of /proc/PID/stat.
type procStat struct {
	parent      int
	own, reaped time.Duration
	resident    units.Size
}

func readStat(pid int) procStat {
	const clockTick = 10 * time.Millisecond
	line := readText(procPath(pid, "stat"))
	// The fields are counted from the last bracket, because the name before it may hold brackets and spaces.
	fields := strings.Fields(line[strings.LastIndexByte(line, ')')+1:])
	if len(fields) < 22 {
		return procStat{}
	}
	return procStat{
		parent:   int(parseInt(fields[1])),
		own:      time.Duration(parseInt(fields[11])+parseInt(fields[12])) * clockTick,
		reaped:   time.Duration(parseInt(fields[13])+parseInt(fields[14])) * clockTick,
		resident: units.Size(parseInt(fields[21]) * int64(os.Getpagesize())),
	}
}

// descendants lists the processes below root, parents first.
func descendants(root int) []int {
	children := childrenFromLists
	if unix.Access("/proc/thread-self/children", unix.F_OK) != nil {
		children = childrenFromScan()
	}
	found := children(root)
	for i := 0; i < len(found); i++ {
		found = append(found, children(found[i])...)
	}
	return found
}

func childrenFromLists(pid int) []int {
	var children []int
	for _, thread := range listNames(procPath(pid, "task")) {
		for child := range strings.FieldsSeq(readText(procPath(pid, "task/"+thread+"/children"))) {
			children = append(children, int(parseInt(child)))
		}
	}
	return children
}

func childrenFromScan() func(pid int) []int {
	byParent := map[int][]int{}
	for _, name := range listNames("/proc") {
		pid := int(parseInt(name))
		if pid > 0 {
			parent := readStat(pid).parent
			byParent[parent] = append(byParent[parent], pid)
		}
	}
	return func(pid int) []int { return byParent[pid] }
}

// treeUsage measures the processes below init. Parents are read first, so the
// time of a child that is reaped meanwhile can be missed but not counted twice.
func treeUsage(init int, pids []int) (cpu time.Duration, memory units.Size) {
	cpu = readStat(init).reaped
	for i, pid := range pids {
		stat := readStat(pid)
		cpu += stat.own + stat.reaped
		if len(pids) > 1 {
			stat.resident = shareOfMemory(pid, stat, i > 0)
		}
		memory += stat.resident
	}
	return cpu, memory
}

// shareOfMemory counts once the pages that forked processes have in common.
func shareOfMemory(pid int, stat procStat, mayBeVforked bool) units.Size {
	const compareMemory = 1 // KCMP_VM
	if mayBeVforked {
		difference, _, errno := unix.Syscall(unix.SYS_KCMP, uintptr(pid), uintptr(stat.parent), compareMemory)
		if errno == 0 && difference == 0 {
			return 0 // It is using the memory of its parent, which has been counted.
		}
	}
	share := numberAfter(readText(procPath(pid, "smaps_rollup")), "Pss:")
	if share > 0 {
		return units.Size(share) * units.KiB
	}
	return readStat(pid).resident
}

// unlinkedFiles adds up the scratch files that have lost their names and are still open.
func unlinkedFiles(pids []int, s scratch) units.Size {
	var scratchDevices []uint64
	for _, dir := range []string{s.temp, s.given} {
		var stat unix.Stat_t
		if err := unix.Stat(dir, &stat); err == nil {
			scratchDevices = append(scratchDevices, stat.Dev)
		}
	}
	var sum units.Size
	seen := map[uint64]bool{}
	for _, pid := range pids {
		dir := procPath(pid, "fd")
		for _, name := range listNames(dir) {
			var stat unix.Stat_t
			err := unix.Stat(filepath.Join(dir, name), &stat)
			if err == nil && stat.Nlink == 0 && !seen[stat.Ino] && slices.Contains(scratchDevices, stat.Dev) {
				seen[stat.Ino] = true
				sum += units.Size(stat.Size)
			}
		}
	}
	return sum
}
