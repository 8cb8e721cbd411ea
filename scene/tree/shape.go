// Package tree holds the geometry of one tree: the stem profile and the crown profile
// that every drawing, export and check shares, and the branches of a near crown.
package tree

import (
	"hash/fnv"
	"math"

	"plotsphere/scene/plot"
	"plotsphere/scene/species"
	"plotsphere/sphere"
)

// Shape is a tree standing on its terrain. Heights are vertical, in metres above the foot.
type Shape struct {
	Form      species.Form // the dead form, if the tree is dead
	Seed      uint64       // from the tree's id; the source of all that is random about it
	Foot      sphere.Vec
	Axis      sphere.Vec // the stem's centre moves by this for each metre of height, so Z is 1
	Height    float64
	CrownBase float64
	Radii     [4]float64 // of the crown, towards +y, +x, -y and -x

	Breast       float64 // where the foot's cones meet the stem's: 1.3 m, or lower on a tree barely that tall
	BreastRadius float64 // in metres
}

// maxLean keeps a stem's axis finite.
const maxLean = 75 * sphere.Degree

// Place stands a tree on the terrain, with its mapped position at breast height.
func Place(t *plot.Tree, terrain *plot.Terrain) Shape {
	id := fnv.New64a()
	_, _ = id.Write([]byte(t.ID)) // a hash's Write never fails
	s := Shape{
		Form: t.Form, Seed: id.Sum64(), Axis: sphere.Vec{Z: 1}, Radii: t.CrownRadii,
		Height: t.Height, CrownBase: min(max(t.CrownBase, 0), 0.95*t.Height),
		Breast: min(plot.BreastHeight, 0.9*t.Height), BreastRadius: t.BreastDiameterCM() / 200,
	}
	if t.Status != plot.Living {
		s.Form = t.Form.Dead()
	}
	if t.Lean != 0 && t.Status.Standing() {
		s.Axis = s.Axis.Add(sphere.Toward(t.LeanAzimuth, 0).Mul(math.Tan(min(t.Lean, maxLean).Radians())))
	}
	foot := plot.Point{X: t.X - s.Axis.X*s.Breast, Y: t.Y - s.Axis.Y*s.Breast}
	s.Foot = sphere.Vec{X: foot.X, Y: foot.Y, Z: terrain.Elevation(foot)}
	return s
}

// Centre returns the middle of the stem at a height.
func (s *Shape) Centre(height float64) sphere.Vec { return s.Foot.Add(s.Axis.Mul(height)) }

// StemRadius returns the stem's radius at a height; 0 above the tip.
func (s *Shape) StemRadius(height float64) float64 {
	if height < s.Breast {
		return s.BreastRadius * FootCones.Radius(height/s.Breast)
	}
	return s.BreastRadius * StemCones.Radius((height-s.Breast)/(s.Height-s.Breast))
}

// WidestRadius returns the crown's mean radius where it is widest.
func (s *Shape) WidestRadius() float64 {
	return (s.Radii[0] + s.Radii[1] + s.Radii[2] + s.Radii[3]) / 4
}

// CrownRadius returns the crown's mean radius at a height; 0 below and above the crown.
func (s *Shape) CrownRadius(height float64) float64 {
	return s.WidestRadius() * CrownProfile(s.Form, (height-s.CrownBase)/(s.Height-s.CrownBase))
}

// Crowded reports whether the tree grew in a stand, as its long bare stem shows.
func (s *Shape) Crowded() bool { return s.CrownBase > 0.3*s.Height }

// Volume returns the volume of the stem's cones above the foot, in cubic metres.
func (s *Shape) Volume() float64 {
	return s.BreastRadius * s.BreastRadius * (FootCones.volume()*s.Breast + StemCones.volume()*(s.Height-s.Breast))
}

// Random returns the tree's nth random number, in [0, 1).
func (s *Shape) Random(n uint64) float64 { return Chance(s.Seed, n) }

// Chance returns the nth random number of a seed, in [0, 1). It is SplitMix64, which needs no state.
func Chance(seed, n uint64) float64 {
	x := seed + (n+1)*0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return float64(int64((x^x>>31)>>11)) / (1 << 53)
}
