package problem

import "slices"

// This file says which of the things that a case expects are stored, and which are left to the reference.

// ExitCodeOf returns how a program must end on a case.
func (j Judging) ExitCodeOf(c Case) ExitCode {
	if c.ExitCode.Rule != "" {
		return c.ExitCode
	}
	return j.ExitCode
}

// LeavesFilesOrExitCodeOpen reports whether a case leaves its exit status or some output file to the reference.
func (j Judging) LeavesFilesOrExitCodeOpen(c Case) bool {
	return c.FindsOutputFiles || j.ExitCodeOf(c).AsksReference() || c.LacksFileAnswer()
}

// MayHaveFilesOrExitCode reports whether a case may have output files, or may end with another status than 0.
func (j Judging) MayHaveFilesOrExitCode(c Case) bool {
	return c.FindsOutputFiles || len(c.OutputFiles) > 0 || j.ExitCodeOf(c).Rule != ""
}

// IsAnswered reports whether a case leaves nothing to the reference.
func (j Judging) IsAnswered(c Case) bool { return c.Answer != nil && !j.LeavesFilesOrExitCodeOpen(c) }

// LacksAnswer reports whether a case cannot be judged, because it needs a reference and there is none.
// A case that states its exit status or its output files can be judged on those alone.
func (p *Problem) LacksAnswer(c Case) bool {
	switch {
	case p.CanAnswer():
		return false
	case p.ExitCodeOf(c).Rule == ReferenceExit || c.LacksFileAnswer():
		return true
	}
	return c.ExpectsNothing()
}

// ExpectsNothing reports whether a case states no answer, no exit status and no output file.
func (c Case) ExpectsNothing() bool {
	return c.Answer == nil && c.ExitCode.Rule != GivenExit && len(c.OutputFiles) == 0
}

// LacksFileAnswer reports whether the content of some output file is left to the reference.
func (s Settings) LacksFileAnswer() bool {
	return slices.ContainsFunc(s.OutputFiles, func(file OutputFile) bool { return file.Answer == nil })
}

// ForAnotherInput returns the settings without what is true only of their own case's input.
// The exit status and the content of the output files are then left to the reference.
func (s Settings) ForAnotherInput() Settings {
	if s.ExitCode.Rule == GivenExit {
		s.ExitCode.Rule = PreferredReferenceExit
	}
	s.OutputFiles = slices.Clone(s.OutputFiles)
	for i := range s.OutputFiles {
		s.OutputFiles[i].Answer = nil
	}
	return s
}
