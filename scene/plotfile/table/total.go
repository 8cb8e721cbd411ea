package table

import (
	"cmp"
	"slices"
	"strings"

	"plotsphere/scene/words"
)

var (
	totalWords = strings.Fields("total totals subtotal sum mean average median minimum maximum stdev summe gesamt mittel mittelwert " +
		"durchschnitt somme moyenne suma promedio media celkem součet průměr spolu súčet priemer")
	statisticWords = strings.Fields("min max n count sd se cv std stddev standard var variance anzahl stabw standardabweichung ecart desviacion pocet")
)

// IsTotal reports whether one of a row's first three cells says that it sums up other rows.
func (r *Row) IsTotal() bool {
	for _, cell := range r.Cells[:min(len(r.Cells), 3)] {
		if word, _, _ := strings.Cut(strings.TrimPrefix(cell, "Grand "), " "); len(word) >= 3 && word[0] > '9' {
			if slices.ContainsFunc(totalWords, func(total string) bool {
				return len(word)-len(total) <= 1 && word[0]|0x20 == total[0] && strings.EqualFold(strings.TrimSuffix(word, ":"), total)
			}) {
				return true
			}
		}
	}
	return false
}

// IsStatistic reports whether a row starts with a word that, under a total, sums up rows too. Elsewhere it may be a code.
func (r *Row) IsStatistic() bool {
	first := words.Split(cmp.Or(r.Cells...))
	return len(first) > 0 && slices.Contains(statisticWords, first[0])
}
