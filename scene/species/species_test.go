package species

import (
	"math"
	"strings"
	"testing"

	"plotsphere/scene/words"
)

func TestPublishedCheckValues(t *testing.T) {
	for name, c := range map[string]struct{ got, want float64 }{
		"pine crown diameter":  {ScotsPine.CrownDiameter(45.2, 29.2), 6.1},
		"pine crown base":      {ScotsPine.CrownBase(45.2, 29.2), 20.9},
		"beech crown diameter": {Beech.CrownDiameter(45.2, 29.2), 9.6},
		"beech crown base":     {Beech.CrownBase(45.2, 29.2), 15.0},
		"spruce of 10 cm":      {NorwaySpruce.TypicalHeight(10), 9.1},
		"the mean tree":        {Oak.HeightInStand(30, 30, 22), 22},
		"a squat pine's base":  {ScotsPine.CrownBase(10, 1.4), 0},
	} {
		if math.Abs(c.got-c.want) > 0.05 {
			t.Errorf("%s is %.2f, not %.1f", name, c.got, c.want)
		}
	}
}

func TestLookup(t *testing.T) {
	for want, names := range map[Form]string{
		NorwaySpruce: "1, 511, Picea abies, PICEA ABIES (L.) Karst., P. abies, PIAB, Sitka spruce, Gemeine Fichte, Épicéa commun, smrk, SM",
		ScotsPine:    "5, 711, Pinus nigra, pisy, Föhre, Foehre, pin sylvestre, borovice lesní, PIPO",
		WeymouthPine: "Pinus strobus, eastern white pine, VJ",
		DouglasFir:   "Douglas-fir, PSME, Dgl, sapin de Douglas",
		Beech:        "11.0, Fagus, FAGSYL, American beech, hêtre, haya, buk",
		Oak:          "Quercus lobata, QURU, Traubeneiche, chêne sessile, dub zimní, pin oak",
		Hornbeam:     "Hainbuche, Carpinus_betulus",
		Aspen:        "Populus tremula, quaking aspen",
		Rowan:        "mountain ash, Eberesche",
		DeadConifer:  "29, dead conifer",
	} {
		for name := range strings.SplitSeq(names, ", ") {
			if got, known := Lookup(name, Usual); got != want || !known {
				t.Errorf("%s is %v (known: %v), not %v", name, got, known, want)
			}
		}
	}
	for _, c := range []struct {
		name      string
		numbering Numbering
		want      Form
		known     bool
	}{
		{"5", SILVA, Beech, true}, {"131", FIA, ScotsPine, true}, {"129", FIA, WeymouthPine, true}, {"299", FIA, NorwaySpruce, false},
		{"qusp", Usual, Oak, false}, {"Flaumeiche", Usual, Oak, false}, {"Shorea robusta", Usual, Beech, false}, {"", Usual, Beech, false},
	} {
		if got, known := Lookup(c.name, c.numbering); got != c.want || known != c.known {
			t.Errorf("%+v gave %v, %v", c, got, known)
		}
	}
}

func TestEveryFormHasItsOwnNames(t *testing.T) {
	for form := NorwaySpruce; form <= DeadBroadleaf; form++ {
		if got, err := Parse(form.String()); got != form {
			t.Errorf("%v is read as %v, %v", form, got, err)
		}
	}
	listed := map[string]int{}
	for number, entry := range strings.Split(nameList, "\n\n")[1:] {
		for line := range strings.Lines(entry) {
			if kind, list, _ := strings.Cut(strings.TrimSpace(line), ": "); kind == "latin" || kind == "name" || kind == "code" {
				for name := range strings.SplitSeq(list, ", ") {
					if other, twice := listed[words.Key(name)]; twice && other != number {
						t.Errorf("%s stands under forms %d and %d", name, other+1, number+1)
					}
					listed[words.Key(name)] = number
				}
			}
		}
	}
}
