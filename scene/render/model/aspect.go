package model

import (
	"context"
	"encoding/binary"
	"image"
	"math"
	"sync"

	"plotsphere/scene/draw"
	"plotsphere/scene/render/cpu"
	"plotsphere/scene/texture"
	"plotsphere/sphere"
)

// Aspect sums up how a model looks from one direction, without light.
type Aspect struct {
	Area   float32     // of its silhouette, as a share of the square from -Extent to Extent
	Colour draw.Colour // the silhouette's mean
	Centre draw.Vec    // the mean of the points that show, weighted by their brightness
}

// add adds a share of another aspect.
func (a *Aspect) add(other Aspect, share float32) {
	a.Area, a.Colour, a.Centre = a.Area+other.Area*share, a.Colour.Add(other.Colour.Mul(share)), a.Centre.Add(other.Centre.Mul(share))
}

// hole is the material of a piece that has none. It is drawn pure black, as the background is.
var hole = &draw.Material{Texture: texture.Plain()}

// studio is the memory for taking one picture of a model.
type studio struct {
	drawer cpu.Drawer
	target draw.Target
}

var studios = sync.Pool{New: func() any { return new(studio) }}

// photograph renders pieces without light, from a bearing anticlockwise from +x and an elevation,
// with a roll, all in radians. Only a level, unrolled picture may be higher than it is wide.
func photograph(pieces []draw.Piece, bearing, elevation, roll float64, width, height int) (draw.Level, Aspect) {
	const away = 300.0 // far enough for the rays to be parallel
	toEye, size, stretch := sphere.Toward(sphere.Angle(math.Pi/2-bearing), sphere.Angle(elevation)), image.Pt(width, height), float32(height/width)
	pose := sphere.Facing(toEye.Mul(-1))
	pose.Roll = sphere.Angle(roll)
	list := draw.List{Light: draw.Light{Sky: draw.White, Visibility: math.MaxFloat32}, Camera: draw.Camera{
		Position: toEye.Mul(away), PlotFromCamera: pose.WorldFromCamera(),
		Size: size, Focal: away * float64(width) / 2 / Extent, Axis: sphere.Centre(size),
	}}
	for _, piece := range pieces {
		tint := draw.White
		if piece.Material == nil {
			piece.Material, tint = hole, draw.Colour{}
		}
		list.Instances = append(list.Instances, draw.Instance{
			Piece: piece, PlotFromMesh: draw.Scaled(draw.Vec{}, draw.Vec{X: 1, Y: 1, Z: stretch}),
			Tiling: draw.Once, Tint: tint, Sky: draw.Ramp{Base: 1}, Stipple: draw.Solid,
		})
	}
	s := studios.Get().(*studio)
	defer studios.Put(s)
	if len(s.target.Distance) < width*height {
		s.target = draw.Target{Colour: make([]uint8, 4*width*height), Distance: make([]float32, width*height)}
	}
	// The picture serves every later frame, so one frame's cancellation must not cut it short.
	_ = s.drawer.Draw(context.Background(), &list, 1, s.target)

	level := draw.Level{Width: width, Height: height, Texels: make([]uint32, width*height)}
	var sum Aspect // its centre in the camera's frame, across and up in pixels
	for y := range height {
		for x, distance := range s.target.Distance[y*width:][:width] {
			if texel := binary.LittleEndian.Uint32(s.target.Colour[4*(y*width+x):]); texel&0xffffff != 0 {
				level.Texels[(height-1-y)*width+x] = texel
				colour, at := draw.Unpack(texel), draw.Vec{X: float32(x-width/2) + 0.5, Y: distance - away, Z: float32(height/2-y) - 0.5}
				sum.add(Aspect{1, colour, at.Mul(colour.G)}, 1)
			}
		}
	}
	centre, pixel := sum.Centre.Mul(1/(sum.Colour.G+1e-6)), 2*Extent/float32(width)
	centre.X, centre.Z = centre.X*pixel, centre.Z*pixel/stretch
	return level, Aspect{
		Area: sum.Area / float32(width*height), Colour: sum.Colour.Mul(1 / (sum.Area + 1e-6)),
		Centre: draw.Single(list.Camera.PlotFromCamera.Apply(centre.Double())),
	}
}
