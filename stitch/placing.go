package stitch

import (
	"image"
	"math"

	"plotsphere/sphere"
)

// Circle is a fish-eye's round picture, in the pixels of its photo as stored.
type Circle struct {
	X      float64 `json:"x_px"`
	Y      float64 `json:"y_px"`
	Radius float64 `json:"radius_px"`
}

func (c Circle) valid() bool {
	return c.Radius >= 16 && c.Radius+math.Abs(c.X)+math.Abs(c.Y) < 1e6
}

// at returns the pixel at a distance from the centre, and at an angle in radians anticlockwise from the right.
func (c Circle) at(angle, distance float64) sphere.Pixel {
	sin, cos := math.Sincos(angle)
	return sphere.Pixel{X: c.X + distance*cos, Y: c.Y - distance*sin}
}

func (c Circle) distance(p sphere.Pixel) float64 {
	return math.Sqrt((p.X-c.X)*(p.X-c.X) + (p.Y-c.Y)*(p.Y-c.Y))
}

// Pose is a sphere.Pose in degrees, as it is stored.
type Pose struct {
	Heading float64 `json:"heading_deg"`
	Pitch   float64 `json:"pitch_deg"`
	Roll    float64 `json:"roll_deg"`
}

// Rotation returns the rotation from the posed camera's frame to the frame that it is posed in.
func (p Pose) Rotation() sphere.Rotation {
	return sphere.Pose{Heading: sphere.Degrees(p.Heading), Pitch: sphere.Degrees(p.Pitch), Roll: sphere.Degrees(p.Roll)}.WorldFromCamera()
}

// facesBack reports whether the pose is within about 30 degrees of a half turn.
func (p Pose) facesBack() bool { return p.Rotation()[1].Y < -0.85 }

func poseOf(r sphere.Rotation) Pose {
	p := r.Pose()
	return Pose{p.Heading.Degrees(), p.Pitch.Degrees(), p.Roll.Degrees()}
}

func (c Circle) centre() image.Point { return image.Pt(int(c.X), int(c.Y)) }

func (c Circle) moved(by image.Point) Circle {
	return Circle{c.X + float64(by.X), c.Y + float64(by.Y), c.Radius}
}
