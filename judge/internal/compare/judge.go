package compare

import "cmp"

// lazyMismatch words why an output is wrong. That may read the texts again, so it is put off until it is wanted.
type lazyMismatch func() (*Mismatch, error)

// judgment is the result of trying the readings of two texts.
type judgment struct {
	// accepted is the reading that passed, or nil.
	accepted *reading
	refusals []lazyMismatch
}

// judge gives the verdict under options that are valid.
func judge(expected, actual Source, o Options) (judgment, error) {
	var j judgment
	all, err := readingsOf(expected, actual, o)
	if err != nil {
		return j, err
	}
	barred, err := findBarred(expected, all.stated, o.MustNotContain)
	if err != nil || barred != nil {
		return judgment{refusals: []lazyMismatch{barred}}, err
	}
	if all.plain != nil {
		err = j.try(*all.plain, o)
	}
	changed := false
	for _, r := range all.widest {
		if err == nil && j.accepted == nil {
			err = j.try(r, o)
			changed = changed || r.changedAnything()
		}
	}
	for _, r := range all.others {
		if err == nil && j.accepted == nil && changed {
			err = j.try(r, o)
		}
	}
	return j, err
}

// try compares one reading, and records the result.
func (j *judgment) try(r reading, o Options) error {
	compare := compareByMode
	if r.isGuess && o.Mode == Contains {
		compare = compareTokens
	}
	refused, err := compare(r.expected, r.actual, o)
	if err != nil {
		return err
	}
	if refused == nil {
		j.accepted = &r
	} else if !r.isGuess {
		j.refusals = append(j.refusals, refused)
	}
	return nil
}

// compareByMode compares two texts by the mode. It returns nil if they agree.
func compareByMode(expected, actual Source, o Options) (lazyMismatch, error) {
	switch o.Mode {
	case Contains:
		return compareContained(expected, actual, o)
	case Regex:
		return compareWithPattern(expected, actual, o)
	case Numbers:
		return compareNumbers(expected, actual, o)
	}
	same, at, err := match(expected, actual, o)
	if err == nil && !same && o.IgnoreSpacing {
		expected = respaced(expected, o.mode() != Tokens)
		actual = respaced(actual, o.mode() != Tokens)
		same, at, err = match(expected, actual, o)
	}
	if err != nil || same {
		return nil, err
	}
	return describeLater(expected, actual, o, at), nil
}

// describeLater reads the texts of a rejected output again, since counting lines and tokens would slow every accepted one.
func describeLater(expected, actual Source, o Options, at difference) lazyMismatch {
	return func() (*Mismatch, error) {
		switch {
		case o.unordered():
			return describeUnordered(expected, actual, o)
		case o.IgnoreSpacing:
			return describeRespaced(expected, actual, o, at)
		}
		return describe(expected, actual, o, at)
	}
}

// compareTokens is for the texts that another mode cannot judge.
func compareTokens(expected, actual Source, o Options) (lazyMismatch, error) {
	o.Mode = Tokens
	return compareByMode(expected, actual, o)
}

// mismatch describes the reading that came nearest to passing.
func (j judgment) mismatch() (*Mismatch, error) {
	var nearest *Mismatch
	for _, describe := range j.refusals {
		m, err := describe()
		if err != nil {
			return nil, err
		}
		if nearest == nil || compareProgress(m, nearest) > 0 {
			nearest = m
		}
	}
	return nearest, nil
}

// compareProgress orders mismatches by how much of the answer came before them, and then by how much of the output did.
// The end of the output counts least, since a reading may have dropped the wrong value along with a debug line.
func compareProgress(a, b *Mismatch) int {
	reached := func(p Place) int64 {
		if p.EOF {
			return -1
		}
		return p.Offset
	}
	return cmp.Or(cmp.Compare(a.Expected.Offset, b.Expected.Offset), cmp.Compare(reached(a.Actual), reached(b.Actual)))
}

// noOffset stands for the side of a mismatch that has nothing to point at.
const noOffset = -1

// refuseAt returns a mismatch that points at an offset in each text. The message is made from the two places.
func refuseAt(want, got position, message func(want, got Place) string) lazyMismatch {
	return func() (*Mismatch, error) {
		var sides [2]side
		for i, at := range []position{want, got} {
			if at.offset == noOffset {
				continue
			}
			var err error
			sides[i], err = locate(at.source, at.offset, 0)
			if err != nil {
				return nil, err
			}
			sides[i].settleEnd(0)
		}
		return &Mismatch{Expected: sides[0].Place, Actual: sides[1].Place, Message: message(sides[0].Place, sides[1].Place)}, nil
	}
}

// position is an offset in a text.
type position struct {
	source Source
	offset int64
}
