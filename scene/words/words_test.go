package words

import (
	"slices"
	"testing"
)

func TestSpellingsShareAKey(t *testing.T) {
	for _, text := range []string{"Höhe (m)", "HOEHE_M", "ho\u0308he m", " Hohe.m "} {
		if got := Key(text); got != "hohem" {
			t.Errorf("%q has the key %q", text, got)
		}
	}
}

func TestNumbersSortByValue(t *testing.T) {
	want := []string{"", "007", "9", "10", "10_2", "a2", "A10", "b"}
	got := slices.Clone(want)
	slices.Reverse(got)
	if slices.SortFunc(got, Compare); !slices.Equal(got, want) {
		t.Errorf("sorted as %q", got)
	}
}
