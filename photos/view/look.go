package view

import (
	"math"

	"plotsphere/scene"
	"plotsphere/scene/plot"
	"plotsphere/scene/sketch"
	"plotsphere/sphere"
)

// Look is the direction and zoom that the panes share. The horizon stays level.
type Look struct {
	Heading, Pitch sphere.Angle
	FOV            sphere.Angle // across one pane
}

// Limits of zooming in the window.
const (
	narrowestFOV = 3 * sphere.Degree
	widestFOV    = 120 * sphere.Degree
)

// Pose returns the camera's pose.
func (l Look) Pose() sphere.Pose { return sphere.Pose{Heading: l.Heading, Pitch: l.Pitch} }

// Turned returns the look after a turn to the right and upward. It stops at the zenith and the nadir.
func (l Look) Turned(right, up sphere.Angle) Look {
	l.Heading, l.Pitch = sphere.Bearing(l.Heading+right), min(max(l.Pitch+up, -90*sphere.Degree), 90*sphere.Degree)
	return l
}

// Toward returns the look with a direction at its centre.
func (l Look) Toward(d sphere.Vec) Look {
	pose := sphere.Facing(d)
	return Look{pose.Heading, pose.Pitch, l.FOV}
}

// AtTree returns the look from eye with a tree's stem, at breast height, at its centre.
func (l Look) AtTree(eye sphere.Vec, forest *scene.Forest, tree int) Look {
	return l.Toward(forest.Tree(tree).Centre(plot.BreastHeight).Sub(eye))
}

// Between returns the look a share of the way to another, by the shorter turn.
func (l Look) Between(other Look, share float64) Look {
	part := sphere.Angle(share)
	l.FOV += (other.FOV - l.FOV) * part
	return l.Turned((other.Heading-l.Heading).Normalized()*part, (other.Pitch-l.Pitch)*part)
}

// offCentre returns the angles right of and above the centre at which a place in a pane lies.
func (l Look) offCentre(at, pane sketch.Point) (right, up sphere.Angle) {
	focal := pane.X / 2 / math.Tan(l.FOV.Radians()/2)
	return sphere.Angle(math.Atan2(at.X-pane.X/2, focal)), sphere.Angle(math.Atan2(pane.Y/2-at.Y, focal))
}

// Dragged returns the look after the picture in a pane was pulled by a step. It turns
// at the rate of the pane's centre wherever the pointer is, so a drag may cross both panes.
func (l Look) Dragged(step, pane sketch.Point) Look {
	right, up := l.offCentre(pane.Mul(0.5).Add(step), pane)
	return l.Turned(-right, -up)
}

// Zoomed returns the look magnified by a factor, with a place in the pane staying about where it is.
func (l Look) Zoomed(about, pane sketch.Point, factor float64) Look {
	right, up := l.offCentre(about, pane)
	l.FOV = min(max(2*sphere.Angle(math.Atan(math.Tan(l.FOV.Radians()/2)/factor)), narrowestFOV), widestFOV)
	rightAfter, upAfter := l.offCentre(about, pane)
	return l.Turned(right-rightAfter, up-upAfter)
}
