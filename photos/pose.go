package photos

import (
	"math"

	"plotsphere/scene/plot"
	"plotsphere/sphere"
	"plotsphere/stitch"
)

// PoseSource says how a pose is known.
type PoseSource string

// The sources of a pose.
const (
	Unplaced       PoseSource = "not placed"
	FromFieldSheet PoseSource = "field sheet"
	ByHand         PoseSource = "set by hand"
	FromSimulation PoseSource = "simulated"
	Fitted         PoseSource = "fitted" // to the stem map; Document.Registered says if that still holds
)

// Pose is where a sphere was taken from, and how its centre is turned in the plot.
type Pose struct {
	X          float64 `json:"x_m"` // in the tree table's coordinates
	Y          float64 `json:"y_m"`
	LensHeight float64 `json:"lens_height_m"` // above the terrain
	stitch.Pose
	HeadingKnown bool       `json:"heading_known"`
	Accuracy     float64    `json:"accuracy_m,omitempty"`
	Source       PoseSource `json:"source"`
}

// Origin says in a few words where the pose comes from, if it has no current registration. See Document.PoseOrigin.
func (p Pose) Origin() string {
	if p.Source == Fitted {
		return "from an earlier registration"
	}
	if !p.HeadingKnown && p.Source != Unplaced {
		return string(p.Source) + ", heading unknown"
	}
	return string(p.Source)
}

// Local returns the pose's place in a plot.
func (p Pose) Local(in *plot.Plot) plot.Point { return in.Local(plot.Point{X: p.X, Y: p.Y}) }

// Eye returns the position of the lens in a plot.
func (p Pose) Eye(in *plot.Plot) sphere.Vec { return in.Above(p.Local(in), p.LensHeight) }

// Turned returns the pose with another rotation.
func (p Pose) Turned(to sphere.Pose) Pose {
	p.Pose = stitch.Pose{Heading: to.Heading.Degrees(), Pitch: to.Pitch.Degrees(), Roll: to.Roll.Degrees()}
	return p
}

// tidy rounds a pose to a millimetre and a thousandth of a degree, so that the document stays readable.
func (p Pose) tidy() Pose {
	p.Heading, p.Roll = sphere.Bearing(sphere.Degrees(p.Heading)).Degrees(), sphere.Degrees(p.Roll).Normalized().Degrees()
	for _, value := range []*float64{&p.X, &p.Y, &p.LensHeight, &p.Heading, &p.Pitch, &p.Roll} {
		*value = math.Round(*value*1000)/1000 + 0 // adding 0 clears a negative zero
	}
	return p
}

// Nudge is a small change to a pose, as someone who looks through the photo sees it.
type Nudge struct {
	Right, Forward, Up float64      // metres that the camera moves
	Turn, Tilt, Roll   sphere.Angle // the photo goes to the right, upward and clockwise against the forest
}

// Nudged returns the pose after a nudge by someone who faces a heading.
func (p Pose) Nudged(facing sphere.Angle, n Nudge) Pose {
	step := plot.Turn(plot.Point{X: n.Right, Y: n.Forward}, facing)
	p.X, p.Y, p.LensHeight = p.X+step.X, p.Y+step.Y, p.LensHeight+n.Up
	plotFromView := sphere.Pose{Heading: facing}.WorldFromCamera()
	turn := sphere.Pose{Heading: n.Turn, Pitch: n.Tilt, Roll: n.Roll}.WorldFromCamera()
	return p.Turned(plotFromView.Mul(turn).Mul(plotFromView.Inverse()).Mul(p.Rotation()).Pose())
}
