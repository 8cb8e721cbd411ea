package view

import (
	"testing"

	"github.com/lucasb-eyer/go-colorful"

	"plotsphere/photos/check"
	"plotsphere/sphere"
)

// visions holds the matrices of Machado, Oliveira and Fernandes (2009) at full severity, for linear RGB.
var visions = map[string][3]sphere.Vec{
	"normal vision": {{X: 1}, {Y: 1}, {Z: 1}},
	"protanopia":    {{X: 0.152286, Y: 1.052583, Z: -0.204868}, {X: 0.114503, Y: 0.786281, Z: 0.099216}, {X: -0.003882, Y: -0.048116, Z: 1.051998}},
	"deuteranopia":  {{X: 0.367322, Y: 0.860646, Z: -0.227968}, {X: 0.280085, Y: 0.672501, Z: 0.047413}, {X: -0.011820, Y: 0.042940, Z: 0.968881}},
	"tritanopia":    {{X: 1.255528, Y: -0.076749, Z: -0.178779}, {X: -0.078411, Y: 0.930809, Z: 0.147602}, {X: 0.004733, Y: 0.691367, Z: 0.303900}},
}

func seenWith(vision [3]sphere.Vec, verdict check.Verdict) colorful.Color {
	var light sphere.Vec
	colour, _ := colorful.MakeColor(VerdictSymbol(verdict).Colour)
	light.X, light.Y, light.Z = colour.LinearRgb()
	channel := func(i int) float64 { return min(max(vision[i].Dot(light), 0), 1) }
	return colorful.LinearRgb(channel(0), channel(1), channel(2))
}

func TestVerdictsStayApartForTheColourBlind(t *testing.T) {
	const least = 11 // CIEDE2000; about 2 can just be told apart side by side
	for name, vision := range visions {
		for i, one := range check.Verdicts {
			for _, other := range check.Verdicts[:i] {
				if apart := 100 * seenWith(vision, one).DistanceCIEDE2000(seenWith(vision, other)); apart < least {
					t.Errorf("with %s, %s and %s are only %.1f apart", name, one, other, apart)
				}
			}
		}
	}
}

func TestEveryFaultHasItsOwnLetterThatCanBeRead(t *testing.T) {
	taken := map[string]bool{"": true}
	for _, verdict := range check.Verdicts {
		if !verdict.Flagged() {
			continue
		}
		letter := VerdictSymbol(verdict).Letter
		for name, vision := range visions {
			_, luminance, _ := seenWith(vision, verdict).Xyz()
			if contrast := (luminance + 0.05) / 0.05; taken[letter] || contrast < 4.5 { // WCAG's least, for black text
				t.Errorf("%s has the letter %q, at a contrast of %.1f with %s", verdict, letter, contrast, name)
			}
		}
		taken[letter] = true
	}
}
