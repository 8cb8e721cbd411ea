package tree

import (
	"math"
	"slices"

	"plotsphere/scene/draw"
	"plotsphere/sphere"
)

// CrownMeshes grows a crown and returns its wood and its foliage, fitted to the unit crown:
// radius 1, from z = -1 at the base to 1 at the tip. A vertex's normal is its position,
// so light falls on the crown as a whole, and falls the same on a picture of it.
func CrownMeshes(growth Growth) (wood, foliage *draw.Mesh) {
	skeleton := Grow(growth)
	grown := skeleton
	if growth.Extra != 0 {
		whole := growth
		whole.Extra = 0
		grown = Grow(whole)
	}
	m := mesher{growth: growth}
	m.fit(grown.Sprays)
	wood, foliage = &draw.Mesh{}, &draw.Mesh{}
	for i := range skeleton.Branches {
		m.addBranch(wood, &skeleton.Branches[i])
	}
	for i, spray := range skeleton.Sprays {
		m.addSpray(foliage, &skeleton.Branches[spray.Branch], spray, float32(i%2))
	}
	return wood, foliage
}

type mesher struct {
	growth Growth
	scale  sphere.Vec // from metres to the unit crown
}

// fit finds the scale at which the foliage, apart from a few outlying sprays, is as wide and as high as the crown.
func (m *mesher) fit(sprays []Spray) {
	radii, top := make([]float64, len(sprays)), 0.0
	for i, s := range sprays {
		end := s.Base.Add(s.Along.Mul(0.8 * s.Size))
		radii[i], top = math.Hypot(end.X, end.Y), max(top, end.Z, s.Base.Z)
	}
	slices.Sort(radii)
	radius := radii[len(radii)*97/100]
	m.scale = sphere.Vec{X: 1 / radius, Y: 1 / radius, Z: 2 / top}
}

func (m *mesher) scaled(v sphere.Vec) draw.Vec {
	return draw.Single(sphere.Vec{X: v.X * m.scale.X, Y: v.Y * m.scale.Y, Z: v.Z * m.scale.Z})
}

// vertex returns a point that a branch carries. The deeper inside the crown, the darker it is.
func (m *mesher) vertex(b *Branch, p sphere.Vec, u, v float32, shade float64) draw.Vertex {
	at := m.scaled(p).Sub(draw.Vec{Z: 1})
	reach, share := math.Hypot(float64(at.X), float64(at.Y)), min(max(float64(at.Z+1)/2, 0), 0.99)
	outward := min(max(reach/CrownProfile(m.growth.Form, share), share*share), 1)
	return draw.Vertex{
		Position: at, Normal: at, U: u, V: v, Shade: float32(shade * (0.56 + 0.44*outward)), Reach: float32(reach),
		Sway: [2]draw.Vec{m.scaled(b.sway(0, p)), m.scaled(b.sway(1, p))},
	}
}

// addBranch adds a limb as a tapering tube, and a thin branch as two crossed ribbons.
func (m *mesher) addBranch(mesh *draw.Mesh, b *Branch) {
	const sides, thin = 5, 0.0045
	along := b.Direction()
	across, length := along.Ortho(), float32(b.Length())
	up := along.Cross(across)
	if b.Radius < thin*math.Pow(m.growth.Radius, 1.45) || m.growth.Form.Conifer() {
		for _, side := range []sphere.Vec{across.Mul(b.Radius), up.Mul(b.Radius)} {
			mesh.AddCard(m.vertex(b, b.From.Sub(side), 0, 0, 0.75), m.vertex(b, b.From.Add(side), 0.2, 0, 0.75), m.vertex(b, b.To.Sub(side), 0, length, 0.75))
		}
		return
	}
	mesh.AddGrid(sides, 1, func(column, row int) draw.Vertex {
		sin, cos := math.Sincos(2 * math.Pi * float64(column) / sides)
		out := across.Mul(cos).Add(up.Mul(sin))
		// It starts a little inside its parent, which closes the joint.
		p := b.From.Sub(along.Mul(b.Radius / 2)).Add(out.Mul(b.Radius))
		if row == 1 {
			p = b.To.Add(out.Mul(0.72 * b.Radius))
		}
		return m.vertex(b, p, float32(column)/sides, float32(row)*length, 0.9+0.25*out.Z)
	})
}

// addSpray adds a card, mirrored if flip is 1.
func (m *mesher) addSpray(mesh *draw.Mesh, b *Branch, s Spray, flip float32) {
	left := s.Base.Sub(s.Across.Mul(s.Size / 2))
	corners := [3]draw.Vertex{
		m.vertex(b, left, flip, 0, 0.85*s.Shade),
		m.vertex(b, left.Add(s.Across.Mul(s.Size)), 1-flip, 0, 0.85*s.Shade),
		m.vertex(b, left.Add(s.Along.Mul(s.Size)), flip, 1, 1.15*s.Shade),
	}
	mesh.AddCard(corners[0], corners[1], corners[2])
}
