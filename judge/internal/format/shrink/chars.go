package shrink

import (
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/format/edit"
)

// preferredChars lists the characters of a draft's alphabets. One that the format names earlier counts as simpler.
func preferredChars(d *edit.Draft) string {
	const enough = 1 << 12
	var chars strings.Builder
	for _, t := range d.Texts {
		if chars.Len() < enough {
			chars.WriteString(t.Alphabet.Uncounted)
		}
	}
	return chars.String()
}

// simplifyTexts replaces runs of characters by the simplest one, or else by the second or third simplest.
func (s *shrinker) simplifyTexts() {
	const ways = 3
	s.sample(func() int { return len(s.Texts) }, func(i int) {
		length := func() int {
			if i >= len(s.Texts) {
				return 0
			}
			return len(s.Texts[i].Text)
		}
		s.sweep(length, ways, func(from, to, way int) []byte { return s.simplified(s.Texts[i], from, to, way) })
	})
}

// simplified returns the input with the characters from..to of a text replaced by the uncounted one of some rank,
// where that is simpler. A counted character is replaced only on its own.
func (s *shrinker) simplified(t edit.Text, from, to, rank int) []byte {
	uncounted := []byte(t.Alphabet.Uncounted)
	if rank >= len(uncounted) {
		return nil
	}
	slices.SortFunc(uncounted, s.compareChars)
	replacement := uncounted[rank]
	cells := []byte(t.Text)
	for i := from; i < to; i++ {
		s.poller.Step()
		if s.simpler(replacement, cells[i]) && (to-from == 1 || slices.Contains(uncounted, cells[i])) {
			cells[i] = replacement
		}
	}
	if string(cells) == t.Text {
		return nil
	}
	s.Change(t.Node).Text = string(cells)
	return s.write()
}

// moveChars exchanges two characters everywhere, and swaps two cells of a small text.
// Neither makes the input shorter, but may leave a row or a column free to be removed.
func (s *shrinker) moveChars() {
	s.try(func(yield func([]byte) bool) {
		for _, t := range s.Texts[:min(len(s.Texts), maxCombined)] {
			if !s.yieldExchanges(t, yield) || !s.yieldSwaps(t, yield) {
				return
			}
		}
	})
}

// yieldExchanges yields the input with each character of a text exchanged for each simpler one. It returns false if yield does.
func (s *shrinker) yieldExchanges(t edit.Text, yield func([]byte) bool) bool {
	for _, from := range []byte(t.Alphabet.Uncounted) {
		for _, to := range []byte(t.Alphabet.Uncounted) {
			if s.simpler(to, from) && strings.IndexByte(t.Text, from) >= 0 && !yield(s.exchanged(from, to)) {
				return false
			}
		}
	}
	return true
}

// exchanged returns the input with two characters exchanged in every text that allows both.
func (s *shrinker) exchanged(a, b byte) []byte {
	exchange := strings.NewReplacer(string(rune(a)), string(rune(b)), string(rune(b)), string(rune(a)))
	for _, t := range s.Texts {
		if t.Alphabet.Allowed[a] && t.Alphabet.Allowed[b] {
			s.Change(t.Node).Text = exchange.Replace(t.Text)
		}
	}
	return s.write()
}

// yieldSwaps yields the input with each swap that moves a simpler character of a small text forward. It returns false if yield does.
func (s *shrinker) yieldSwaps(t edit.Text, yield func([]byte) bool) bool {
	const small = 64
	if len(t.Text) > small {
		return true
	}
	for i := range len(t.Text) {
		for j := len(t.Text) - 1; j > i; j-- {
			if !s.simpler(t.Text[j], t.Text[i]) {
				continue
			}
			cells := []byte(t.Text)
			cells[i], cells[j] = cells[j], cells[i]
			s.Change(t.Node).Text = string(cells)
			if !yield(s.write()) {
				return false
			}
		}
	}
	return true
}
