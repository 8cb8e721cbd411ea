package render

import (
	"context"
	"image"
	imagedraw "image/draw"
	"math"

	"plotsphere/scene/draw"
	"plotsphere/sphere"
	"plotsphere/sphere/work"
)

// cubeFace is the part of one side of a cube round the camera that a projection needs.
type cubeFace struct {
	faceFromCamera sphere.Rotation
	area           image.Rectangle // in pixels from the face's axis
	focal          float64
	target         draw.Target
}

// drawThroughCube draws any projection from up to six pinhole pictures.
func (f *Frame) drawThroughCube(ctx context.Context, p *planner) error {
	projection := p.Camera.Projection
	imagedraw.Draw(f.Image, f.Image.Rect, image.Black, image.Point{}, imagedraw.Src) // where the projection shows nothing
	faces := cubeFaces(projection)
	var pixels []uint8
	for i := range faces {
		face := &faces[i]
		size := face.area.Size()
		if face.area.Empty() {
			continue
		}
		if !p.NoColour {
			pixels = resized(pixels, 4*size.X*size.Y)
		}
		if face.target.Colour = pixels; !p.ColourOnly {
			face.target.Distance, face.target.Tags = make([]float32, size.X*size.Y), make([]uint32, size.X*size.Y)
		}
		camera := draw.Camera{
			Position: p.Camera.Position, PlotFromCamera: p.Camera.PlotFromCamera.Mul(face.faceFromCamera.Inverse()),
			Size: size, Focal: face.focal, Axis: sphere.Pixel{X: float64(-face.area.Min.X), Y: float64(-face.area.Min.Y)},
		}
		if err := f.draw(ctx, p, camera, face.target); err != nil {
			return err
		} else if p.NoColour {
			continue
		}
		picture := &image.RGBA{Pix: pixels, Stride: 4 * size.X, Rect: image.Rectangle{Max: size}}
		if err := sphere.NewPicture(picture, sphere.Perspective{Size: size, Focal: face.focal}).Resample(ctx, f.Image, func(out sphere.Pixel) (sphere.Pixel, bool) {
			d, ok := projection.Direction(out)
			at := face.pixel(d)
			return sphere.Pixel{X: at.X + camera.Axis.X, Y: at.Y + camera.Axis.Y}, ok
		}); err != nil {
			return err
		}
	}
	if p.ColourOnly {
		return nil
	}
	return work.Each(ctx, f.Image.Rect.Dy(), func(y int) { f.pickRow(y, &faces) })
}

// pickRow fills a row's distances and tags from the nearest pixel of a face; they cannot be blended.
func (f *Frame) pickRow(y int, faces *[6]cubeFace) {
	width := f.Image.Rect.Dx()
	for x := range width {
		out := y*width + x
		f.Distance[out], f.tags[out] = float32(math.Inf(1)), 0
		d, ok := f.camera.Projection.Direction(sphere.Pixel{X: float64(x) + 0.5, Y: float64(y) + 0.5})
		if !ok {
			continue
		}
		face := &faces[sideOf(d)]
		at := face.pixel(d)
		if nearest := image.Pt(int(math.Floor(at.X)), int(math.Floor(at.Y))); nearest.In(face.area) {
			in := (nearest.Y-face.area.Min.Y)*face.area.Dx() + nearest.X - face.area.Min.X
			f.Distance[out], f.tags[out] = face.target.Distance[in], face.target.Tags[in]
		}
	}
}

// sideOf returns the index of the face that a direction passes through.
func sideOf(d sphere.Vec) int {
	axis := d.LargestComponent()
	if [3]float64{d.X, d.Y, d.Z}[axis] < 0 {
		return int(axis) + 3
	}
	return int(axis)
}

// pixel returns where a unit direction in the camera's frame meets the face's plane, from its axis.
// Far from the axis, where the place would run off to infinity, it stays on a circle well outside the face.
// That keeps it smooth, so that the resampler can pass quickly over all that the face does not show.
func (c *cubeFace) pixel(d sphere.Vec) sphere.Pixel {
	const farthest = 5 // focal lengths
	if d = c.faceFromCamera.Apply(d); d.Y < 1.0/farthest {
		if d.X == 0 { // straight behind, any side will do
			d.X = 1e-9
		}
		d.Y = math.Sqrt(d.X*d.X+d.Z*d.Z) / farthest
	}
	return sphere.Pixel{X: d.X / d.Y * c.focal, Y: -d.Z / d.Y * c.focal}
}

// cubeFaces returns the faces towards +x, +y, +z, -x, -y and -z, as sharp as the projection's
// centre and cut down to what it shows.
func cubeFaces(projection sphere.Projection) (faces [6]cubeFace) {
	const probes, overlap = 64, 4
	size := projection.Bounds()
	centre := sphere.Centre(size)
	middle, _ := projection.Direction(centre)
	beside, _ := projection.Direction(sphere.Pixel{X: centre.X + 0.25, Y: centre.Y})
	longest := float64(max(size.X, size.Y))
	focal := 0.25 / middle.Angle(beside).Radians()
	if !(focal > 1 && focal < 1e3*longest) { // the projection has no centre to measure
		focal = longest / math.Pi
	}
	// Between probes the projection may reach this much further.
	slack, half := int(4*longest/probes)+overlap, int(focal)+overlap
	for i, axis := range []sphere.Vec{{X: 1}, {Y: 1}, {Z: 1}, {X: -1}, {Y: -1}, {Z: -1}} {
		face := cubeFace{faceFromCamera: sphere.Facing(axis).WorldFromCamera().Inverse(), focal: focal}
		for probe := range (probes + 1) * (probes + 1) {
			d, ok := projection.Direction(sphere.Pixel{X: float64(probe%(probes+1)*size.X) / probes, Y: float64(probe/(probes+1)*size.Y) / probes})
			if at := face.pixel(d); ok && d.Dot(axis) > 0.2 {
				around := image.Rect(-slack, -slack, slack, slack).Add(image.Pt(int(at.X), int(at.Y)))
				face.area = face.area.Union(around.Intersect(image.Rect(-half, -half, half, half)))
			}
		}
		faces[i] = face
	}
	return faces
}
