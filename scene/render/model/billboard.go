package model

import (
	"math"
	"sync"

	"plotsphere/scene/draw"
)

// Views is the number of a model's billboards.
const Views = 4

// Billboards are a model's pictures from +x, +y, -x and -y, and the figures
// that fit them to the model's look from any other direction.
type Billboards struct {
	Pictures [Views]Picture

	pieces   []draw.Piece
	aspects  [len(probeElevations)][probeBearings]lazy[Aspect]
	overlaps [3][overlapBearings]lazy[Overlap] // of two planes, of four, and of four seen steeply
}

// lazy is a value that is worked out once, when it is first needed.
type lazy[T any] struct {
	once  sync.Once
	value T
}

func (l *lazy[T]) get(measure func() T) T {
	l.once.Do(func() { l.value = measure() })
	return l.value
}

// Picture is one billboard, from -Extent to Extent each way. It holds the model's
// colour and its own shade but no light, which falls on it as on the model.
type Picture struct {
	Material *draw.Material
	Aspect   // with its centre in the picture: x to the right and z up
}

func bake(pieces []draw.Piece, width, height int) *Billboards {
	b := &Billboards{}
	for _, piece := range pieces {
		if piece.Material != nil { // means are measured on sharp textures, as the model shows them near its switch
			sharp := *piece.Material
			sharp.Texture = &draw.Texture{Levels: sharp.Texture.Levels[:min(len(sharp.Texture.Levels), 3)]}
			piece.Material = &sharp
		}
		b.pieces = append(b.pieces, piece)
	}
	for view := range Views {
		bearing := math.Pi / 2 * float64(view)
		level, aspect := photograph(b.pieces, bearing, 0, width, height)
		sin, cos := math.Sincos(bearing)
		aspect.Centre = draw.Vec{X: aspect.Centre.Y*float32(cos) - aspect.Centre.X*float32(sin), Z: aspect.Centre.Z}
		b.Pictures[view] = Picture{&draw.Material{Texture: draw.NewCutout(level), Cutout: true, TwoSided: true}, aspect}
	}
	return b
}
