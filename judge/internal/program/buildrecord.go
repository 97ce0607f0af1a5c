package program

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gavel-judge/gavel/judge/internal/store"
)

// buildRecordFile is where the folder of a build keeps its buildRecord, unless that is empty.
const buildRecordFile = ".record.json"

// buildRecord is what is known only while a build is made, and is needed whenever it is used.
type buildRecord struct {
	// Log is the start of what the compiler wrote to standard error.
	Log string
	// BuiltIn is the folder that the compiler worked in. It is kept for a build with checks, whose stack traces may name it.
	BuiltIn string
	// Made is the program that a Makefile made, relative to the build's folder and with its links followed.
	Made string
}

// saveRecord puts the buildRecord in the job's folder, in place of anything that the build left under its name.
func (j *buildJob) saveRecord() error {
	const longestLog = 64 << 10
	record := buildRecord{Log: firstLines(j.log, longestLog), Made: j.made}
	if j.bundle.isInstrumented() {
		record.BuiltIn = realPath(j.dir)
	}
	path := filepath.Join(j.dir, buildRecordFile)
	if err := os.RemoveAll(path); err != nil {
		return err
	}
	if record == (buildRecord{}) {
		return nil
	}
	data, err := json.Marshal(record)
	if err != nil {
		return err
	}
	return store.Bytes(data).Save(path)
}

// loadRecord gives a program what the buildRecord in its folder says.
func (p *Program) loadRecord() error {
	data, err := os.ReadFile(filepath.Join(p.buildFolder(), buildRecordFile))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	var record buildRecord
	if err == nil {
		err = json.Unmarshal(data, &record)
	}
	if err != nil {
		return fmt.Errorf("reading the cache in %s: %w", p.buildFolder(), err)
	}
	p.CompilerWarnings = p.ownWarnings(record.Log)
	p.builtIn = record.BuiltIn
	p.values.set("made", record.Made)
	return nil
}
