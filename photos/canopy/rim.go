package canopy

import (
	"image"
	"image/color"
	"math"

	"plotsphere/sphere/robust"
	"plotsphere/stitch"
)

// shadows is a small copy of a photo's shadows, in which the gaps of sky count for nothing.
type shadows struct {
	side   int // pixels to a block
	size   image.Point
	blocks []float64 // codes
}

const shadowLimit = 48 // codes; what is brighter is no shadow

func shadowsOf(pixels *image.RGBA) shadows {
	s := shadows{side: max(1, min(pixels.Rect.Dx(), pixels.Rect.Dy())/150)}
	s.size = pixels.Rect.Size().Div(s.side)
	for i := range s.size.X * s.size.Y {
		sum, dark := 0, 0
		for y := range s.side {
			for row := pixels.Pix[pixels.PixOffset(i%s.size.X*s.side, i/s.size.X*s.side+y):][:4*s.side]; len(row) >= 4; row = row[4:] {
				if codes := int(row[0]) + int(row[1]) + int(row[2]); codes < 3*shadowLimit {
					sum, dark = sum+codes, dark+3
				}
			}
		}
		if s.blocks = append(s.blocks, shadowLimit); dark > 0 {
			s.blocks[i] = float64(sum) / float64(dark)
		}
	}
	return s
}

// endAt reports whether the shadows grow darker at a circle, as they do at a rim. Where only the gaps of sky end, they do not.
func (s shadows) endAt(c stitch.Circle) bool {
	var rings [2][]float64
	for ray := range rays {
		for side, out := range []float64{-3, 3} {
			if at := s.blockAt(c, ray, out); at.In(image.Rectangle{Max: s.size}) {
				rings[side] = append(rings[side], s.blocks[at.Y*s.size.X+at.X])
			}
		}
	}
	inside, outside := robust.Median(rings[0]), robust.Median(rings[1])
	return !(outside < shadowLimit/2 && inside < 1.1*outside+0.3)
}

const rays = 360

// blockAt returns the block on a ray that lies some blocks outside a circle.
func (s shadows) blockAt(c stitch.Circle, ray int, out float64) image.Point {
	sin, cos := math.Sincos(2 * math.Pi * float64(ray) / rays)
	side := float64(s.side)
	return image.Pt(int(c.X/side+(c.Radius/side+out)*cos), int(c.Y/side+(c.Radius/side+out)*sin))
}

// lit returns a picture that is white wherever the shadows are above the black of the frame's corners.
func (s shadows) lit() *image.RGBA {
	const corner = 6 // blocks
	var corners []float64
	for i, block := range s.blocks {
		if x, y := i%s.size.X, i/s.size.X; min(x, s.size.X-1-x) < corner && min(y, s.size.Y-1-y) < corner {
			corners = append(corners, block)
		}
	}
	black := robust.Median(corners)
	for i := range corners {
		corners[i] -= black
	}
	noise, lit := max(robust.Scatter(corners, 0), 0.1), image.NewRGBA(image.Rectangle{Max: s.size})
	for i, block := range s.blocks {
		lit.Set(i%s.size.X, i/s.size.X, color.Gray{uint8(255 * min(max((block-black)/noise-3, 0)/2, 1))})
	}
	return lit
}

// faintRim finds a rim that is only a code or two above the black, in a photo that is exposed for the sky.
// Most of it that the frame holds must show, or else it is only where the light happens to end.
func (s shadows) faintRim() (stitch.Circle, bool) {
	lit, side := s.lit(), float64(s.side)
	rim, found := stitch.FindCircle(lit)
	if !found {
		return rim, false
	}
	rim = stitch.Circle{X: rim.X * side, Y: rim.Y * side, Radius: rim.Radius * side}
	var inFrame, shown, beyond int
	for ray := range rays {
		isLit := func(out float64) bool {
			at := s.blockAt(rim, ray, out)
			return lit.RGBAAt(at.X, at.Y).G > 127
		}
		if !s.blockAt(rim, ray, 2).In(lit.Rect) {
			continue
		}
		if inFrame++; isLit(-1) || isLit(-2) {
			shown++
		}
		if isLit(2) || isLit(4) {
			beyond++
		}
	}
	return rim, 2*shown > inFrame && 20*beyond < inFrame
}

// findRim returns the edge of a photo's circle, if that can be seen.
func findRim(pixels *image.RGBA) (stitch.Circle, bool) {
	shadows := shadowsOf(pixels)
	if rim, found := stitch.FindCircle(pixels); found && shadows.endAt(rim) {
		return rim, true
	}
	return shadows.faintRim()
}
