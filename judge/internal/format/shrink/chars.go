package shrink

import (
	"slices"
	"strings"
)

// simplifyTexts replaces characters by the plainest, then by the next plainest.
func (s *shrinker) simplifyTexts() {
	const ways = 3
	s.sample(func() int { return len(s.Texts) }, func(i int) {
		s.sweep(func() int {
			if i >= len(s.Texts) {
				return 0
			}
			return len(s.Texts[i].Text)
		}, ways, func(from, to, way int) []byte {
			sheet := s.Texts[i]
			plain := []byte(sheet.Alphabet.Uncounted)
			if slices.SortFunc(plain, func(a, b byte) int { return int(s.charRank[a]) - int(s.charRank[b]) }); way >= len(plain) {
				return nil
			}
			cells := []byte(sheet.Text)
			for j := from; j < to; j++ {
				if s.charRank[cells[j]] > s.charRank[plain[way]] && (to-from == 1 || slices.Contains(plain, cells[j])) {
					cells[j] = plain[way]
				}
			}
			if string(cells) != sheet.Text {
				s.Change(sheet.Node).Text = string(cells)
			}
			return s.candidate()
		})
	})
}

// moveChars swaps characters in small sheets, which may leave a row or column free to go,
// and renames a character everywhere.
func (s *shrinker) moveChars() {
	const small = 64
	s.tryInOrder(func(yield func(int, []byte) bool) {
		for _, sheet := range s.Texts[:min(len(s.Texts), fewValues)] {
			for _, from := range []byte(sheet.Alphabet.Uncounted) {
				for _, to := range []byte(sheet.Alphabet.Uncounted) {
					if s.charRank[to] < s.charRank[from] && strings.IndexByte(sheet.Text, from) >= 0 && !yield(0, s.renamed(from, to)) {
						return
					}
				}
			}
			for i := 0; i < len(sheet.Text) && len(sheet.Text) <= small; i++ {
				for j := len(sheet.Text) - 1; j > i; j-- {
					if cells := []byte(sheet.Text); s.charRank[cells[j]] < s.charRank[cells[i]] {
						cells[i], cells[j] = cells[j], cells[i]
						if s.Change(sheet.Node).Text = string(cells); !yield(0, s.candidate()) {
							return
						}
					}
				}
			}
		}
	})
}

// renamed exchanges two characters in every sheet.
func (s *shrinker) renamed(a, b byte) []byte {
	exchange := strings.NewReplacer(string(rune(a)), string(rune(b)), string(rune(b)), string(rune(a)))
	for _, sheet := range s.Texts {
		if sheet.Alphabet.Allowed[a] && sheet.Alphabet.Allowed[b] {
			s.Change(sheet.Node).Text = exchange.Replace(sheet.Text)
		}
	}
	return s.candidate()
}
