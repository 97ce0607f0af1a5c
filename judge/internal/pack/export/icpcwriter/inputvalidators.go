package icpcwriter

import (
	_ "embed"
	"path"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/pack/export"
	"github.com/gavel-judge/gavel/judge/internal/pack/python"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

//go:embed scripts/validator.sh
var inputAdapter string

// addInputValidators writes the folder input_validators: the problem's format in Python, and its own validators.
func addInputValidators(d *draft) error {
	p := d.Problem
	if !p.CanValidate() {
		d.out.Lose("validators", `the problem has no "input:" and no validator, and verifyproblem wants one`)
	}
	var groupFormats []*format.Format
	for g := range p.RootGroup.All() {
		if g.Format != nil {
			groupFormats = append(groupFormats, g.Format)
		}
	}
	if p.Format != nil {
		d.out.AddScript("input_validators/format.py", python.Validator(p.Format, groupFormats))
		d.out.Need("python3")
	}
	for i, validator := range d.Validators {
		folder := "input_validators/" + numberedName(i, len(d.Validators), validator.Name())
		if err := addInputValidator(d.out, folder, validator, len(groupFormats) > 0); err != nil {
			return err
		}
	}
	return nil
}

// addInputValidator copies a validator that a judge can use as it is, and wraps any other. If getsGroupArgs is set,
// the validator needs the wrapper in any case, to drop the arguments that are meant for format.py.
func addInputValidator(out *export.Package, folder string, v *export.Program, getsGroupArgs bool) error {
	if v.Builtin != nil {
		script, err := store.TextFile(v.Source.Path).ReadAll()
		if err != nil {
			return err
		}
		out.Add(folder+path.Ext(v.Source.Path), store.Bytes(program.Substitute(script, v.Source.Constants)))
		out.Need("checktestdata")
		return nil
	}
	if v.Protocol == problem.ICPC && len(v.Args) == 0 && !getsGroupArgs && isPortable(v.Bundle) {
		addProgramFiles(out, folder, v.Bundle.Files)
		return nil
	}
	w := &wrapper{out: out, folder: folder}
	if err := w.addProgram(v); err != nil {
		return err
	}
	validStatus := "0"
	if v.Protocol == problem.ICPC {
		validStatus = "42"
	}
	w.run = append(w.run, "valid="+validStatus)
	w.addScripts(inputAdapter)
	return nil
}
