package model

import (
	"context"
	"encoding/binary"
	"image"
	"math"
	"math/bits"

	"plotsphere/scene/draw"
	"plotsphere/scene/render/cpu"
	"plotsphere/sphere"
)

// Views is the number of a model's billboards.
const Views = 4

// Billboards are a model's pictures from +x, +y, -x and -y, from -Extent to Extent each way.
// They hold its colour and its own shade but no light, which falls on them as on the model.
type Billboards struct {
	Pictures [Views]*draw.Material
	Front    float32 // how far towards the viewer the visible foliage lies, on average

	// The silhouette of crossed and of four planes over that of the model, by bearing.
	crossed, four [bearings]float32
}

const bearings = 32

func bake(pieces []draw.Piece, width, height int) *Billboards {
	const away = 300.0 // far enough for the rays to be parallel
	list := draw.List{Light: draw.Light{Sky: draw.White, Visibility: math.MaxFloat32}}
	for _, piece := range pieces {
		list.Instances = append(list.Instances, draw.Instance{
			Piece: piece, PlotFromMesh: draw.Scaled(draw.Vec{}, draw.Vec{X: 1, Y: 1, Z: float32(height / width)}),
			Tiling: draw.Once, Tint: draw.White, Sky: draw.Ramp{Base: 1}, Stipple: draw.Solid,
		})
	}
	size, b := image.Pt(width, height), &Billboards{}
	target := cpu.Target{Colour: make([]uint8, 4*width*height), Distance: make([]float32, width*height)}
	var drawer cpu.Drawer
	var front, weights float32
	for view := range Views {
		toEye := sphere.Toward(sphere.Degrees(float64(90-90*view)), 0)
		list.Camera = draw.Camera{
			Position: toEye.Mul(away), PlotFromCamera: sphere.Facing(toEye.Mul(-1)).WorldFromCamera(),
			Size: size, Focal: away * float64(width) / 2 / Extent, Axis: sphere.Centre(size),
		}
		// A billboard serves every later frame, so one frame's cancellation must not cut it short.
		_ = drawer.Draw(context.Background(), &list, 1, target)
		level := draw.Level{Width: width, Height: height, Texels: make([]uint32, width*height)}
		for i, distance := range target.Distance {
			if distance < 2*away {
				texel := binary.LittleEndian.Uint32(target.Colour[4*i:])
				level.Texels[(height-1-i/width)*width+i%width] = texel
				weight := draw.Unpack(texel).G
				front, weights = front+weight*(away-distance), weights+weight
			}
		}
		b.Pictures[view] = &draw.Material{Texture: draw.NewCutout(level), Cutout: true, TwoSided: true}
	}
	b.Front = front / max(weights, 1)
	for i := range bearings {
		bearing := 2 * math.Pi * float64(i) / bearings
		if one := b.silhouette(bearing, 1); one > 0 {
			b.crossed[i], b.four[i] = b.silhouette(bearing, 2)/one, b.silhouette(bearing, 4)/one
		}
	}
	return b
}

// Plane returns the ith of a number of planes that cross at the axis, as seen from a bearing,
// anticlockwise from +x: which picture it shows, and how far it is turned from facing the viewer.
// A single plane shows the nearest picture and faces the viewer.
func Plane(i, planes int, bearing float64) (picture int, turn float64) {
	const quarter = math.Pi / 2
	if planes == 1 {
		return int(math.Round(bearing/quarter)) & (Views - 1), 0
	}
	normal := math.Pi * float64(i) / float64(planes)
	normal += math.Pi * math.Round((bearing-normal)/math.Pi) // the side that the viewer sees
	return int(math.Floor(normal/quarter+0.1)) & (Views - 1), normal - bearing
}

// silhouette counts the texels that a number of planes cover together, seen from a bearing.
func (b *Billboards) silhouette(bearing float64, planes int) (area float32) {
	var covered [256]uint64 // by rows, at the level that is at most 64 texels wide
	for i := range planes {
		picture, turn := Plane(i, planes, bearing)
		levels := b.Pictures[picture].Texture.Levels
		level := &levels[levels[0].Width/128]
		for x := range level.Width {
			from := (float64(x)+0.5-float64(level.Width)/2)/math.Cos(turn) + float64(level.Width)/2
			if !(from >= 0 && from < float64(level.Width)) {
				continue
			}
			for y := range level.Height {
				covered[y] |= uint64(level.Texels[y*level.Width+int(from)]>>31) << x
			}
		}
	}
	for _, row := range covered {
		area += float32(bits.OnesCount64(row))
	}
	return area
}

// Excess returns by what factor a number of planes, seen from a bearing, cover more than the model does.
// Turned planes look narrower, and planes behind one another fill each other's holes.
func (b *Billboards) Excess(planes int, bearing float64) float32 {
	if planes == 1 {
		return 1
	}
	table := &b.crossed
	if planes == 4 {
		table = &b.four
	}
	at := (bearing/(2*math.Pi) + 1) * bearings
	below, above := table[int(at)%bearings], table[(int(at)+1)%bearings]
	return max(below+(above-below)*float32(at-math.Floor(at)), 0.5)
}
