package prose

import "testing"

func TestNumberTakesWhatPeopleTypeButNoUnit(t *testing.T) {
	for text, want := range map[string]float64{"1,5": 1.5, "−2.25": -2.25, "1e3": 1000} {
		if got, err := Number(" " + text); got != want || err != nil {
			t.Errorf("%q is %g, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "48.6 S", "150 cm", "NaN", "inf", "1,234.5"} {
		if got, err := Number(text); err == nil {
			t.Errorf("%q is %g", text, got)
		}
	}
}

func TestSentenceKeepsAFilesName(t *testing.T) {
	for text, want := range map[string]string{"": "", "él is here": "Él is here.", "trees.csv is empty.": "trees.csv is empty."} {
		if got := Sentence(text); got != want {
			t.Errorf("%q became %q", text, got)
		}
	}
}
