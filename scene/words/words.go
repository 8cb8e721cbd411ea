// Package words compares names as people type them: in any case, with or without accents and punctuation.
package words

import (
	"cmp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// spellings makes Höhe, Hoehe and Hohe one word.
var spellings = strings.NewReplacer("ae", "a", "oe", "o", "ue", "u", "ß", "ss")

// Split returns the runs of letters and of digits in a text, in lower case and without accents.
func Split(text string) []string {
	var plain strings.Builder
	wasDigit := false
	for _, r := range norm.NFKD.String(text) {
		switch digit := unicode.IsDigit(r); {
		case unicode.Is(unicode.Mn, r):
		case digit || unicode.IsLetter(r):
			if digit != wasDigit {
				plain.WriteByte(' ')
			}
			plain.WriteRune(unicode.ToLower(r))
			wasDigit = digit
		default:
			plain.WriteByte(' ')
		}
	}
	return strings.Fields(spellings.Replace(plain.String()))
}

// Key returns one text for all the ways to type a name.
func Key(text string) string { return strings.Join(Split(text), "") }

// Compare orders labels as people do, with 9 before 10.
func Compare(a, b string) int {
	first, second := Split(a), Split(b)
	for i := range min(len(first), len(second)) {
		x, y := strings.TrimLeft(first[i], "0"), strings.TrimLeft(second[i], "0")
		if numbers := first[i][0] <= '9' && second[i][0] <= '9'; numbers && len(x) != len(y) {
			return cmp.Compare(len(x), len(y))
		}
		if x != y {
			return cmp.Compare(x, y)
		}
	}
	return cmp.Or(cmp.Compare(len(first), len(second)), cmp.Compare(a, b))
}
