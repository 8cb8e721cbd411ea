package model

import (
	"image"
	"math"
	"slices"
	"sync"

	"plotsphere/scene/draw"
)

// Views is the number of a model's billboards.
const Views = 4

// Billboards are a model's pictures from +x, +y, -x and -y, and the figures
// that fit them to the model's look from any other direction.
type Billboards struct {
	Pictures [Views]Picture

	full, crossed, four survey
}

// Picture is one billboard, from -Extent to Extent each way. It holds the model's
// colour and its own shade but no light, which falls on it as on the model.
type Picture struct {
	// Piece is the part of the upright square from -1 to 1, facing -y, that the picture fills.
	draw.Piece
	Aspect // from straight in front

	// Finer renders the picture again, when first needed, for planes that are seen from near by.
	Finer func() *draw.Material
}

const finerWidth, finerHeight = 256, 512 // texels

func cutout(picture draw.Level) *draw.Material {
	return &draw.Material{Texture: draw.NewCutout(picture), Cutout: true, TwoSided: true}
}

// Square returns the part of the upright square from -1 to 1, facing -y, that shows a part of a whole texture.
func Square(left, bottom, right, top float32) *draw.Mesh {
	corner := func(u, v float32) draw.Vertex {
		at := draw.Vec{X: 2*u - 1, Z: 2*v - 1}
		return draw.Vertex{Position: at, Normal: at, U: u, V: v, Shade: 1, Open: 1}
	}
	mesh := &draw.Mesh{}
	mesh.AddCard(corner(left, bottom), corner(right, bottom), corner(left, top))
	return mesh
}

// cardRound returns the card that holds a picture's solid texels.
func cardRound(picture draw.Level) *draw.Mesh {
	var solid image.Rectangle
	for at, texel := range picture.Texels {
		if x, y := at%picture.Width, at/picture.Width; texel>>31 != 0 {
			solid = solid.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	width, height := float32(picture.Width), float32(picture.Height)
	return Square(float32(solid.Min.X)/width, float32(solid.Min.Y)/height, float32(solid.Max.X)/width, float32(solid.Max.Y)/height)
}

func bake(pieces []draw.Piece, width, height int) *Billboards {
	var sharpened []draw.Piece
	for _, piece := range pieces {
		if piece.Material != nil { // means are measured on sharp textures, as the model shows them near its switch
			sharp := *piece.Material
			sharp.Texture = &draw.Texture{Levels: sharp.Texture.Levels[:min(len(sharp.Texture.Levels), 3)]}
			piece.Material = &sharp
		}
		sharpened = append(sharpened, piece)
	}
	b := &Billboards{}
	for view := range Views {
		bearing := math.Pi / 2 * float64(view)
		level, aspect := photograph(sharpened, bearing, 0, 0, width, height)
		b.Pictures[view] = Picture{draw.Piece{Mesh: cardRound(level), Material: cutout(level)}, aspect, sync.OnceValue(func() *draw.Material {
			finer, _ := photograph(sharpened, bearing, 0, 0, finerWidth, finerHeight)
			return cutout(finer)
		})}
	}
	b.full = survey{bearings: 12, side: 96, pieces: func(float64) []draw.Piece { return sharpened }}
	b.crossed = survey{bearings: 32, side: 64, pieces: func(bearing float64) []draw.Piece { return b.planes(2, bearing) }}
	b.four = survey{bearings: 32, side: 128, pieces: func(bearing float64) []draw.Piece { return b.planes(4, bearing) }}
	return b
}

// Plane returns the ith of two or four planes that cross at the axis, as seen from a bearing:
// which picture it shows, and the bearing that it faces. Bearings are radians anticlockwise from +x.
func (b *Billboards) Plane(i, count int, bearing float64) (picture *Picture, facing float64) {
	facing = math.Pi * float64(i) / float64(count)
	facing += math.Pi * math.Round((bearing-facing)/math.Pi) // the side that the viewer sees
	return &b.Pictures[int(math.Floor(facing/(math.Pi/2)+0.1))&(Views-1)], facing
}

func (b *Billboards) planes(count int, bearing float64) (pieces []draw.Piece) {
	for i := range count {
		picture, facing := b.Plane(i, count, bearing)
		sin, cos := math.Sincos(facing)
		mesh := &draw.Mesh{Vertices: slices.Clone(picture.Mesh.Vertices), Faces: picture.Mesh.Faces}
		for j, v := range mesh.Vertices {
			mesh.Vertices[j].Position = draw.Vec{X: -float32(sin) * v.Position.X, Y: float32(cos) * v.Position.X, Z: v.Position.Z}.Mul(Extent)
		}
		pieces = append(pieces, draw.Piece{Mesh: mesh, Material: picture.Material})
	}
	return pieces
}

// Full returns how the full model looks from a bearing and an elevation, in radians.
func (b *Billboards) Full(bearing, elevation float64) Aspect { return b.full.from(bearing, elevation) }

// Planes returns how two planes that lean to face the viewer look together, or four upright ones. Turned planes
// look narrower, planes behind one another fill each other's holes, and their light edges hide their dark middles.
func (b *Billboards) Planes(count int, bearing, elevation, distance float64) Aspect {
	if count == 2 {
		return b.crossed.from(bearing, -0.9/distance) // perspective shifts them against each other about as this slope does
	}
	return b.four.from(bearing, elevation)
}
