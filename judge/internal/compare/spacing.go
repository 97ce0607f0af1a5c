package compare

// respaced returns a text in which each number has one space on either side, and no other white space is left.
// So "1,2" equals "1, 2", while "1 23" still differs from "12 3". With keepsLines, the lines that are not empty stay apart.
func respaced(src Source, keepsLines bool) *rewritten {
	newEditor := func() editor {
		r := &respacer{keepsLines: keepsLines}
		return r.edit
	}
	return &rewritten{source: src, newEditor: newEditor}
}

type respacer struct {
	keepsLines bool
	// lineHasText and afterNumber describe what has been written on the current line.
	lineHasText, afterNumber bool
}

func (r *respacer) edit(e *edit) {
	line := e.chunk
	for i := span(line, 0, spaces); i < len(line); i = span(line, i, spaces) {
		end := numberEnd(line, i)
		isNumber := end > i
		if !isNumber {
			end = textEnd(line, i)
		}
		if r.lineHasText && (isNumber || r.afterNumber) {
			e.insert(' ', i)
		}
		e.keep(i, end)
		r.lineHasText = true
		r.afterNumber = isNumber
		i = end
	}
	last := len(line) - 1
	if r.keepsLines && r.lineHasText && line[last] == '\n' {
		e.keep(last, len(line))
		r.lineHasText = false
	}
}

// textEnd returns the index of the first white space or number after start.
func textEnd(line []byte, start int) int {
	i := start + 1
	for i < len(line) && !spaces.has(line[i]) && numberEnd(line, i) == i {
		i++
	}
	return i
}

// describeRespaced words a difference between respaced texts. Their tokens are runs of many words, so it points into them.
func describeRespaced(expected, actual Source, o Options, at difference) (*Mismatch, error) {
	want, err := startOfPart(expected, at.want, at.common)
	if err != nil {
		return nil, err
	}
	got, err := startOfPart(actual, at.got, at.common)
	if err != nil {
		return nil, err
	}
	return describe(want.source, got.source, o, difference{want: want.offset, got: got.offset})
}

// startOfPart finds, in the original of a respaced text, the number or the word in which a token departs from another.
func startOfPart(src Source, token, common int64) (position, error) {
	var first []byte
	err := withStream(src, func(s *stream) {
		s.skipTo(token)
		first = append(first, s.head(maxQuote)...)
	})
	if err != nil {
		return position{}, err
	}
	if len(first) > 0 && numberEnd(first, 0) > 0 {
		common = 0
	}
	source, offset, err := original(src, token+common)
	if err != nil || common == 0 {
		return position{source: source, offset: offset}, err
	}
	err = withStream(source, func(s *stream) {
		back := min(offset, maxQuote)
		s.skipTo(offset - back)
		around := s.head(int(back) + 1)
		for i := int(back); isASCIILetter(byteAt(around, i)) && isASCIILetter(byteAt(around, i-1)); i-- {
			offset--
		}
	})
	return position{source: source, offset: offset}, err
}
