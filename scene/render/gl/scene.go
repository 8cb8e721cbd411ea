package gl

import (
	"plotsphere/scene/draw"
	"plotsphere/sphere"
)

// nearest is the depth in metres before which nothing is drawn.
const nearest = 0.02

// scene is a list's camera and light, as the block Scene in scene.glsl lays them out and explains them.
type scene struct {
	clipFromEye, rays, shadowsFromEye matrix

	eye           draw.Vec
	farthest      float32
	sky           draw.Colour
	perVisibility float32
	sun           draw.Colour
	levelBias     float32
	mist          draw.Colour
	shadowReach   float32
	zenith        draw.Colour
	cloudCover    float32
	glare         draw.Colour
	cloudShift    float32
	cloudTint     draw.Colour
	cloudiness    float32
	toSun         draw.Vec
	samples       int32
	shadowOrigin  draw.Vec
	indent        int32
	shadowTiles   [2]int32
	_             [2]int32
}

// matrix is the columns of a mat3.
type matrix [3]struct {
	draw.Vec
	_ float32
}

func columns(x, y, z draw.Vec) (m matrix) {
	m[0].Vec, m[1].Vec, m[2].Vec = x, y, z
	return m
}

func newScene(list *draw.List, g grid, farthest float32) *scene {
	c, light := &list.Camera, &list.Light
	s := &scene{
		clipFromEye: clipFromEye(c, g), eye: draw.Single(c.Position), farthest: farthest,
		sky: light.Sky, sun: light.Sun, mist: light.Mist, zenith: light.Zenith, glare: light.Glare, toSun: light.ToSun,
		perVisibility: 1 / light.Visibility, levelBias: draw.LevelBias(g.samples), samples: int32(g.samples), indent: int32(g.indent()),
	}
	corner := c.Ray(sphere.Pixel{})
	s.rays = columns(draw.Single(c.Ray(sphere.Pixel{X: 1}).Sub(corner)), draw.Single(c.Ray(sphere.Pixel{Y: 1}).Sub(corner)), draw.Single(corner))
	if clouds := &light.Clouds; clouds.Texture != nil {
		s.cloudiness, s.cloudCover, s.cloudShift, s.cloudTint = 1, clouds.Cover, clouds.Shift, clouds.Tint
	}
	if shadows := list.Shadows; shadows != nil {
		m := &shadows.FromPlot
		s.shadowsFromEye, s.shadowOrigin = columns(m.X, m.Y, m.Z), m.Point(s.eye)
		s.shadowReach, s.shadowTiles = shadows.Reach, [2]int32{int32(shadows.Columns), int32(shadows.Rows)}
	}
	return s
}

// clipFromEye returns what turns a vector from the eye into OpenGL's x, y and w.
// Each of its steps is a linear form that gives a coordinate times depth.
func clipFromEye(c *draw.Camera, g grid) matrix {
	axes, samples, stagger := c.PlotFromCamera.Inverse(), float64(g.samples), float64(draw.Stagger(g.samples))
	depth := axes[1]
	x := axes[0].Mul(c.Focal).Add(depth.Mul(c.Axis.X)).Mul(samples) // in samples, from the picture's corner
	y := axes[2].Mul(-c.Focal).Add(depth.Mul(c.Axis.Y)).Mul(samples)
	x = x.Sub(y.Mul(2 * stagger)).Add(depth.Mul(2*stagger + float64(g.indent())))
	size := g.size()
	m := sphere.Rotation{x.Mul(2 / float64(size.X)).Sub(depth), y.Mul(2 / float64(size.Y)).Sub(depth), depth}.Inverse() // which transposes
	return columns(draw.Single(m[0]), draw.Single(m[1]), draw.Single(m[2]))
}
