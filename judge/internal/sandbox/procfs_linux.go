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
}

func readStat(pid int) procStat {
	const clockTick = 10 * time.Millisecond
	line := readText(procPath(pid, "stat"))
	// The fields are counted from the last bracket, because the name before it may hold brackets and spaces.
	fields := strings.Fields(line[strings.LastIndexByte(line, ')')+1:])
	if len(fields) < 15 {
		return procStat{}
	}
	return procStat{
		parent: int(parseInt(fields[1])),
		own:    time.Duration(parseInt(fields[11])+parseInt(fields[12])) * clockTick,
		reaped: time.Duration(parseInt(fields[13])+parseInt(fields[14])) * clockTick,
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

// residentMemory is the memory that processes have resident.
type residentMemory struct {
	total     units.Size
	fromFiles units.Size // the part of total that is pages of files or of shared memory
}

func readResident(pid int) residentMemory {
	fields := strings.Fields(readText(procPath(pid, "statm")))
	if len(fields) < 3 {
		return residentMemory{}
	}
	page := int64(os.Getpagesize())
	return residentMemory{total: units.Size(parseInt(fields[1]) * page), fromFiles: units.Size(parseInt(fields[2]) * page)}
}

// treeUsage measures the processes below init. Parents are read first, so the
// time of a child that is reaped meanwhile can be missed but not counted twice.
func treeUsage(init int, pids []int) (cpu time.Duration, memory residentMemory) {
	cpu = readStat(init).reaped
	if len(pids) == 1 { // A lone process shares no pages with others of the run.
		stat := readStat(pids[0])
		return cpu + stat.own + stat.reaped, readResident(pids[0])
	}
	for i, pid := range pids {
		stat := readStat(pid)
		cpu += stat.own + stat.reaped
		share := shareOfMemory(pid, stat, i > 0)
		memory.total += share.total
		memory.fromFiles += share.fromFiles
	}
	return cpu, memory
}

// shareOfMemory counts once the pages that forked processes have in common.
func shareOfMemory(pid int, stat procStat, mayBeVforked bool) residentMemory {
	const compareMemory = 1 // KCMP_VM
	if mayBeVforked {
		difference, _, errno := unix.Syscall(unix.SYS_KCMP, uintptr(pid), uintptr(stat.parent), compareMemory)
		if errno == 0 && difference == 0 {
			return residentMemory{} // It is using the memory of its parent, which has been counted.
		}
	}
	table := readText(procPath(pid, "smaps_rollup"))
	share := residentMemory{
		total:     units.Size(numberAfter(table, "Pss:")) * units.KiB,
		fromFiles: units.Size(numberAfter(table, "Pss_File:")+numberAfter(table, "Pss_Shmem:")) * units.KiB,
	}
	if share.total > 0 {
		return share
	}
	return readResident(pid)
}

// mapping is a part of a process's address space that shows a file.
type mapping struct {
	size  units.Size
	inode uint64
	path  string
}

func fileMappings(pid int) []mapping {
	var mappings []mapping
	for line := range strings.Lines(readText(procPath(pid, "maps"))) {
		// A line reads "7f00-7f80 r--p 00000000 00:01 1234 /path".
		numbers, path, isFile := strings.Cut(line, " /")
		fields := strings.Fields(numbers)
		if !isFile || len(fields) != 5 {
			continue
		}
		from, to, _ := strings.Cut(fields[0], "-")
		start, _ := strconv.ParseUint(from, 16, 64)
		end, _ := strconv.ParseUint(to, 16, 64)
		mappings = append(mappings, mapping{
			size:  units.Size(end - start),
			inode: uint64(parseInt(fields[4])),
			path:  "/" + strings.TrimSuffix(path, "\n"),
		})
	}
	return mappings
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
