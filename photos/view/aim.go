package view

import (
	"image"
	"math"

	"plotsphere/scene/sketch"
	"plotsphere/sphere"
)

// Aim links the places in a pane, in logical pixels, with directions in the plot.
type Aim struct {
	pinhole      sphere.Perspective
	viewFromPlot sphere.Rotation
	scale        float64
}

func aimOf(look Look, pane image.Point, scale float64) Aim {
	return Aim{sphere.NewPerspective(pane, look.FOV), look.Pose().WorldFromCamera().Inverse(), scale}
}

// Aim returns the aim of either pane of the picture, given the look that it was painted with.
func (p *Picture) Aim(look Look) Aim {
	scale := float64(p.Image.Rect.Dx()) / p.size.X
	return aimOf(look, image.Pt(max(1, int(p.layout.PaneSize(p.size).X*scale+0.01)), p.Image.Rect.Dy()), scale)
}

// InPane returns a place in the picture as a place in the pane that holds it.
func (p *Picture) InPane(at sketch.Point) sketch.Point { return p.layout.InPane(at, p.size) }

// Direction returns the unit direction that a place shows.
func (a Aim) Direction(at sketch.Point) sphere.Vec {
	d, _ := a.pinhole.Direction(sphere.Pixel{X: at.X * a.scale, Y: at.Y * a.scale})
	return a.viewFromPlot.Inverse().Apply(d)
}

// Place returns where a direction is shown, or false if it is behind.
func (a Aim) Place(d sphere.Vec) (sketch.Point, bool) {
	pixel, ahead := a.pinhole.Pixel(a.viewFromPlot.Apply(d))
	return sketch.At(pixel.X/a.scale, pixel.Y/a.scale), ahead
}

// Pixel returns the angle of a logical pixel in the middle of the pane.
func (a Aim) Pixel() sphere.Angle { return sphere.Angle(a.scale / a.pinhole.Focal) }

// SourcePixel returns the angle of one pixel of a sphere, at its horizon.
func SourcePixel(picture *sphere.Picture) sphere.Angle {
	return sphere.FullTurn / sphere.Angle(picture.Projection().(sphere.Equirect).Full.X)
}

// SourceFOV returns the field of view at which a pixel of a sphere is a logical pixel of the pane.
func (a Aim) SourceFOV(picture *sphere.Picture) sphere.Angle {
	fov := 2 * sphere.Angle(math.Atan(float64(a.pinhole.Size.X)/a.scale/2*SourcePixel(picture).Radians()))
	return min(max(fov, narrowestFOV), widestFOV)
}

// between returns the ends, in device pixels, of the part of a great circle that is ahead.
func (a *Aim) between(from, to sphere.Vec) (start, end sketch.Point, ahead bool) {
	const near = 0.01
	from, to = a.viewFromPlot.Apply(from), a.viewFromPlot.Apply(to)
	switch {
	case from.Y < near && to.Y < near:
		return start, end, false
	case from.Y < near:
		from = from.Add(to.Sub(from).Mul((near - from.Y) / (to.Y - from.Y)))
	case to.Y < near:
		to = to.Add(from.Sub(to).Mul((near - to.Y) / (from.Y - to.Y)))
	}
	first, _ := a.pinhole.Pixel(from)
	last, _ := a.pinhole.Pixel(to)
	return sketch.Point(first), sketch.Point(last), true
}

// LiftShadows returns a Panes.Develop that brightens dark tones by a strength from 0 to 1, and leaves white as it is.
func LiftShadows(strength float64) func(*image.RGBA) {
	if strength <= 0 {
		return nil
	}
	var curve [256]uint8
	for code := range curve {
		tone := float64(code) / 255
		curve[code] = uint8(math.Round(255 * (tone + 3.6*strength*tone*math.Pow(1-tone, 4)))) // still rises everywhere
	}
	return func(pane *image.RGBA) {
		for y := range pane.Rect.Dy() {
			row := pane.Pix[y*pane.Stride:][:4*pane.Rect.Dx()]
			for i, code := range row {
				row[i] = curve[code]
			}
		}
	}
}
