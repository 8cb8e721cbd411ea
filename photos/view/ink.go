package view

import (
	"encoding/binary"
	"image"
	"image/color"
	"math"

	"plotsphere/scene/sketch"
)

// ink draws lines straight into a pane's pixels. A sketch.Canvas takes some fifty times as
// long over each, which thousands of annotations cannot afford. Places are in device pixels.
type ink struct{ *image.RGBA }

// clip cuts a line to the pane and a margin round it.
func (k ink) clip(a, b sketch.Point, margin float64) (from, to sketch.Point, seen bool) {
	right, bottom := float64(k.Rect.Max.X)+margin, float64(k.Rect.Max.Y)+margin
	if min(a.X, b.X, a.Y, b.Y) >= -margin && max(a.X, b.X) <= right && max(a.Y, b.Y) <= bottom {
		return a, b, true
	}
	step, enter, leave := b.Sub(a), 0.0, 1.0
	for _, edge := range [4][2]float64{{-step.X, a.X + margin}, {step.X, right - a.X}, {-step.Y, a.Y + margin}, {step.Y, bottom - a.Y}} {
		switch towards, room := edge[0], edge[1]; {
		case towards < 0:
			enter = max(enter, room/towards)
		case towards > 0:
			leave = min(leave, room/towards)
		case room < 0:
			return a, b, false
		}
	}
	return a.Add(step.Mul(enter)), a.Add(step.Mul(leave)), enter <= leave
}

// stroke draws a smooth line with round ends; between a place and itself, that is a disc.
func (k ink) stroke(a, b sketch.Point, radius float64, paint color.NRGBA) {
	reach := radius + 0.5
	a, b, seen := k.clip(a, b, reach)
	if !seen {
		return
	}
	step := b.Sub(a)
	inverse := 1 / max(step.Dot(step), 1e-9)
	for y := max(0, int(min(a.Y, b.Y)-reach)); y < min(k.Rect.Max.Y, int(max(a.Y, b.Y)+reach)+1); y++ {
		down, left, right := float64(y)+0.5-a.Y, a.X, b.X
		if math.Abs(step.Y) > 1 { // only the part of the line that comes near this row
			left, right = a.X+step.X*min(max((down-reach)/step.Y, 0), 1), a.X+step.X*min(max((down+reach)/step.Y, 0), 1)
		}
		for x := max(0, int(min(left, right)-reach)); x < min(k.Rect.Max.X, int(max(left, right)+reach)+1); x++ {
			off := sketch.At(float64(x)+0.5-a.X, down)
			off = off.Sub(step.Mul(min(max(off.Dot(step)*inverse, 0), 1)))
			if cover := reach - math.Sqrt(off.Dot(off)); cover > 0 {
				share, pixel := int(min(cover, 1)*float64(paint.A)), k.Pix[y*k.Stride+4*x:][:3]
				for i, tone := range [3]uint8{paint.R, paint.G, paint.B} {
					pixel[i] = uint8(int(pixel[i]) + (int(tone)-int(pixel[i]))*share/255)
				}
			}
		}
	}
}

// hairline draws a plain line, one pixel wide.
func (k ink) hairline(a, b sketch.Point, paint color.NRGBA) {
	a, b, seen := k.clip(a, b, -0.5)
	if !seen {
		return
	}
	const one = 1 << 16
	tone, steps := uint32(paint.R)|uint32(paint.G)<<8|uint32(paint.B)<<16|255<<24, int(max(math.Abs(b.X-a.X), math.Abs(b.Y-a.Y)))+1
	x, y, across, down := int(a.X*one), int(a.Y*one), int((b.X-a.X)*one)/steps, int((b.Y-a.Y)*one)/steps
	for range steps + 1 {
		binary.LittleEndian.PutUint32(k.Pix[y/one*k.Stride+4*(x/one):], tone)
		x, y = x+across, y+down
	}
}
