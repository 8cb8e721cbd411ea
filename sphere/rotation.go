package sphere

import "math"

// Rotation is an orthonormal matrix, by rows. Name a value for what it does,
// as in plotFromCamera, so that a wrong chain reads wrong.
type Rotation [3]Vec

// Identity returns the rotation that changes nothing.
func Identity() Rotation { return Rotation{{X: 1}, {Y: 1}, {Z: 1}} }

// About returns the right-handed rotation by angle about a unit axis.
func About(axis Vec, angle Angle) Rotation {
	s, c := math.Sincos(angle.Radians())
	return Rotation{
		axis.Mul(axis.X * (1 - c)).Add(Vec{X: c, Y: -s * axis.Z, Z: s * axis.Y}),
		axis.Mul(axis.Y * (1 - c)).Add(Vec{X: s * axis.Z, Y: c, Z: -s * axis.X}),
		axis.Mul(axis.Z * (1 - c)).Add(Vec{X: -s * axis.Y, Y: s * axis.X, Z: c}),
	}
}

// Apply returns the rotated vector.
func (r Rotation) Apply(v Vec) Vec { return Vec{X: r[0].Dot(v), Y: r[1].Dot(v), Z: r[2].Dot(v)} }

// Inverse returns the rotation that undoes r.
func (r Rotation) Inverse() Rotation {
	return Rotation{
		{X: r[0].X, Y: r[1].X, Z: r[2].X},
		{X: r[0].Y, Y: r[1].Y, Z: r[2].Y},
		{X: r[0].Z, Y: r[1].Z, Z: r[2].Z},
	}
}

// Mul returns the rotation that applies first, then r: aFromB.Mul(bFromC) is aFromC.
func (r Rotation) Mul(first Rotation) Rotation {
	columns := first.Inverse()
	return Rotation{columns.Apply(r[0]), columns.Apply(r[1]), columns.Apply(r[2])}
}

// Pose returns the heading in [0, 360), pitch in [-90, 90] and roll in [-180, 180] degrees
// of a world-from-camera rotation. Straight up or down, the roll is 0.
func (r Rotation) Pose() Pose {
	forward := r.Apply(Vec{Y: 1})
	pose := Pose{Heading: Azimuth(forward), Pitch: Elevation(forward), Roll: Angle(math.Atan2(-r[2].X, r[2].Z))}
	if math.Hypot(forward.X, forward.Y) < 1e-9 {
		pose.Heading, pose.Roll = Azimuth(r.Apply(Vec{X: 1}))-90*Degree, 0
	}
	pose.Heading = Bearing(pose.Heading)
	return pose
}

// Pose is the way a camera is turned, as GPano defines it.
type Pose struct {
	Heading Angle // of the forward axis, clockwise from +y
	Pitch   Angle // of the forward axis, positive upward
	Roll    Angle // positive lowers the camera's right side
}

// Facing returns the unrolled pose that looks along d.
func Facing(d Vec) Pose { return Pose{Heading: Bearing(Azimuth(d)), Pitch: Elevation(d)} }

// WorldFromCamera returns Rz(-heading) Rx(pitch) Ry(roll).
func (p Pose) WorldFromCamera() Rotation {
	return About(Vec{Z: 1}, -p.Heading).Mul(About(Vec{X: 1}, p.Pitch)).Mul(About(Vec{Y: 1}, p.Roll))
}
