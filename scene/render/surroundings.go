package render

import (
	"image"
	"strconv"

	"plotsphere/scene/plot"
	"plotsphere/scene/species"
	"plotsphere/scene/tree"
)

const (
	surroundingsSide  = 36.0  // of a block, in metres
	surroundingsReach = 520.0 // metres from the camera
)

// belts are the forms of the surrounding forest by altitude, in metres; repeats make a form commoner.
var belts = []struct {
	below float64
	forms []species.Form
}{
	{300, []species.Form{species.Oak, species.Oak, species.Hornbeam, species.Lime}},
	{700, []species.Form{species.Beech, species.Beech, species.Beech, species.Oak, species.NorwaySpruce}},
	{1100, []species.Form{species.Beech, species.SilverFir, species.NorwaySpruce}},
	{1600, []species.Form{species.NorwaySpruce, species.NorwaySpruce, species.NorwaySpruce, species.Larch}},
	{1e9, []species.Form{species.CembraPine, species.Larch}},
}

// formAt picks a form for an altitude with two random numbers. Neighbouring belts mingle.
func formAt(altitude, mingle, pick float64) species.Form {
	belt := 0
	for belt < len(belts)-1 && altitude+120*(mingle-0.5) >= belts[belt].below {
		belt++
	}
	return belts[belt].forms[int(pick*float64(len(belts[belt].forms)))]
}

// surroundingDiameter returns the usual diameter of the surrounding trees, in cm: near the plot's own.
func (s *stand) surroundingDiameter() float64 { return min(max(0.85*s.diameter, 20), 50) }

// growSurroundings invents the trees of one block that lie outside the plot.
func (s *stand) growSurroundings(block image.Point) (shapes []tree.Shape) {
	const across, young, clearance = 7, 0.3, 2.0
	for i := range across * across {
		seed := blockSeed(block, uint64(i))
		cell := plot.Point{X: float64(i%across) + 0.9*tree.Chance(seed, 0), Y: float64(i/across) + 0.9*tree.Chance(seed, 1)}
		at := blockCorner(block, surroundingsSide).Add(cell.Mul(surroundingsSide / across))
		if s.Plot.Outside(at) < clearance {
			continue
		}
		form := formAt(s.Plot.Terrain.Elevation(at), tree.Chance(seed, 2), tree.Chance(seed, 3))
		diameter := s.surroundingDiameter() * (0.55 + 0.8*tree.Chance(seed, 4))
		pruned := 0.85
		if tree.Chance(seed, 5) < young {
			diameter, pruned = 2+9*tree.Chance(seed, 4), 0.3
		}
		height := form.TypicalHeight(diameter)
		radius := form.CrownDiameter(diameter, height) / 2
		shapes = append(shapes, tree.Place(&plot.Tree{
			ID: strconv.FormatUint(seed, 36), Form: form, X: at.X, Y: at.Y, DiameterCM: diameter, Height: height,
			CrownBase: pruned * form.CrownBase(diameter, height), CrownRadii: [4]float64{radius, radius, radius, radius},
		}, s.Plot.Terrain))
	}
	return shapes
}
