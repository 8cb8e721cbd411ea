package studio

import (
	"math"

	"plotsphere/photos/simulated"
	"plotsphere/scene"
	"plotsphere/scene/plot"
	"plotsphere/sphere"
	"plotsphere/stitch"
)

// What the simulated camera's owner believes of it.
const (
	assumedLens = "equidistant"
	assumedFOV  = 190 // degrees
	lensHeight  = 1.5 // metres
)

// mistakes lists the settings in which the camera may differ from that belief.
var mistakes = []Key{Lens, FOV, Turn, Tilt, Offset, Exposure, Vignetting}

// Faultless returns the state with a camera that is just what its owner believes.
func (s State) Faultless() State {
	s = s.without(mistakes...)
	s[Lens], s[FOV] = Settings[Lens].Default, assumedFOV
	return s
}

// camera returns the simulated camera, with a circle of that many pixels.
func (s State) camera(diameter int) simulated.Camera {
	lens, _ := sphere.LensNamed(Settings[Lens].Format(s[Lens])) // every choice is a known lens
	return simulated.Camera{
		Lens: lens, FOV: s.angle(FOV), Diameter: diameter, Turn: sphere.Pose{Heading: 180*sphere.Degree + s.angle(Turn)},
		Offset: s[Offset] / 100, Stops: s[Exposure], Vignetting: s[Vignetting],
	}
}

// levelFromFront is the camera's tilt, which lowers its right side.
func (s State) levelFromFront() sphere.Rotation {
	return sphere.Pose{Roll: s.angle(Tilt)}.WorldFromCamera()
}

// assumedOptics returns the geometry that a stitch on trust gives to a camera's photos.
func assumedOptics(camera simulated.Camera) *stitch.Optics {
	size := camera.Fisheye().Bounds()
	centre := sphere.Centre(size)
	eye := stitch.Eye{Width: size.X, Height: size.Y, Circle: stitch.Circle{X: centre.X, Y: centre.Y, Radius: float64(camera.Diameter) / 2}}
	return (&stitch.Rig{Lens: assumedLens, FOV: assumedFOV, Front: eye, Back: eye, BackPose: stitch.Pose{Heading: 180}}).Optics()
}

// stem is the tree that costs are worked out for. Lengths are in metres.
type stem struct{ diameter, distance float64 }

// halfWidth returns the angle from the stem's middle to either edge.
func (s stem) halfWidth() sphere.Angle { return sphere.Angle(math.Asin(s.diameter / 2 / s.distance)) }

// tripod is where the simulated camera stands.
type tripod struct {
	at      plot.Point
	pivot   sphere.Vec
	heading sphere.Angle // of the front lens
	stem    stem
	breast  sphere.Angle // the elevation at which the stem has that diameter
	tree    *plot.Tree   // that the stem is; nil if it is only supposed
}

// setUp places the tripod, clear of any stem, and turns it so that the nearest tree is on the right-hand seam.
func (s State) setUp(forest *scene.Forest) tripod {
	const clearance, reach, thinnestCM = 1.2, 25, 10
	t := tripod{heading: -s.angle(Facing), stem: stem{0.4, 4}}
	if forest == nil {
		return t
	}
	box := plot.Bounds(forest.Plot.Boundary)
	t.at = box.Lo().Add(plot.Point{X: box.Size().X * s[East], Y: box.Size().Y * s[North]}.Mul(0.01))
	away := func(tree *plot.Tree) plot.Point { return t.at.Sub(tree.Position()) }
	for i := range forest.Near(t.at, reach) {
		tree := &forest.Census.Trees[i]
		if forest.Stands(i) && tree.DiameterCM >= thinnestCM && (t.tree == nil || away(tree).Norm() < away(t.tree).Norm()) {
			t.tree = tree
		}
	}
	if t.tree != nil {
		t.stem.diameter = t.tree.BreastDiameterCM() / 100
		t.stem.distance = max(away(t.tree).Norm(), clearance+t.stem.diameter/2)
		bearing := sphere.Azimuth(sphere.Vec{X: -away(t.tree).X, Y: -away(t.tree).Y})
		t.at = t.tree.Position().Sub(plot.Turn(plot.Point{Y: t.stem.distance}, bearing))
		t.heading += bearing - 90*sphere.Degree
	}
	if t.pivot = forest.Plot.Above(t.at, lensHeight); t.tree != nil {
		t.breast = sphere.Elevation(forest.Plot.Above(t.tree.Position(), plot.BreastHeight).Sub(t.pivot))
	}
	return t
}

func (t tripod) plotFromFront(s State) sphere.Rotation {
	return sphere.Pose{Heading: t.heading}.WorldFromCamera().Mul(s.levelFromFront())
}
