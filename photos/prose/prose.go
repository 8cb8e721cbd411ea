// Package prose is the text between the program and a person: the numbers that they type, and the sentences that they read.
package prose

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Number reads a finite number with a decimal point or comma. It refuses a unit or a compass letter,
// which would change the number's meaning.
func Number(text string) (float64, error) {
	value, err := strconv.ParseFloat(strings.NewReplacer(",", ".", "−", "-").Replace(strings.TrimSpace(text)), 64)
	if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
		return 0, fmt.Errorf("%q is not a number", text)
	}
	return value, nil
}

// Sentence gives a message a capital and a full stop. One that starts with a file's name keeps its letter case.
func Sentence(text string) string {
	if text == "" {
		return ""
	}
	if word, _, _ := strings.Cut(text, " "); !strings.ContainsAny(word, `./\`) {
		text = Capital(text)
	}
	return strings.TrimSuffix(text, ".") + "."
}

// Capital starts a text with a capital letter.
func Capital(text string) string {
	_, size := utf8.DecodeRuneInString(text)
	return strings.Map(unicode.ToUpper, text[:size]) + text[size:]
}
