package model

import (
	"math"

	"plotsphere/scene/draw"
)

// Plane returns the ith of two or four planes that cross at the axis, as seen from a bearing,
// anticlockwise from +x: which picture it shows, and how far it is turned from facing the viewer.
func Plane(i, planes int, bearing float64) (picture int, turn float64) {
	normal := math.Pi * float64(i) / float64(planes)
	normal += math.Pi * math.Round((bearing-normal)/math.Pi) // the side that the viewer sees
	return int(math.Floor(normal/(math.Pi/2)+0.1)) & (Views - 1), normal - bearing
}

// Overlap is how crossing planes look together. Turned planes look narrower, planes behind one
// another fill each other's holes, and their light edges count for more than their shared, dark middle.
type Overlap struct {
	Area      float32 // in the unit of Aspect.Area
	Lightness float32 // as a share of the pictures' own
}

func (o Overlap) mix(other Overlap, share float32) Overlap {
	return Overlap{o.Area + (other.Area-o.Area)*share, o.Lightness + (other.Lightness-o.Lightness)*share}
}

const overlapBearings = 32

// Overlap returns the look of two planes that lean to face the viewer, or of four upright ones.
func (b *Billboards) Overlap(planes int, bearing, elevation float64) Overlap {
	// A sloping view shifts the planes' tiers of branches against each other.
	// Perspective always does so a little, and beyond a steep slope it makes no more difference.
	const gentle, steep = 0.08, 0.25
	i, share := roundTable(bearing, overlapBearings)
	seen := func(table int, slope float64) Overlap {
		at := func(i int) Overlap {
			return b.overlaps[table][i].get(func() Overlap { return b.overlay(planes, 2*math.Pi*float64(i)/overlapBearings, slope) })
		}
		return at(i).mix(at((i+1)%overlapBearings), share)
	}
	if planes == 2 {
		return seen(0, gentle)
	}
	overlap := seen(1, gentle).mix(seen(2, steep), float32(min(math.Abs(elevation)/steep, 1)))
	overlap.Area *= float32(math.Cos(elevation))
	return overlap
}

// overlay lays small copies of the planes over each other, as seen from a bearing and up a slope.
func (b *Billboards) overlay(planes int, bearing, slope float64) Overlap {
	var places [64 * 128]struct{ layers, lightness float32 }
	var level *draw.Level
	for i := range planes {
		view, turn := Plane(i, planes, bearing)
		picture := &b.Pictures[view]
		levels := picture.Material.Texture.Levels
		level = &levels[levels[0].Width/128]
		sin, cos := math.Sincos(turn)
		middle, perGreen := float64(level.Width)/2, 1/(255*picture.Colour.G+1e-3)
		for x := range level.Width {
			across := (float64(x) + 0.5 - middle) / cos
			if !(math.Abs(across) < middle) {
				continue
			}
			rise := int(math.Round(-slope * across * sin * float64(level.Height/level.Width)))
			for y := max(0, -rise); y < min(level.Height, level.Height-rise); y++ {
				if texel := level.Texels[(y+rise)*level.Width+int(across+middle)]; texel>>31 != 0 {
					place := &places[y*level.Width+x]
					place.layers, place.lightness = place.layers+1, place.lightness+float32(texel>>8&255)*perGreen
				}
			}
		}
	}
	area, lightness := float32(1e-3), float32(1e-3)
	for _, place := range places[:len(level.Texels)] {
		if place.layers > 0 {
			area, lightness = area+1, lightness+place.lightness/place.layers
		}
	}
	return Overlap{area / float32(len(level.Texels)), lightness / area}
}
